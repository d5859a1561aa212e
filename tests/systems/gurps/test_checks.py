"""Abilities, skills, attributes and Detect Force."""

import pytest

from tests.systems.gurps.playing import adept, latest, latest_notes, throw
from tests.tables import Table


def test_an_ability_takes_effect_in_the_same_second(table, kira):
    outcome = kira.act("use", ability="move  object", dice=throw(10))
    assert (outcome["effective"], outcome["margin"], outcome["success"]) == (16, 6, True)
    assert kira["active", "fp", "dark_side_points"] == (["Move Object"], 10, 0)
    assert latest(table) == "Kira uses Move Object: 10 against 16, success by 6."


def test_the_history_keeps_the_dice_and_the_arithmetic(table, kira):
    kira.act("use", ability="Force Choke", fatigue=2, modifier=-1, dice=[1, 2, 6])
    line = table.events()[0]["lines"][0]
    assert [(die["face"], die["typed"]) for die in line["dice"]] == [
        ("1", True),
        ("2", True),
        ("6", True),
    ]
    assert [part["amount"] for part in line["working"]] == [13, 3, -1, 2, -1]


def test_declared_fp_are_spent_on_a_failure_and_help_one_roll(kira):
    assert not kira.act("use", ability="Move Object", fatigue=4, dice=throw(17))["success"]
    assert kira["fp", "active"] == (6, [])
    assert kira.act("use", ability="Move Object", dice=throw(10))["effective"] == 16


def test_fp_can_be_spent_down_to_unconsciousness_and_no_further(table):
    kira = adept(table, force_fp_max=2)
    assert "only 22" in kira.refusal("use", ability="Move Object", fatigue=23)[1]
    shown = kira.odds("use", ability="Move Object", fatigue=22)
    assert shown["facts"]["Cost"] == "Force-only FP 2 → 0, FP 10 → −10, HP 10 → 0"
    assert any("Unconscious" in warning for warning in shown["warnings"])
    assert kira.act("use", ability="Move Object", fatigue=22, dice=throw(10))["effective"] == 38
    assert kira["force_fp", "fp", "hp"] == (0, -10, 0)


def test_force_only_fp_pay_for_nothing_else(table):
    kira = adept(table, force_fp_max=4)
    kira.act("adjust", fp=-2)
    assert kira["force_fp", "fp"] == (4, 8)


@pytest.mark.parametrize(
    ("action", "params"),
    [
        ("use", {"ability": "Move Object"}),
        ("skill", {"skill": "Stealth"}),
        ("detect", {}),
        ("call_dark_side", {}),
    ],
)
def test_the_unconscious_cannot_act(table, action, params):
    assert "unconscious" in adept(table, fp=-10).refusal(action, **params)[1]


@pytest.mark.parametrize(("fp", "stated"), [(1, False), (0, True)])
def test_at_0_fp_the_will_roll_to_act_is_stated(table, fp, stated):
    adept(table, fp=fp).act("skill", skill="Stealth", dice=throw(10))
    assert ("Will roll of 12" in latest_notes(table)) == stated


def test_a_level_under_3_is_refused_and_costs_nothing(kira):
    params = {"ability": "Force Choke", "fatigue": 1, "dark_side": True}
    assert "under 3" in kira.refusal("use", modifier=-18, **params)[1]
    assert kira.act("use", modifier=-17, dice=throw(4), **params)["success"]


@pytest.mark.parametrize("dice", [[3, 3], [3, 3, 3, 3], [3, 3, 7]])
def test_wrong_dice_are_refused(kira, dice):
    assert kira.refusal("use", ability="Force Choke", fatigue=1, dice=dice)[0] == 422


def test_what_the_sheet_lacks_is_named(kira):
    assert "Mind Trick" in kira.refusal("use", ability="Mind Trick")[1]
    assert "Piloting" in kira.refusal("skill", skill="Piloting")[1]


def test_skills_of_one_name_are_told_apart(table):
    guns = [
        {"name": "Guns", "specialization": "Pistol", "level": 11},
        {"name": "Guns", "specialization": "Rifle", "level": 14},
    ]
    kira = adept(table, skills=guns, spells=[{"name": "Light", "level": 9}])
    rolled = ("guns (pistol)", "Guns", "Light")
    assert [kira.act("skill", skill=name)["effective"] for name in rolled] == [11, 14, 9]


@pytest.mark.parametrize(
    ("attribute", "rested", "tired"),
    [("st", 10, 5), ("dodge", 8, 4), ("dx", 10, 10), ("will", 12, 12), ("perception", 11, 11)],
)
def test_attribute_rolls(kira, attribute, rested, tired):
    assert kira.act("attribute", attribute=attribute)["effective"] == rested
    kira.set(fp=3)
    assert kira.act("attribute", attribute=attribute)["effective"] == tired


@pytest.mark.parametrize(("miles", "level"), [(0, 14), (0.5, 13), (1, 12), (1.1, 11), (10_000, 4)])
def test_detect_is_perception_and_force_power_less_distance(kira, miles, level):
    assert kira.act("detect", miles=miles)["effective"] == level


def test_detect_needs_force_attuned(table):
    assert "Force Attuned" in table.character("Dace").refusal("detect")[1]


def test_a_campaign_may_go_without_detect(db):
    assert "Nobody" in adept(Table("gurps", detect_force=False)).refusal("detect")[1]


def test_only_a_gm_undoes_a_roll_and_all_of_it_comes_back(table):
    kira = adept(table, dark_side_points=8)
    before = kira.read()
    kira.act("use", ability="Force Choke", fatigue=2, dark_side=True, dice=throw(10))
    assert table.undo(kira.last_event, by=table.owner).status_code == 403
    assert table.undo(kira.last_event).status_code == 200
    assert kira.read() == before
