from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forcesheet.rules.dice import Die, RandomDice, TypedDice
from forcesheet.rules.effects import Bill, Effect, Upkeep, charge_upkeep, duration
from forcesheet.rules.errors import BadInput
from forcesheet.rules.odds import chance, distribution

COIN = Die("coin", ("L", "L", "DD"))


def test_typed_faces_match_in_any_case():
    dice = TypedDice([" dd ", 4])
    assert (dice.face(COIN), dice.roll(6)) == ("DD", 4)


@pytest.mark.parametrize(("faces", "cause"), [([7], "cannot show"), ([], "few"), ([1, 2], "many")])
def test_wrong_typed_dice_name_the_cause(faces, cause):
    def roll_one():
        dice = TypedDice(faces)
        dice.roll(6)
        dice.finish()

    with pytest.raises(BadInput, match=cause):
        roll_one()


def test_random_dice_show_every_face_and_no_other():
    assert set(RandomDice().roll_many(1000, 6)) == {1, 2, 3, 4, 5, 6}


def test_a_distribution_weighs_repeated_faces_and_follow_up_rolls():
    results = distribution(lambda dice: dice.roll(2) if dice.face(COIN) == "DD" else 0)
    assert results == {0: Fraction(2, 3), 1: Fraction(1, 6), 2: Fraction(1, 6)}
    assert chance(results, lambda result: result > 0) == Fraction(1, 3)


def test_an_effect_says_what_ends_it():
    effect = Effect("cap", "Cap +5", expires_at=70, ends_with_scene=True, ends_on="failure")
    assert effect.lasts(10) == "for 1 minute or until the scene ends or a failure"
    assert duration(90_061) == "1 day 1 hour 1 minute 1 second"


def test_an_upkeep_that_cannot_be_paid_takes_nothing():
    assert charge_upkeep([Upkeep(2, 60, 60)], 7, 10**12) == [Bill(3, 6, 240, lapsed=True)]


upkeeps = st.builds(
    Upkeep,
    st.integers(0, 6),
    st.integers(1, 12),
    st.integers(1, 12),
    st.none() | st.integers(1, 60),
)


@settings(derandomize=True, deadline=None)
@given(st.lists(upkeeps, max_size=4), st.integers(0, 60), st.integers(0, 80))
def test_charging_at_once_equals_paying_second_by_second(running, budget, until):
    left, paid, lapsed = budget, [0] * len(running), [False] * len(running)
    for now in range(until + 1):
        for index, one in enumerate(running):
            due = now >= one.due_at and (now - one.due_at) % one.period == 0
            if not due or lapsed[index] or now >= (one.expires_at or 999):
                continue
            if one.cost > left:
                lapsed[index] = True
            else:
                left -= one.cost
                paid[index] += one.cost
    bills = charge_upkeep(running, budget, until)
    assert ([bill.paid for bill in bills], [bill.lapsed for bill in bills]) == (paid, lapsed)
