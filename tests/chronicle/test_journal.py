import pytest

from forcesheet.campaigns.departure import delete_account
from tests.chronicle.reading import page


def test_a_gm_may_remove_a_public_entry_but_not_rewrite_it(table):
    entry = table.act("journal.write", by=table.owner, text="We landed.")["entry"]
    assert table.refusal("journal.edit", id=entry, text="We fell.")[0] == 403
    assert table.refusal("journal.remove", by=table.teammate, id=entry)[0] == 403
    table.act("journal.remove", id=entry)
    assert "We landed." not in page(table.owner, f"{table.path}/journal")


def test_an_edit_keeps_what_it_does_not_name(table):
    entry = table.act("journal.write", title="Ossus", text="We landed.")["entry"]
    table.act("journal.edit", id=entry, title="Jedha")
    assert "We landed." in page(table.gm, f"{table.path}/journal")


@pytest.mark.parametrize("text", ["", "  \n", "x" * 20_001], ids=["empty", "blank", "long"])
def test_text_must_be_there_and_fit(table, text):
    status, error = table.refusal("journal.write", text=text)
    assert (status, "text" in error.lower()) == (422, True)


def test_an_entry_about_a_hidden_character_stays_private(table):
    vex = table.character("Vex", npc=True)
    assert table.refusal("journal.write", text="A spy", character=vex.id)[0] == 409
    assert table.refusal("journal.write", by=table.owner, text="Who?", character=vex.id)[0] == 404
    entry = table.act("journal.write", text="A spy", character=vex.id, private=True)["entry"]
    assert table.refusal("journal.share", id=entry)[0] == 409


def test_entries_are_searched_and_outlive_their_author(table):
    table.act("journal.write", by=table.owner, text="The ÉCLAIR landed.")
    delete_account(table.owner.user)
    assert [one["actor"] for one in table.events("?q=éclair&kind=journal")] == ["owner"]
    assert "The ÉCLAIR landed." in page(table.gm, f"{table.path}/journal")


def test_paging_reaches_every_entry_once(table):
    written = [table.act("journal.write", text="Again")["entry"] for _ in range(23)]
    first = table.gm.browser.get(f"{table.path}/journal").context
    second = table.gm.browser.get(f"{table.path}/journal{first['older']}").context
    assert [entry.pk for entry, _ in first["entries"] + second["entries"]] == written[::-1]
    assert not second["older"]
