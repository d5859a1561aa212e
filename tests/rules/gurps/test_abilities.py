from decimal import Decimal

import pytest

from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.gurps import abilities, points
from forcesheet.rules.gurps.abilities import Ability
from forcesheet.rules.modifiers import total

MOVE_OBJECT = abilities.level_parts(iq=13, force_power=3, points=8)


def test_iq_13_force_power_3_and_8_points_give_16():
    assert [(part.label, part.amount) for part in MOVE_OBJECT] == [
        ("IQ", 13),
        ("Force Power", 3),
        ("8 points spent", 0),
    ]


@pytest.mark.parametrize(
    ("first", "last", "level"),
    [(1, 1, -3), (2, 3, -2), (4, 7, -1), (8, 11, 0), (12, 15, 1), (16, 19, 2), (48, 51, 10)],
)
def test_the_very_hard_table(first, last, level):
    for spent in (first, last):
        assert abilities.relative_level(spent) == level
        assert abilities.points_for_next_level(spent) == last + 1


def test_force_attuned_comes_first():
    abilities.check_attunement(False, 0, [])
    abilities.check_attunement(True, 2, [Ability("Mind Trick", 1)])
    with pytest.raises(NotAllowed, match="Force Power needs"):
        abilities.check_attunement(False, 1, [])
    with pytest.raises(NotAllowed, match="abilities need"):
        abilities.check_attunement(False, 0, [Ability("Mind Trick", 1)])


def test_the_minimum_spend():
    abilities.check_minimum(Ability("Mind Trick", 4), 4)
    with pytest.raises(NotAllowed, match="at least 4"):
        abilities.check_minimum(Ability("Mind Trick", 3), 4)


def test_prerequisites_match_in_any_order_case_and_spacing():
    choke = Ability("Force Choke", 1, ("move  OBJECT",))
    abilities.check_prerequisites([choke, Ability("Move Object", 1)])
    with pytest.raises(NotAllowed, match="Force Choke needs move"):
        abilities.check_prerequisites([choke])


@pytest.mark.parametrize(
    ("sheet", "reason"),
    [
        ([Ability("Push", 1), Ability("push", 2)], "twice"),
        ([Ability("Push", 1, ("Push",))], "Push needs Push"),
        ([Ability("Push", 1, ("Pull",)), Ability("Pull", 1, ("Push",))], "circle"),
    ],
)
def test_senseless_lists_of_abilities(sheet, reason):
    with pytest.raises(NotAllowed, match=reason):
        abilities.check_prerequisites(sheet)


def test_each_fp_adds_one_without_limit():
    assert total(abilities.use_parts(MOVE_OBJECT, fatigue=12, modifier=-5)) == 23


def test_the_rule_of_16_comes_after_every_bonus():
    parts = abilities.use_parts(MOVE_OBJECT, fatigue=2, dark_side_bonus=4, living_resistance=12)
    assert total(parts) == 16


def test_the_dark_side_helps_abilities_and_melee_only():
    assert total(abilities.use_parts(MOVE_OBJECT, dark_side_bonus=2)) == 18
    assert total(abilities.skill_parts("Lightsaber", 12, melee=True, dark_side_bonus=2)) == 14
    assert total(abilities.skill_parts("Stealth", 12, dark_side_bonus=2)) == 12


def test_force_power_adds_to_resistance_and_to_detect():
    assert total(abilities.resistance_parts(12, 3)) == 15
    assert total(abilities.detect_parts(11, 3, miles=2)) == 11


@pytest.mark.parametrize(("attuned", "has_detect"), [(False, True), (True, False)])
def test_detect_needs_the_advantage_and_the_option(attuned, has_detect):
    abilities.check_can_detect(True, True)
    with pytest.raises(NotAllowed):
        abilities.check_can_detect(attuned, has_detect)


@pytest.mark.parametrize(
    ("step", "miles"),
    list(enumerate([200 / 1760, 0.5, 1, 3, 10, 30, 100, 300, 1000, 3000, 10_000, 30_000])),
)
def test_long_distances_take_the_worse_column(step, miles):
    assert abilities.distance_modifier(miles) == -step
    assert abilities.distance_modifier(miles + 0.001) == -step - 1


def test_attribute_costs():
    scores = dict(st=9, dx=12, iq=13, ht=11, will=12, perception=15, hp_max=12, fp_max=13)  # noqa: C408
    costs = [points.score_cost(key, scores).amount for key in scores]
    assert costs == [-10, 40, 60, 10, -5, 10, 6, 6]


@pytest.mark.parametrize(("fp", "cost"), [(0, 0), (1, 3), (3, 9), (4, 11), (10, 27), (30, 81)])
def test_force_only_fp_cost_a_tenth_less(fp, cost):
    assert points.force_fp_cost(fp) == cost


def test_force_costs():
    bought = {"attuned": True, "force_power": 3, "ability_points": [8, 4], "force_fp": 4}
    assert [cost.amount for cost in points.force_costs(**bought)] == [20, 45, 12, 11]
    assert total(points.force_costs(**bought, attuned_price=5, power_price=10)) == 58


@pytest.mark.parametrize(
    ("set_price", "has_detect", "price"), [(15, True, 15), (15, False, 12), (10, False, 10)]
)
def test_force_power_is_cheaper_without_detect(set_price, has_detect, price):
    assert points.force_power_price(set_price, has_detect) == price


def test_speed_move_and_dodge():
    plain = points.Movement(dx=15, ht=12)
    assert (plain.speed, plain.move, plain.dodge) == (Decimal("6.75"), 6, 9)
    quick = points.Movement(15, 12, Decimal("0.25"), extra_move=2, extra_dodge=1)
    assert (quick.speed, quick.move, quick.dodge, total(quick.costs)) == (7, 9, 11, 15)
