"""Verdicts, the table's rolls on a sheet, and turning points."""

import re

import pytest
from django.template import Engine
from django.template.loader import render_to_string

from forcesheet.campaigns.visibility import find_event, view_campaign
from forcesheet.pages.rendering import viewing
from forcesheet.pages.tags import layout
from tests.tables import Table

pytestmark = pytest.mark.django_db
FD = "force_and_destiny"


def told(table, what, by=None):
    """Of the latest event."""
    return [line[what] for line in table.events(by=by)[0]["lines"] if what in line]


def gist(verdict):
    marks = [f"{one['count']} {one['name']}" for one in verdict["marks"]]
    words = " ".join(filter(None, [verdict["word"], verdict["figure"], verdict["aside"]]))
    return [words, *marks, *(f"{one['word']}!" for one in verdict["flashes"])]


def pairs(terms):
    return [(one["label"], one["figure"]) for one in terms]


def rolls_on(character, person):
    page = person.browser.get(character.path).text
    return re.search(r'<aside id="rolls".*?</aside>', page, re.DOTALL)[0]


@pytest.mark.parametrize(
    ("symbols", "shown"),
    [
        ({"success": 2, "advantage": 1, "threat": 2}, ["Success", "2 successes", "1 threat"]),
        ({"success": 1, "failure": 1}, ["Failure"]),
        ({"triumph": 1, "failure": 2}, ["Failure", "1 failure", "1 Triumph", "Triumph!"]),
        ({"success": 2, "despair": 1}, ["Success", "1 success", "1 Despair", "Despair!"]),
    ],
)
def test_a_check_shows_its_net_symbols(symbols, shown):
    table = Table(FD)
    check = {"skill": "cool", "difficulty": 3, "upgrades": 1, "difficulty_upgrades": 1}
    table.character().act("check", **check, symbols=symbols)
    assert list(map(gist, told(table, "verdict"))) == [shown]


@pytest.mark.parametrize(
    ("dice", "shown"),
    [
        ([2, 3, 3], ["Success by 2 8 against 10"]),
        ([4, 4, 5], ["Failure by 3 13 against 10"]),
        ([1, 1, 2], ["Success 4 against 10", "Critical success!"]),
        ([6, 6, 6], ["Failure 18 against 10", "Critical failure!"]),
    ],
)
def test_a_gurps_roll_shows_its_margin_or_its_critical(dice, shown):
    table = Table("gurps")
    table.character().act("attribute", attribute="dx", dice=dice)
    assert list(map(gist, told(table, "verdict"))) == [shown]


def test_a_sheet_shows_the_open_rolls_of_others_and_no_secret_or_undone_one():
    table = Table(FD)
    kira, bram = table.character(), table.character("Bram", by=table.teammate)
    spy = table.character("Spy", npc=True)
    bram.act("check", skill="cool")
    before = rolls_on(kira, table.owner)
    assert "Bram · Simple Cool check" in before

    spy.act("check", skill="stealth")
    bram.act("check", by=table.gm, skill="vigilance", secret=True)
    secret = bram.last_event
    bram.act("check", skill="charm")
    assert table.undo(bram.last_event).status_code == 200
    assert rolls_on(kira, table.owner) == rolls_on(kira, table.gm) == before

    table.act("event.reveal", event=secret)
    assert "Bram · Simple Vigilance check" in rolls_on(kira, table.owner)


def end(table, character, **closing):
    table.act("session.end", characters={character.id: closing})
    return told(table, "moment", by=table.teammate)[0]


def test_a_morality_roll_names_tonights_deeds_and_no_private_note():
    table = Table(FD)
    kira = table.character(force_rating=1)
    kira.set(morality=31)
    table.act("session.start")
    kira.act("conflict", amount=2, reason="An old sin")
    assert end(table, kira, die=3)["headline"] == "Rises to 32"

    table.act("session.start")
    table.set(destiny_light=2)
    kira.act("conflict", by=table.gm, amount=4, reason="struck a prisoner", note="He was her kin")
    kira.act("conflict", amount=9, reason="A mistake")
    table.undo(kira.last_event)
    kira.act("force_roll", purpose="Move", dice=["DD"])
    kira.act("spend", dark=2)
    kira.act("conflict", amount=1)
    moment = end(table, kira, die=3)
    assert [one["figure"] for one in moment["terms"]] == ["32", "+3", "−7", "= 28"]
    assert (moment["gauge"]["before"], moment["gauge"]["after"]) == (32, 28)
    assert moment["headline"] == "Falls to the dark side"
    assert pairs(moment["deeds"]) == [
        ("Struck a prisoner", "4"),
        ("Dark pips, for Move", "2"),
        ("Other Conflict", "1"),
    ]
    assert "Light pips cost strain and Destiny." in moment["changes"]
    screen = table.gm.browser.get(f"{table.path}/screen").text
    assert "<dt>Struck a prisoner</dt>" in screen
    assert "her kin" not in screen


def test_a_triggered_roll_plays_without_its_die():
    table = Table(FD)
    kira = table.character()
    table.act("session.start")
    moment = end(table, kira, die=7, triggered=True)
    assert pairs(moment["terms"]) == [("Morality", "50"), ("Tonight", "+14"), ("", "= 64")]


def test_a_gurps_threshold_is_a_turning_point():
    table = Table("gurps")
    kira = table.character(dark_side_points=8)
    kira.act("call_dark_side")
    assert not told(table, "moment")
    kira.act("call_dark_side")
    [moment] = told(table, "moment")
    assert [one["figure"] for one in moment["terms"]] == ["9", "+1", "= 10"]
    assert pairs(moment["deeds"]) == [("Other points", "8"), ("Calls on the Dark Side", "2")]
    assert moment["changes"][0] == "Kira must take 10 points of disadvantages."


def test_a_results_buttons_are_drawn_for_those_who_may_act(monkeypatch):
    table = Table(FD)
    kira = table.character(wounds=3)
    kira.act("check", skill="cool")
    buttons = Engine.get_default().from_string("Spend {{ event.pk }} at {{ sheet.wounds }} wounds")
    monkeypatch.setattr(layout, "optional_template", {f"{FD}/follow_ups/spend.html": buttons}.get)

    def result(person):
        viewer = view_campaign(person.user, table.id)
        visible = find_event(viewer, kira.last_event)
        visible.lines[0].detail["verdict"]["follow_up"] = f"{FD}/spend"
        return render_to_string("pages/notice.html", viewing(viewer) | {"events": [visible]})

    for person in (table.owner, table.gm):
        assert f"Spend {kira.last_event} at 3 wounds" in result(person)
    assert "Spend" not in result(table.teammate)
