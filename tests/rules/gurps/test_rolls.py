from fractions import Fraction

import pytest

from forcesheet.rules.dice import TypedDice
from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.gurps import dark_side, odds
from forcesheet.rules.gurps.rolls import Roll, contest, held_to_rule_of_16, roll
from forcesheet.rules.modifiers import Modifier, total
from forcesheet.rules.odds import chance, distribution


@pytest.mark.parametrize(
    ("level", "rolled", "verdict"),
    [
        (12, 12, "success by 0"),
        (12, 13, "failure by 1"),
        (3, 3, "critical success"),
        (3, 4, "critical success"),
        (3, 5, "failure by 2"),
        (14, 5, "success by 9"),
        (15, 5, "critical success"),
        (15, 6, "success by 9"),
        (16, 6, "critical success"),
        (25, 7, "success by 18"),
        (25, 16, "success by 9"),
        (15, 17, "critical failure"),
        (16, 17, "failure by 1"),
        (25, 17, "failure"),
        (25, 18, "critical failure"),
        (6, 15, "failure by 9"),
        (6, 16, "critical failure"),
    ],
)
def test_success_and_criticals(level, rolled, verdict):
    result = Roll(level, rolled)
    assert result.verdict == verdict
    assert (result.success, result.critical) == ("success" in verdict, "critical" in verdict)


def test_a_level_under_3_is_refused_before_any_die():
    dice = TypedDice([1, 1, 1])
    with pytest.raises(NotAllowed, match="under 3"):
        roll(2, dice)
    assert dice.rolled == []
    assert roll(3, dice).success


@pytest.mark.parametrize(
    ("resistance", "defence", "resisted"),
    [(12, [3, 3, 2], True), (12, [3, 3, 3], False), (12, [1, 1, 1], True), (22, [6, 6, 5], False)],
    ids=["a tie", "one short", "a better margin", "17 always fails"],
)
def test_the_attacker_must_beat_the_defenders_margin(resistance, defence, resisted):
    result = contest(16, resistance, TypedDice([4, 4, 4, *defence]))
    assert (result.attack.margin, result.resisted, result.works) == (4, resisted, not resisted)


@pytest.mark.parametrize(
    ("level", "resistance", "works"), [(11, 12, False), (12, None, True), (12, 2, True)]
)
def test_the_target_rolls_only_when_it_comes_to_that(level, resistance, works):
    result = contest(level, resistance, TypedDice([4, 4, 4]))
    assert (result.defence, result.resisted, result.works) == (None, False, works)


@pytest.mark.parametrize(
    ("level", "resistance", "held"),
    [(16, 10, 16), (17, 10, 16), (17, 16, 16), (17, 17, 17), (22, 19, 19), (12, 19, 12)],
)
def test_the_rule_of_16(level, resistance, held):
    assert total(held_to_rule_of_16([Modifier("Level", level)], resistance)) == held


@pytest.mark.parametrize(("level", "ways"), [(3, 4), (10, 108), (12, 160), (16, 212), (30, 212)])
def test_odds_match_the_3d6_table(level, ways):
    assert chance(odds.rolls(level), lambda one: one.success) == Fraction(ways, 216)


@pytest.mark.parametrize("level", range(3, 20))
def test_single_roll_odds_match_every_throw(level):
    throws = distribution(lambda dice: roll(level, dice))
    assert odds.rolls(level) == throws
    assert odds.resisting(level, 3) == chance(throws, lambda one: one.resists(3))


@pytest.mark.parametrize(("level", "resistance"), [(9, 18), (6, 7), (12, 2), (12, None)])
def test_contest_odds_match_every_throw(level, resistance):
    throws = distribution(lambda dice: contest(level, resistance, dice))
    assert odds.contests(level, resistance) == throws


@pytest.mark.parametrize("level", [-1, 2, 3, 10, 17])
def test_odds_of_giving_in_match_every_throw(level):
    throws = distribution(lambda dice: dark_side.face_seduction(level, dice).gives_in)
    assert odds.giving_in(level) == throws[True]
