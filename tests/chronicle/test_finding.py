"""Filters and searches find an event by what happened in it."""

import pytest

from forcesheet.campaigns.history import searching
from tests.exchange.archives import download, export, pack, restore, unpack


@pytest.fixture(autouse=True, params=[1, 500])
def stretch(request, monkeypatch):
    monkeypatch.setattr(searching, "STRETCH", request.param)


def found(table, query, by=None):
    return [one["action"].rpartition(".")[2] for one in table.events(query, by)]


def test_light_and_dark_has_pips_morality_rolls_and_edits(table):
    kira = table.character(force_rating=1, morality=31)
    table.act("session.start")
    kira.act("destiny_roll", dice=["LL"])
    kira.act("force_roll", dice=["D"])
    kira.act("spend", dark=1)
    table.act("session.end", characters={kira.id: {"die": 5}})
    kira.set(morality=10)
    kira.set(credits=10)
    assert found(table, "?kind=morality", table.owner) == ["edit", "end", "spend"]
    assert found(table, "?kind=health") == ["spend"]
    assert found(table, "?kind=roll") == ["end", "force_roll", "destiny_roll"]


def test_a_filter_tells_nothing_that_the_event_does_not(table):
    table.act("session.start")
    table.act("session.edit", number=1, title="Ossus")
    vex = table.character("Vex", npc=True)
    table.act("harm_several", characters=[vex.id], wounds=1)
    assert found(table, "?kind=health") == ["harm_several"]
    assert found(table, "?kind=health", table.owner) == []


@pytest.mark.parametrize(
    ("written", "typed"),
    [("Réva", "Reva"), ("Reva", "RÉVA"), ("Re\u0301va", "réva"), ("Bjørn Łæ", "bjorn lae")],
)
def test_accents_do_not_matter(table, written, typed):
    table.character(written)
    assert found(table, f"?q={typed}") == ["create"]


def noted(table):
    table.act("session.start")
    table.act("session.end", title="Flight", recap="They fled to Dathomir.")
    table.act("session.edit", number=1, gm_notes="Réva betrays them")
    table.act("campaign.edit", gm_notes="Réva is watching")
    table.character().act("character.edit", by=table.gm, gm_notes="Réva’s sister")
    table.act("character.create", name="Vex", gm_notes="Works for Réva")


def test_recaps_are_found_by_all_and_notes_by_the_gm(table):
    noted(table)
    assert found(table, "?q=dathomir flight&kind=journal", table.owner) == ["end"]
    assert found(table, "?q=reva") == ["create", "edit", "edit", "edit"]
    assert found(table, "?q=reva", table.owner) == []
    gms, players = (download(one, f"{table.path}/history.csv") for one in (table.gm, table.owner))
    assert (gms.count(b"Dathomir"), players.count(b"Dathomir")) == (1, 1)
    assert (gms.decode().count("Réva"), players.decode().count("Réva")) == (4, 0)


def test_an_archive_whose_lines_quote_nothing_is_searched_alike(table):
    noted(table)
    table.character("Zoë")
    files = unpack(export(table))
    lines = files["tables/campaigns.line.jsonl"]
    lines[:] = [one for one in lines if one["text"] != "The GM notes are saved."]
    for line in lines:
        line |= {"detail": {}, "folded": line["text"].casefold()}
    copy = restore(pack(files))
    for word, count in (("dathomir", 1), ("reva", 4), ("zoe", 1)):
        assert len(copy.gm.ok("GET", f"{copy.path}/events?q={word}")["items"]) == count


def test_a_recap_is_found_in_the_end_that_stands(table):
    table.act("session.start")
    table.act("session.end", recap="Holocron")
    assert table.undo(table.last_event).status_code == 200
    table.act("session.end", recap="Holocron")
    assert [one["undone"] for one in table.events("?q=holocron")] == [False, True]
