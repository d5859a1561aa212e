"""Where running abilities, the Dark Side and fatigue meet edits, undo and the clock."""

import pytest

from tests.systems.gurps.playing import adept, latest, latest_notes, throw, wait
from tests.tables import Table

CHOKE = {"ability": "Force Choke", "dice": throw(10, 18)}


@pytest.mark.parametrize(
    ("action", "params"),
    [
        ("attribute", {"attribute": "dodge"}),
        ("attribute", {"attribute": "perception"}),
        ("resist_seduction", {}),
    ],
)
def test_the_unconscious_do_not_act(kira, action, params):
    kira.set(fp=-10)
    assert "unconscious" in kira.refusal(action, **params)[1]


def test_the_unconscious_still_roll_ht_and_resist(kira):
    kira.set(fp=-10)
    assert kira.act("attribute", attribute="ht")["effective"] == 10
    assert kira.act("resist")["effective"] == 15


def test_a_stressful_moment_passes_over_the_unconscious(table, kira, vex):
    kira.set(fp=-10)
    assert table.act("stressful_moment") == {"characters": [vex.id]}
    assert "Kira is unconscious" in latest(table)
    vex.set(fp=-10)
    assert not vex["tempted"]
    vex.act("rest")
    assert vex["tempted"]


def test_only_those_who_play_gurps_are_tempted_or_awarded(db):
    table = Table("gurps", "force_and_destiny")
    kira, oro = adept(table), table.character("Oro")
    table.gm.ok("PATCH", oro.path, {"systems": ["force_and_destiny"]})
    table.act("session.start")
    assert table.act("stressful_moment") == {"characters": [kira.id]}
    table.act("session.end", everyone={"character_points": 3})
    assert (kira["points_total"], oro["points_total"]) == (153, 150)


def test_a_sheet_full_of_points_does_not_block_the_sessions_end(table, kira):
    kira.set(points_total=9_999_998)
    table.act("session.start")
    table.act("session.end", everyone={"character_points": 3})
    assert kira["points_total"] == 9_999_999


@pytest.mark.parametrize("way", ["row", "list", "list without ids"])
def test_a_renamed_ability_runs_on(table, kira, vex, way):
    kira.act("abilities.add", name="Crush", prerequisites=["Force Choke"])
    kira.act("use", target=vex.id, **CHOKE)
    known = kira["abilities"]
    known[1]["name"] = "Grip"
    if way == "list":
        kira.set(abilities=known)
    elif way == "list without ids":
        kira.set(abilities=[one | {"id": None} for one in known])
    else:
        kira.act("abilities.edit", id=known[1]["id"], name="Grip")
    assert (kira["active"], vex["holds"][0]["name"]) == (["Grip"], "Grip")
    assert kira["abilities"][3]["prerequisites"] == ["Grip"]
    kira.act("drop", ability="Grip")
    assert vex["holds"] == []


def test_another_ability_in_its_place_is_no_renaming(table, kira, vex):
    kira.act("use", target=vex.id, **CHOKE)
    known = kira["abilities"]
    known[1] = {"name": "Heal", "points": 2}
    kira.set(abilities=known)
    assert (kira["active"], vex["holds"]) == ([], [])


@pytest.mark.parametrize("leaver", [0, 1])
def test_archiving_either_side_ends_a_hold(table, kira, vex, leaver):
    kira.act("use", target=vex.id, **CHOKE)
    (kira, vex)[leaver].act("character.archive", by=table.gm, archived=True)
    assert (kira["active"], vex["holds"]) == ([], [])


def test_time_passes_while_gurps_is_off(db):
    table = Table("gurps", "spycraft")
    kira = adept(table)
    kira.act("call_dark_side")
    kira.act("use", ability="Move Object", dice=throw(10))
    table.gm.ok("PATCH", table.path, {"systems": ["spycraft"]})
    wait(table, 3_600)
    table.gm.ok("PATCH", table.path, {"systems": ["gurps", "spycraft"]})
    assert kira["dark_side_bonus", "active", "due"] == (0, [], ["Move Object"])


@pytest.mark.parametrize(
    ("action", "params", "status"),
    [
        ("skill", {"skill": "Lightsaber"}, 409),
        ("use", {"ability": "Move Object"}, 409),
        ("skill", {"skill": "Stealth"}, 200),
    ],
)
def test_a_call_stands_once_its_bonus_is_used(table, kira, action, params, status):
    kira.act("call_dark_side")
    call = kira.last_event
    kira.act(action, **params)
    assert table.undo(call, by=table.owner).status_code == status


def test_the_call_that_brought_a_disadvantage_stands_while_it_does(table, kira):
    kira.set(dark_side_points=9)
    kira.act("call_dark_side")
    call = kira.last_event
    kira.act("take_disadvantage", name="Bully")
    assert table.undo(call).status_code == 409
    table.undo(kira.last_event)
    assert table.undo(call).status_code == 200


def test_a_dropped_ability_does_not_return_beside_a_new_use_or_without_its_target(table, kira, vex):
    kira.act("use", target=vex.id, **CHOKE)
    kira.act("drop", ability="Force Choke")
    drop = kira.last_event
    kira.act("use", ability="Force Choke", dice=throw(10))
    assert table.undo(drop).status_code == 409
    kira.act("drop", ability="Force Choke")
    vex.act("character.archive", archived=True)
    assert table.undo(drop).status_code == 409


def test_undo_leaves_no_ability_without_its_prerequisite(table, kira):
    kira.act("abilities.add", name="Leap")
    leap = kira.last_event
    kira.act("abilities.add", name="Fly", prerequisites=["Leap"])
    assert "Fly needs Leap" in table.undo(leap).json()["error"]


@pytest.mark.parametrize(
    ("params", "warning"),
    [
        ({"ability": "Move Object", "fatigue": 2}, "the 2 FP are spent for nothing"),
        ({"ability": "Force Choke", "fatigue": 3}, "2 of the 3 FP are spent for nothing"),
        ({"ability": "Move Object", "dark_side": True}, "the Dark Side adds nothing"),
        ({"ability": "Force Choke", "fatigue": 1}, None),
        ({"ability": "Force Choke", "dark_side": True}, None),
        ({"ability": "Move Object", "fatigue": 2, "living": False}, None),
        ({"ability": "Move Object", "fatigue": 2, "resistance": 18}, None),
    ],
)
def test_what_the_cap_of_16_wastes_is_said_before_and_after(table, kira, params, warning):
    params = {"resistance": 10} | params
    before = " ".join(kira.odds("use", **params)["warnings"])
    kira.act("use", **params)
    for told in (before, latest_notes(table)):
        assert warning in told if warning else "nothing" not in told
