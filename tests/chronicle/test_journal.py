import pytest

from forcesheet.campaigns.history import searching
from forcesheet.campaigns.lifecycle.leaving import delete_account
from forcesheet.chronicle import privacy
from tests.chronicle.reading import page
from tests.exchange.archives import download, everything, export, restore, unpack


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


def holds(words):
    """The tables that hold these words, in any column."""
    return [label for label, rows in everything().items() if words in str(rows).lower()]


@pytest.mark.parametrize("undoer", ["owner", "gm"])
def test_an_undone_share_is_private_again_everywhere(table, undoer):
    own = {"by": table.owner}
    entry = table.act("journal.write", title="Zeltron", text="Lied", private=True, **own)["entry"]
    table.act("journal.share", id=entry, **own)
    shared = table.last_event
    table.act("journal.edit", id=entry, text="Zeltron lies", **own)
    rewritten = table.last_event
    table.act("journal.remove", id=entry)
    assert table.undo(table.last_event).status_code == 200
    assert table.undo(shared, getattr(table, undoer)).status_code == 200
    for other in (table.gm, table.teammate):
        assert table.events("?q=zeltron", other) == []
        assert other.send("GET", f"/events/{rewritten}").status_code == 404
        assert b"Zeltron" not in download(other, f"{table.path}/history.csv")
        assert "Zeltron" not in str(unpack(export(table, other)))
    assert rewritten in [one["id"] for one in table.events("?q=zeltron", table.owner)]


def test_removing_warns_that_the_timeline_keeps_the_text(table):
    entry = table.act("journal.write", by=table.owner, text="We landed.")["entry"]
    dialog = table.gm.browser.get(
        f"{table.route('journal.remove')}?id={entry}", headers={"HX-Request": "true"}
    )
    assert "stays in the timeline" in dialog.text


def test_private_entries_and_drafts_go_with_the_account(table, monkeypatch):
    monkeypatch.setattr(searching, "STRETCH", 1)
    own = {"by": table.owner}
    kept, removed, shared = (
        table.act("journal.write", text="Zeltron", private=True, **own)["entry"] for _ in range(3)
    )
    table.act("journal.edit", id=kept, text="Zeltron again", **own)
    table.act("journal.remove", id=removed, **own)
    table.act("journal.edit", id=shared, text="We landed.", **own)
    table.act("journal.share", id=shared, **own)
    table.act("journal.write", by=table.teammate, text="Dathomir", private=True)
    assert table.events("?q=zeltron", table.owner)
    table.act("member.leave", **own)
    delete_account(table.owner.user)
    assert holds("zeltron") == []
    assert table.events("?q=dathomir", table.teammate)
    copy = restore(export(table))
    assert "We landed." in page(copy.gm, f"{copy.path}/journal")


def test_a_share_that_an_old_archive_shows_as_undone_is_withdrawn(table, monkeypatch):
    entry = table.act("journal.write", by=table.owner, text="Zeltron", private=True)["entry"]
    table.act("journal.share", by=table.owner, id=entry)
    with monkeypatch.context() as as_released:
        as_released.setattr(privacy, "withdraw", lambda *_: False)
        table.undo(table.last_event, table.owner)
    assert table.events("?q=zeltron")
    copy = restore(export(table))
    assert copy.gm.ok("GET", f"{copy.path}/events?q=zeltron")["items"] == []
    restore(export(copy))
