import pytest

from forcesheet.rules.dice import TypedDice
from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.force_and_destiny.destiny import Destiny, Side, opening_adjustments
from forcesheet.rules.force_and_destiny.force import (
    Cost,
    DestinyCost,
    Pips,
    require_talent_allowed,
    roll_force,
    spend,
    take_dice,
)
from forcesheet.rules.force_and_destiny.morality import Alignment, Standing

JEDI, SITH = Standing(50), Standing(25, fallen=True)
PER_PIP, PER_CHECK = DestinyCost.PER_PIP, DestinyCost.PER_CHECK
ROLLED = Pips(light=3, dark=2)


def test_pips_are_counted():
    assert roll_force(4, TypedDice(["L", "D", "dd", "LL"])) == Pips(light=3, dark=3)


@pytest.mark.parametrize(
    ("standing", "used", "option", "cost"),
    [
        (JEDI, Pips(0, 0), PER_PIP, Cost(0, 0, 0, 0)),
        (JEDI, Pips(3, 0), PER_PIP, Cost(3, 0, 0, 0)),
        (JEDI, Pips(1, 2), PER_PIP, Cost(3, strain=2, conflict=2, destiny=2)),
        (JEDI, Pips(1, 2), PER_CHECK, Cost(3, strain=2, conflict=2, destiny=1)),
        (JEDI, Pips(1, 0), PER_CHECK, Cost(1, 0, 0, 0)),
        (SITH, Pips(0, 2), PER_PIP, Cost(2, strain=0, conflict=2, destiny=0)),
        (SITH, Pips(3, 0), PER_PIP, Cost(3, strain=3, conflict=0, destiny=3)),
        (SITH, Pips(3, 1), PER_CHECK, Cost(4, strain=3, conflict=1, destiny=1)),
        (Standing(None), Pips(0, 2), PER_PIP, Cost(2, strain=2, conflict=0, destiny=2)),
        (Standing(None, fallen=True), Pips(0, 2), PER_PIP, Cost(2, 0, 0, 0)),
    ],
)
def test_what_pips_cost(standing, used, option, cost):
    assert spend(ROLLED, used, standing, option, light_points=cost.destiny) == cost


def test_a_cost_in_words():
    assert str(Cost(3, 2, 2, 2)) == "2 strain, 2 Conflict, 2 Destiny"
    assert str(Cost(3, 0, 0, 0)) == "nothing"


@pytest.mark.parametrize(("option", "light_points"), [(PER_PIP, 1), (PER_CHECK, 0)])
def test_one_light_point_too_few_is_refused(option, light_points):
    with pytest.raises(NotAllowed, match="Destiny"):
        spend(ROLLED, Pips(dark=2), JEDI, option, light_points)


@pytest.mark.parametrize("used", [Pips(4, 0), Pips(0, 3)])
def test_only_rolled_pips_can_be_used(used):
    with pytest.raises(NotAllowed, match="3 light and 2 dark"):
        spend(ROLLED, used, JEDI, PER_PIP, 9)


@pytest.mark.parametrize(("wanted", "taken"), [(None, 2), (2, 2), (1, 1)])
def test_committed_dice_are_not_free(wanted, taken):
    assert take_dice(wanted, rating=3, committed=1) == taken


@pytest.mark.parametrize(
    ("wanted", "rating", "committed", "cause"),
    [(3, 3, 1, "Only 2"), (None, 2, 2, "committed"), (1, 1, 2, "committed"), (None, 0, 0, "is 0")],
)
def test_dice_that_are_not_free_are_refused(wanted, rating, committed, cause):
    with pytest.raises(NotAllowed, match=cause):
        take_dice(wanted, rating, committed)


def test_only_force_talents_need_a_rating():
    require_talent_allowed(force_talent=False, rating=0)
    require_talent_allowed(force_talent=True, rating=1)
    with pytest.raises(NotAllowed, match="at least 1"):
        require_talent_allowed(force_talent=True, rating=0)


def test_each_pip_adds_a_destiny_point_of_its_side():
    assert Destiny(1, 1).plus(Pips(light=2)).plus(Pips(dark=1)) == Destiny(3, 2)


def test_a_flip_moves_a_point_to_the_other_side():
    assert Destiny(1, 1).flipped(Side.LIGHT) == Destiny(0, 2)
    assert Destiny(1, 1).flipped(Side.DARK) == Destiny(2, 0)


@pytest.mark.parametrize(("pool", "side"), [(Destiny(0, 2), Side.LIGHT), (Destiny(2), Side.DARK)])
def test_an_empty_side_cannot_be_flipped(pool, side):
    with pytest.raises(NotAllowed, match=f"no {side} point"):
        pool.flipped(side)


def test_paragons_add_before_dark_siders_use_what_is_light():
    party = [Alignment.DARK, Alignment.NEUTRAL, Alignment.DARK, Alignment.PARAGON]
    steps = [(step.index, step.after) for step in opening_adjustments(Destiny(0, 4), party)]
    assert steps == [(3, Destiny(1, 4)), (0, Destiny(0, 5)), (2, Destiny(0, 5))]
