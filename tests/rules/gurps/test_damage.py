from fractions import Fraction

import pytest

from forcesheet.rules.errors import BadInput, NotAllowed
from forcesheet.rules.gurps.damage import read_damage
from forcesheet.rules.gurps.rolls import Roll
from forcesheet.rules.gurps.wounds import Body, Peril
from forcesheet.rules.odds import distribution

THRUST = "1d−6 1d−5 1d−4 1d−3 1d−2 1d−1 1d 1d+1 1d+2 2d−1"
SWING = "1d−1 1d 1d+1 1d+2 2d−1 2d 2d+1 2d+2 3d−1 3d 3d+1 3d+2"


def test_thrust_and_swing_follow_the_table():
    def column(text, scores):
        return " ".join(str(read_damage(text).at_strength(st)) for st in scores)

    assert column("thr", range(1, 21, 2)) == column("thr", range(2, 21, 2)) == THRUST
    assert column("sw", (1, 3, 5, 7)) == column("sw", (2, 4, 6, 8)) == "1d−5 1d−4 1d−3 1d−2"
    assert column("sw", range(9, 21)) == SWING
    assert column("sw+1 cut", [13]) == "2d cut"
    with pytest.raises(NotAllowed, match="type its dice"):
        column("sw", [21])


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("2D6 + 1 Cutting", "2d+1 cut"),
        ("1d–2cr", "1d−2 cr"),
        ("6dx4 (0,5) pi−", "6d×4(0.5) pi-"),
        ("6dx2 cr ex [2d cut]", "6d×2 cr ex [2d cut]"),
        ("1d3 tox", "1d3 tox"),
        ("3 burn", "3 burn"),
    ],
)
def test_damage_is_read_as_people_write_it(typed, read):
    assert str(read_damage(typed)) == read
    assert read_damage(read) == read_damage(typed)


@pytest.mark.parametrize("typed", ["lots", "2d cutt", "2d(0) cut", "101d cr", "2d8", "4 pi/level"])
def test_other_damage_is_refused(typed):
    with pytest.raises(BadInput, match="cannot be read"):
        read_damage(typed)


@pytest.mark.parametrize(
    ("text", "pips", "dr", "injury"),
    [
        ("2d+1 cut", 9, 3, 10),
        ("8d(5) burn", 20, 14, 18),
        ("6dx4 burn", 10, 5, 35),
        ("1d(0.5) imp", 6, 2, 4),
        ("1d pi-", 4, 3, 1),
        ("1d pi+", 5, 0, 7),
        ("1d pi++", 3, 3, 0),
        ("1d-4 cr", 2, 0, 0),
        ("1d-4 imp", 2, 0, 2),
    ],
)
def test_injury(text, pips, dr, injury):
    damage = read_damage(text)
    assert damage.injury(damage.basic(pips), dr) == injury


def test_the_odds_of_injury_are_those_of_the_dice():
    damage = read_damage("3d-4(2) cut")
    assert damage.injuries(5) == distribution(lambda dice: damage.injury(damage.roll(dice), 5))
    assert read_damage("1d cr").injuries(4)[0] == Fraction(2, 3)


def test_wound_thresholds():
    assert [Body(hp, 12).wounds for hp in (4, 3, 0, -59, -60)] == [
        (),
        ("reeling",),
        ("reeling", "collapsing"),
        ("reeling", "collapsing"),
        ("dead",),
    ]
    assert [Body(12, 12).is_major(injury) for injury in (6, 7)] == [False, True]
    assert list(Body(-24, 12).death_checks_since(Body(-11, 12))) == [1, 2]
    assert (Body(1, 12).shock(9), Body(1, 30).shock(8)) == (4, 2)
    assert [Peril.MAJOR_WOUND.leaves(Roll(10, total)) for total in (10, 14, 15)] == [
        None,
        "stunned",
        "unconscious",
    ]
