import re

from forcesheet.chronicle import plots
from forcesheet.pages.chronicle import charts
from tests.chronicle.reading import close, drawings, page, series


def play(table, character, conflict, die):
    table.act("session.start")
    character.act("conflict", amount=conflict)
    close(table, character, die=die)


def test_morality_and_conflict_by_session(table):
    kira = table.character(morality=32)
    play(table, kira, conflict=7, die=3)
    toro = table.character("Toro")
    table.act("session.start")
    kira.act("conflict", amount=9)
    assert table.undo(kira.last_event).status_code == 200
    kira.act("conflict", amount=1)
    close(table, kira, toro, die=10)
    table.act("session.start")
    toro.act("conflict", amount=2)
    assert series(table.gm, table, "morality") == {
        "Kira": [32, 28, 37, 37],
        "Toro": [None, None, 60, 60],
    }
    assert series(table.gm, table, "conflict") == {"Kira": [7, 1, 0], "Toro": [None, 0, 2]}
    assert series(table.gm, table, "conflict", f"?character={toro.id}") == {"Toro": [None, 0, 2]}
    bands = drawings(table.gm, table)["morality"]["guides"]
    assert [(band["low"], band["high"]) for band in bands] == [(70, 100), (0, 30)]


def test_conflict_that_is_carried_over_counts_once(table, monkeypatch):
    kira = table.character()
    table.act("session.start")
    kira.act("conflict", amount=4)
    table.act("session.end", characters={kira.id: {"skip": True}})
    play(table, kira, conflict=2, die=6)
    assert series(table.gm, table, "conflict") == {"Kira": [4, 2]}
    monkeypatch.setattr(charts, "WINDOW", 1)
    assert series(table.gm, table, "conflict") == {"Kira": [2]}
    assert 'href="?until=1"' in page(table.gm, f"{table.path}/charts")
    assert series(table.gm, table, "conflict", "?until=1") == {"Kira": [4]}


def test_an_undone_ending_is_not_charted(table):
    kira = table.character()
    play(table, kira, conflict=9, die=1)
    assert table.undo(table.last_event).status_code == 200
    close(table, kira, die=10)
    assert series(table.gm, table, "morality") == {"Kira": [50, 51]}


def test_a_character_without_morality_is_left_out(table):
    table.character("R2", morality=None)
    play(table, table.character(), conflict=1, die=1)
    for column in ("morality", "conflict"):
        assert list(series(table.gm, table, column)) == ["Kira"]


def test_dark_side_points_reach_up_to_the_next_threshold(table):
    kira = table.character()
    table.act("session.start")
    table.gm.ok("PATCH", kira.path, {"gurps": {"dark_side_points": 12}})
    drawing = drawings(table.gm, table)["dark_side_points"]
    assert drawing["series"][0]["values"] == [0, 12]
    assert ([one["low"] for one in drawing["guides"]], drawing["extent"]) == ([10, 20], [0, 20])


def test_vitality_through_a_session(table, monkeypatch):
    kira, toro = table.character(), table.character("Toro")
    table.act("session.start")
    for character, change in ((kira, -3), (toro, -1), (kira, -4)):
        character.act("spycraft.adjust", vitality=change)
    close(table)
    table.act("session.start")
    assert "vitality" not in drawings(table.gm, table)
    assert series(table.gm, table, "vitality", "?session=1") == {
        "Kira": [10, 7, None, 3, 3],
        "Toro": [10, None, 9, None, 9],
    }
    [link] = re.findall(r'href="([^"]*)">7<', page(table.gm, f"{table.path}/charts?session=1"))
    newest = table.gm.browser.get(link).context["chapters"][0].events[0]
    assert newest.event.changes.get(field="vitality").after == 7

    monkeypatch.setattr(plots, "MOST_STEPS", 1)
    assert series(table.gm, table, "vitality", "?session=1")["Kira"] == [7, 3, 3]


def test_a_system_turned_on_later_starts_then(table):
    table.act("campaign.edit", systems=["force_and_destiny"])
    table.character()
    table.act("session.start")
    close(table)
    table.act("campaign.edit", systems=["force_and_destiny", "gurps"])
    table.act("session.start")
    assert series(table.gm, table, "dark_side_points") == {"Kira": [None, None, 0]}
