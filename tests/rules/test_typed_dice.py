import pytest

from forcesheet.rules.dice import TypedDice
from forcesheet.rules.errors import BadInput
from forcesheet.rules.gurps import rolls


def test_only_a_d10_shows_0_for_10():
    assert TypedDice(["0"]).roll(10) == 10
    with pytest.raises(BadInput, match="cannot show"):
        TypedDice(["0"]).roll(20)


@pytest.mark.parametrize(
    ("typed", "totals"),
    [
        ("12", [12]),
        ("3", [3]),
        ("3 4 5", [12]),
        ("5 12", [5, 12]),
        ("12 5", [12, 5]),
        ("12 1 2 3", [12, 6]),
        ("1 2 3 18", [6, 18]),
        ("1 2 3 4 5 6", [6, 15]),
    ],
)
def test_a_total_stands_for_three_faces(typed, totals):
    dice = TypedDice(typed.split())
    assert [rolls.roll(10, dice).total for _ in totals] == totals
    dice.finish()


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("2", "3 to 18"), ("19", "3 to 18"), ("x", "3 to 18"), ("4 5", "few"), ("4 5 9", "show “9”")],
)
def test_what_is_neither_faces_nor_a_total_is_refused(typed, cause):
    with pytest.raises(BadInput, match=cause):
        rolls.roll(10, TypedDice(typed.split()))
