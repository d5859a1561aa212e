"""A player's history holds only what that player may know."""

import pytest

from forcesheet.campaigns.models import Event
from tests.chronicle.reading import close, page, series

SECRET = "Palpatine"


def everything(person, table, *characters):
    paths = [f"{table.path}/{name}" for name in ("history", "sessions", "sessions/1", "recap")]
    paths += [f"{table.path}/{name}" for name in ("journal", "charts", "charts?session=1")]
    paths += [
        f"{one.path}/sessions/1?tab={tab}" for one in characters for tab in ("log", "profile")
    ]
    paths += [f"/events/{event['id']}/changes" for event in table.events(by=person)]
    return {path: page(person, path) for path in paths}


def showing(pages, words=SECRET):
    return [path for path, text in pages.items() if words in text]


def test_the_gms_secrets_are_on_no_page_of_a_players(table):
    kira, villain = table.character(), table.character(SECRET, npc=True)
    table.act("session.start")
    kira.act("conflict", by=table.gm, amount=1, reason="Lied", note=SECRET)
    kira.act("character.edit", by=table.gm, gm_notes=SECRET, notes="Tall")
    villain.act("conflict", amount=2)
    villain.act("harm", strain=2)
    table.act("harm_several", characters=[kira.id, villain.id], strain=1)
    table.act("journal.write", text=SECRET, private=True)
    close(table, kira)
    table.act("session.edit", number=1, title="The vault", gm_notes=SECRET)
    kira.act("character.edit", by=table.gm, gm_notes=f"{SECRET} again")

    assert showing(everything(table.owner, table, kira)) == []
    assert len(showing(everything(table.gm, table, kira))) > 8
    assert "Nothing matches" in page(table.owner, f"{table.path}/history?q={SECRET}")
    assert "Nothing matches" in page(table.owner, f"{table.path}/history?character={villain.id}")
    for path in (f"{table.path}/charts?character={villain.id}", f"{villain.path}/sessions/1"):
        assert table.owner.browser.get(path).status_code == 404
    # What a GM reads aloud or posts is safe too.
    assert SECRET not in table.gm.browser.get(f"{table.path}/sessions/1").context["markdown"]
    assert SECRET not in page(table.gm, f"{table.path}/recap")


def test_revealing_a_character_does_not_reveal_their_past(table):
    vex = table.character("Vex", npc=True, morality=11)
    table.act("session.start")
    close(table)
    table.act("session.start")
    vex.act("harm", strain=5)
    vex.act("conflict", amount=4)
    vex.act("conflict", amount=-3)
    vex.set(morality=22)
    vex.act("character.edit", revealed=True)
    vex.act("harm", strain=1)
    close(table)

    query = f"?character={vex.id}"
    assert series(table.gm, table, "morality", query) == {"Vex": [11, 11, 22]}
    assert series(table.owner, table, "morality", query) == {"Vex": [None, None, 22]}
    assert series(table.owner, table, "conflict", query) == {"Vex": [None, 1]}
    assert series(table.gm, table, "strain", query) == {"Vex": [0, 5, 6, 6]}
    assert series(table.owner, table, "strain", query) == {"Vex": [None, 6, 6]}
    assert table.owner.browser.get(f"{vex.path}/sessions/1").status_code == 404
    assert "Vex" not in page(table.owner, f"{table.path}/sessions/1")
    assert f"{vex.path}/sessions/2" in page(table.owner, f"{table.path}/sessions/2")


@pytest.mark.parametrize("reader", ["gm", "teammate"])
def test_a_private_entry_and_its_drafts_are_the_authors_alone(table, reader):
    kira, reader = table.character(), getattr(table, reader)
    table.act("session.start")
    write = {"by": table.owner, "title": SECRET, "text": SECRET, "character": kira.id}
    entry = table.act("journal.write", private=True, **write)["entry"]
    written = table.last_event
    close(table, kira)
    assert showing(everything(reader, table, kira)) == []
    assert f"{table.path}/journal" in showing(everything(table.owner, table, kira))
    assert table.events(f"?q={SECRET}", by=reader) == []
    assert reader.browser.get(f"/events/{written}/changes").status_code == 404
    assert table.undo(written, by=reader).status_code == 404
    for verb in ("edit", "share", "remove"):
        there = table.refusal(f"journal.{verb}", by=reader, id=entry)
        assert there == table.refusal(f"journal.{verb}", by=reader, id=entry + 1)
    dialog = reader.browser.get(table.route("journal.edit"), {"id": entry}, HTTP_HX_REQUEST="true")
    assert dialog.status_code == 403

    table.act("journal.edit", by=table.owner, id=entry, title="Later", text="All is well")
    table.act("journal.share", by=table.owner, id=entry)
    pages = everything(reader, table, kira)
    assert showing(pages) == []
    assert f"{table.path}/journal" in showing(pages, "All is well")
    for event in Event.objects.all():
        assert SECRET not in reader.send("GET", f"/events/{event.pk}").text
