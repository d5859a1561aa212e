from fractions import Fraction

import pytest

from forcesheet.rules.spycraft.checks.falling import fall_dice, fall_rounds
from tests.rules.spycraft.table import Player, acrobat, scoring


@pytest.mark.parametrize(
    ("check", "jump", "distances"),
    [
        ("force_jump", "running", {10: 20, 11: 22, 27: 54}),
        ("force_jump", "standing", {10: 10, 11: 11, 50: 50}),
        ("force_jump", "running_high", {10: 5, 11: 5, 12: 6}),
        ("force_jump", "standing_high", {10: 5, 13: 5, 14: 6}),
        ("force_jump", "backward", {10: 5, 13: 5, 14: 6}),
        ("jump", "running", {10: 5, 27: 22, 41: 36, 42: 36}),
        ("jump", "standing", {11: 3, 12: 4, 28: 12, 30: 12}),
        ("jump", "running_high", {13: 2, 14: 3, 38: 9, 42: 9}),
        ("jump", "standing_high", {17: 2, 18: 3, 42: 6, 50: 6}),
        ("jump", "backward", {17: 1, 18: 2, 49: 5, 50: 6}),
    ],
)
def test_jump_tables(check, jump, distances):
    for result, distance in distances.items():
        kira = acrobat()
        modifier = result - 10 - kira.plan(check).bonus
        outcome = kira.roll(check, 10, jump=jump, modifier=modifier)
        assert (outcome.distance, outcome.arc) == (distance, 0 if "high" in jump else distance // 3)
    assert acrobat().plan(check, jump=jump).error_range == 1 + (
        (check, jump) == ("force_jump", "backward")
    )


@pytest.mark.parametrize(
    ("fields", "attempt", "threat", "critical"),
    [
        ({}, {}, 30, 36),  # 25 + 5; the maximum of 36
        ({}, {"modifier": 9}, 39, 39),  # 34 + 5, past both others
        ({}, {"modifier": 20}, 41, 45),  # held to 36, + 5; unheld
        ({"height": Fraction(11, 2), "speed": 20}, {"jump": "running_high"}, 6, 6),  # 9 × 2/3
    ],
)
def test_a_jump_threat_and_critical(fields, attempt, threat, critical):
    assert acrobat(**fields).roll("jump", 20, **attempt).distance == threat
    assert acrobat(**fields).roll("jump", 20, critical=1, **attempt).distance == critical


@pytest.mark.parametrize("critical", [0, 1])
def test_a_force_jump_adds_its_minimum_before_speed(critical):
    assert Player(speed=40).roll("force_jump", 20, critical=critical).distance == 106


def test_a_jump_counts_as_movement():
    assert "8 of 30 ft. are left" in acrobat().roll("jump", 17).text
    far = Player().roll("force_jump", 17, across_feet=55).text
    assert "replaces this round's movement" in far
    assert "1 ft. short" in far
    assert acrobat().plan("jump", moving=True).bonus == 6


@pytest.mark.parametrize("burden", ["heavy_load", "heavy_armor"])
def test_no_running_force_jump_when_burdened(burden):
    kira = Player(**{burden: True})
    barred = [
        jump
        for jump in ("running", "standing", "running_high")
        if kira.barred("force_jump", jump=jump)
    ]
    assert barred == ["running", "running_high"]


@pytest.mark.parametrize("check", ["jump", "force_jump"])
@pytest.mark.parametrize(
    ("natural", "critical", "gap", "then", "subdual", "lethal"),
    [(2, 0, 30, [], 1, 0), (1, 0, 0, [], 1, 0), (1, 1, 0, [3], 4, 0), (1, 1, 35, [1, 2, 3], 0, 6)],
)
def test_failed_jumps(check, natural, critical, gap, then, subdual, lethal):
    kira = acrobat()
    outcome = kira.roll(check, natural, critical=critical, then=then, gap_feet=gap, modifier=-6)
    assert (outcome.distance, kira.conditions) == (0, ["flat_footed"])
    assert (kira.agent.subdual, kira.agent.vitality) == (subdual, 200 - outcome.cost - lethal)


def test_fall_dice_and_duration():
    assert [fall_dice(feet) for feet in (9, 10, 19, 199, 200, 900)] == [0, 1, 1, 19, 20, 20]
    feet = (150, 151, 600, 601, 1000, 1001)
    assert list(map(fall_rounds, feet)) == [0, 1, 1, 2, 2, 3]


@pytest.mark.parametrize(
    ("natural", "critical", "high", "low"),
    [(20, 1, 6, 1), (20, 0, 21, 6), (13, 0, 31, 6), (4, 0, 36, 12), (3, 0, 36, 12), (3, 1, 42, 18)],
)
def test_falling_at_each_outcome(natural, critical, high, low):
    for face, damage in ((6, high), (2, max(low, 7) if natural == 13 else low)):
        kira = acrobat()
        outcome = kira.roll("falling", natural, critical=critical, feet=60, then=[face] * 6)
        assert (outcome.damage, kira.agent.vitality) == (damage, 200 - damage)
        assert kira.conditions == ([] if natural > 9 else ["sprawled"])
        assert outcome.fortitude_penalty == (-2 if outcome.degree == "error" else 0)


def test_falling_never_goes_below_one_a_die_and_a_short_drop_is_harmless():
    assert acrobat().roll("falling", 10, feet=20, then=[1, 2], modifier=scoring(40)).damage == 2
    assert acrobat().roll("falling", 20, critical=1, feet=9).damage == 0


@pytest.mark.parametrize(
    ("natural", "critical"), [(20, 1), (20, 0), (10, 0), (9, 0), (1, 0), (1, 1)]
)
def test_breaking_a_fall_at_each_outcome(natural, critical):
    kira, failed = Player(), natural < 10
    outcome = kira.roll("force_fall", natural, critical=critical, feet=215, then=[5] * 20 * failed)
    assert (outcome.damage, outcome.fall_rounds) == (100 if failed else 20, 1)
    assert (kira.agent.vitality, kira.agent.subdual, kira.agent.stress) == (
        198 - outcome.damage,
        0,
        2,
    )
    assert kira.conditions == ["flat_footed"] * failed
