"""Running abilities against the clock, and those who resist them."""

import pytest

from tests.systems.gurps.playing import adept, latest, throw, wait


@pytest.fixture
def due(table, kira):
    """Kira's Force Choke, run out."""
    kira.act("use", ability="Force Choke", dice=throw(10))
    wait(table, 60)
    return kira


def roll_to_maintain(character, ability, **params):
    # `act` keeps the name `by` for the person who acts.
    params |= {"ability": ability, "by": "roll"}
    return character.by.ok("POST", character.route("maintain"), params)["outcome"]


def hold_of(character):
    [hold] = character["holds"]
    return hold["id"]


def test_an_ability_falls_due_on_its_last_second(table, kira):
    kira.act("use", ability="Move Object", dice=throw(10))
    wait(table, 59)
    assert kira["active", "due"] == (["Move Object"], [])
    assert "another 1 second" in kira.refusal("maintain", ability="Move Object")[1]
    wait(table, 1)
    assert kira["active", "due"] == ([], ["Move Object"])
    assert "maintain it or drop it" in latest(table, by=table.owner)


def test_it_waits_free_of_charge_and_then_runs_from_the_time_it_is_maintained(table, due):
    wait(table, 86_400)
    assert "maintain it" not in latest(table)
    due.act("maintain", ability="Force Choke")
    wait(table, 59)
    assert due["active", "fp"] == (["Force Choke"], 9)


def test_maintaining_with_fp_adds_no_dark_side_point_and_takes_force_fp_first(due):
    due.set(force_fp_max=1)
    due.act("maintain", ability="Force Choke")
    assert due["force_fp", "fp", "dark_side_points"] == (0, 10, 1)


@pytest.mark.parametrize(("rolled", "active"), [(15, ["Force Choke"]), (16, [])])
def test_a_new_roll_costs_no_fp_stains_and_ends_it_on_a_failure(due, rolled, active):
    roll_to_maintain(due, "Force Choke", dice=throw(rolled))
    assert due["active", "due", "fp", "dark_side_points"] == (active, [], 10, 2)


def test_a_new_roll_takes_fp_and_the_dark_side_like_any_other(due):
    assert (
        roll_to_maintain(due, "Force Choke", fatigue=2, dark_side=True)["effective"] == 15 + 2 + 4
    )
    assert due["fp", "dark_side_points"] == (8, 3)


@pytest.mark.parametrize("extra", [{"fatigue": 1}, {"modifier": 1}, {"dark_side": True}])
def test_help_for_a_roll_is_refused_when_there_is_no_roll(due, extra):
    assert "only to a new roll" in due.refusal("maintain", ability="Force Choke", **extra)[1]


def test_a_dropped_ability_cannot_be_maintained(due):
    due.act("drop", ability="Force Choke")
    assert "not using" in due.refusal("maintain", ability="Force Choke")[1]


def test_an_instant_ability_never_runs(table):
    kira = adept(table, abilities=[{"name": "Push", "points": 8, "duration": 0}])
    assert kira.act("use", ability="Push", dice=throw(10))["success"]
    assert kira["active", "due"] == ([], [])


@pytest.mark.parametrize(("defence", "resisted"), [(10, True), (11, False)])
def test_a_character_resists_with_will_and_force_power_and_wins_a_tie(kira, vex, defence, resisted):
    outcome = kira.act("use", ability="Force Choke", target=vex.id, dice=throw(10, defence))
    assert (outcome["margin"], outcome["resisted"]) == (5, resisted)
    assert (bool(kira["active"]), bool(vex["holds"])) == (not resisted, not resisted)


@pytest.mark.parametrize(
    ("params", "effective"),
    [({"resistance": 10}, 16), ({"resistance": 18}, 18), ({"resistance": 10, "living": False}, 20)],
)
def test_the_rule_of_16_holds_for_living_targets(kira, params, effective):
    assert kira.act("use", ability="Move Object", fatigue=4, **params)["effective"] == effective


def test_inflict_pain_is_resisted_each_turn_against_the_first_roll(table, kira, vex):
    kira.act("use", ability="Inflict Pain", target=vex.id, dice=throw(11, 12))
    hold = hold_of(vex)
    assert "next turn" in vex.refusal("resist", hold=hold)[1]

    wait(table, 1)
    assert vex["holds"] == []
    assert "no longer" in vex.refusal("resist", hold=hold)[1]
    kira.act("maintain", ability="Inflict Pain")
    assert not vex.act("resist", hold=hold, dice=throw(12))["resisted"]
    assert "next turn" in vex.refusal("resist", hold=hold)[1]

    # A far better new roll leaves the margin at 4.
    wait(table, 1)
    roll_to_maintain(kira, "Inflict Pain", dice=throw(3))
    assert vex.act("resist", hold=hold, dice=throw(11))["resisted"]
    assert (vex["holds"], kira["active"], kira["due"]) == ([], [], [])


def test_a_target_without_a_sheet_also_rolls_each_turn(table, kira):
    choke = {"ability": "Force Choke"}
    kira.act("use", resistance=11, dice=throw(12, 9), **choke)
    assert "next turn" in kira.refusal("target_resists", **choke)[1]
    wait(table, 1)
    assert not kira.act("target_resists", dice=throw(9), **choke)["resisted"]
    assert "next turn" in kira.refusal("target_resists", **choke)[1]
    wait(table, 59)
    assert "until it is maintained" in kira.refusal("target_resists", **choke)[1]
    kira.act("maintain", **choke)
    assert kira.act("target_resists", dice=throw(8), **choke)["resisted"]
    assert kira["active", "dark_side_points"] == ([], 1)


def test_nobody_rolls_for_a_target_that_has_a_sheet(table, kira, vex):
    kira.act("use", ability="Force Choke", target=vex.id, dice=throw(10, 18))
    wait(table, 1)
    assert "typed resistance" in kira.refusal("target_resists", ability="Force Choke")[1]
    assert "no longer" in kira.refusal("resist", hold=hold_of(vex))[1]


@pytest.mark.parametrize("ending", ["drop", "forget", "use again"])
def test_a_hold_ends_with_its_ability(kira, vex, ending):
    kira.act("use", ability="Move Object", target=vex.id, dice=throw(10, 18))
    if ending == "drop":
        kira.act("drop", ability="Move Object")
    elif ending == "forget":
        kira.act("abilities.remove", id=kira["abilities"][0]["id"])
    else:
        kira.act("use", ability="Move Object", dice=throw(10))
    assert vex["holds"] == []


def test_breaking_one_hold_leaves_anothers(table, kira, vex):
    mara = adept(table, "Mara")
    for attacker in (kira, mara):
        attacker.act("use", ability="Force Choke", target=vex.id, dice=throw(10, 18))
    wait(table, 1)
    vex.act("resist", hold=vex["holds"][0]["id"], dice=throw(8))
    assert (kira["active"], mara["active"], len(vex["holds"])) == ([], ["Force Choke"], 1)


def test_undoing_a_broken_hold_restores_both_sides(table, kira, vex):
    kira.act("use", ability="Force Choke", target=vex.id, dice=throw(10, 18))
    wait(table, 1)
    before = kira.read(), vex.read()
    vex.act("resist", hold=hold_of(vex), dice=throw(8))
    assert table.undo(vex.last_event).status_code == 200
    assert (kira.read(), vex.read()) == before


def test_a_target_is_one_other_character_or_one_number(kira, vex):
    assert "not both" in kira.refusal("use", ability="Move Object", target=vex.id, resistance=9)[1]
    assert "their own" in kira.refusal("use", ability="Move Object", target=kira.id)[1]
