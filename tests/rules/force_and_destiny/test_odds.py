from fractions import Fraction

import pytest

from forcesheet.rules.force_and_destiny.checks import Pool, roll_pool
from forcesheet.rules.force_and_destiny.force import roll_force
from forcesheet.rules.force_and_destiny.morality import Redemption, Standing, roll_morality
from forcesheet.rules.force_and_destiny.odds import (
    CheckOdds,
    MoralityOdds,
    check_odds,
    force_odds,
    forecast,
    morality_odds,
)
from forcesheet.rules.odds import chance, distribution

TENTH = Fraction(1, 10)


@pytest.mark.parametrize(
    "pool",
    [
        Pool(),
        Pool(ability=2, difficulty=2),
        Pool(proficiency=2, challenge=2),
        Pool(proficiency=1, ability=1, boost=1, challenge=1, setback=1),
    ],
    ids=str,
)
def test_check_odds_equal_a_full_enumeration(pool):
    rolls = distribution(lambda dice: roll_pool(pool, dice))
    assert check_odds(pool) == CheckOdds(
        success=chance(rolls, lambda roll: roll.succeeded),
        advantage=chance(rolls, lambda roll: roll.advantage > roll.threat),
        threat=chance(rolls, lambda roll: roll.threat > roll.advantage),
        triumph=chance(rolls, lambda roll: roll.triumph > 0),
        despair=chance(rolls, lambda roll: roll.despair > 0),
    )


def test_one_ability_die_against_one_difficulty_die():
    # One success (3/8) needs no failure (5/8); two (1/8) need at most one (7/8).
    assert check_odds(Pool(ability=1, difficulty=1)).success == Fraction(3 * 5 + 7, 64)


def test_a_pool_far_too_large_to_enumerate():
    odds = check_odds(Pool(25, 5, 10, 15, 5, 10))
    assert odds.triumph == 1 - Fraction(11, 12) ** 25
    assert odds.despair == 1 - Fraction(11, 12) ** 15


@pytest.mark.parametrize("fallen", [False, True])
@pytest.mark.parametrize("count", [1, 2, 4])
def test_force_odds_equal_a_full_enumeration(count, fallen):
    odds = force_odds(count, fallen)
    assert odds.own == distribution(lambda dice: roll_force(count, dice).own(fallen))
    assert odds.every == distribution(lambda dice: sum(vars(roll_force(count, dice)).values()))


def test_one_force_die():
    assert force_odds(1, fallen=False).at_least(1) == (Fraction(5, 12), 1)
    assert force_odds(1, fallen=True).at_least(2) == (Fraction(1, 12), Fraction(4, 12))


@pytest.mark.parametrize(
    ("standing", "conflict", "options", "odds"),
    [
        (Standing(32), 7, {}, MoralityOdds(26, 35, fall=4 * TENTH)),
        (Standing(32), 8, {}, MoralityOdds(25, 34, fall=5 * TENTH)),
        (Standing(32), 7, {"multiplier": 2}, MoralityOdds(20, 38, fall=5 * TENTH)),
        (Standing(65), 0, {}, MoralityOdds(66, 75, paragon=5 * TENTH)),
        (Standing(65), 0, {"needs_conflict": True}, MoralityOdds(65, 65)),
        (Standing(72), 4, {}, MoralityOdds(69, 78, lose_paragon=2 * TENTH)),
        (Standing(97), 0, {}, MoralityOdds(98, 100)),
        (Standing(25, True), 0, {}, MoralityOdds(26, 35)),
        (Standing(61, True), 0, {}, MoralityOdds(62, 71, redemption=TENTH, paragon=TENTH)),
        (
            Standing(25, True),
            0,
            {"redemption": Redemption.AT_30},
            MoralityOdds(26, 35, redemption=6 * TENTH),
        ),
    ],
)
def test_tonights_morality(standing, conflict, options, odds):
    assert morality_odds(standing, conflict, **options) == odds


@pytest.mark.parametrize("redemption", Redemption)
@pytest.mark.parametrize(
    ("start", "average", "held", "needs_conflict"),
    [(33, Fraction(13, 2), 0, False), (36, Fraction(3), 9, False), (64, Fraction(1, 2), 0, True)],
)
def test_a_forecast_equals_a_full_enumeration(start, average, held, needs_conflict, redemption):
    def three_sessions(dice):
        standing = Standing(start)
        for least in (held, 0, 0):
            conflict = max(least, int(average) + dice.roll(average.denominator) - 1)
            if conflict or not needs_conflict:
                standing = roll_morality(standing, conflict, dice, redemption).after
        return standing

    ends = distribution(three_sessions)
    *_, last = forecast(
        Standing(start), average, 3, redemption, held=held, needs_conflict=needs_conflict
    )
    assert last.sessions == 3
    assert last.mean == sum(end.score * odds for end, odds in ends.items())
    assert last.dark == chance(ends, lambda end: end.fallen)
    assert last.paragon == chance(ends, lambda end: end.alignment == "paragon")
    assert chance(ends, lambda end: end.score < last.low) <= TENTH
    assert chance(ends, lambda end: end.score <= last.low) > TENTH
    assert chance(ends, lambda end: end.score > last.high) <= TENTH
    assert chance(ends, lambda end: end.score >= last.high) > TENTH


def test_a_forecast_keeps_a_fractional_average():
    outlooks = forecast(Standing(50), Fraction(9, 4), 2)
    assert [outlook.mean for outlook in outlooks] == [53.25, 56.5]
