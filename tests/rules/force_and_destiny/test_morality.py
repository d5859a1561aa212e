import pytest

from forcesheet.rules.dice import TypedDice
from forcesheet.rules.force_and_destiny.conflict import PRESETS
from forcesheet.rules.force_and_destiny.morality import (
    Redemption,
    Standing,
    is_incapacitated,
    is_triggered,
    roll_morality,
    rolls_tonight,
)
from forcesheet.rules.modifiers import total

ABOVE_70, AT_30 = Redemption.ABOVE_70, Redemption.AT_30


@pytest.mark.parametrize(
    ("start", "conflict", "die", "multiplier", "end", "arithmetic"),
    [
        (50, 0, 7, 1, 57, "50 + 7 − 0 = 57"),
        (32, 7, 3, 1, 28, "32 + 3 − 7 = 28"),
        (50, 4, 4, 1, 50, "50 + 4 − 4 = 50"),
        (90, 0, 10, 1, 100, "90 + 10 − 0 = 100"),
        (91, 0, 10, 1, 100, "91 + 10 − 0 = 101, held at 100"),
        (4, 5, 1, 1, 0, "4 + 1 − 5 = 0"),
        (4, 6, 1, 1, 0, "4 + 1 − 6 = −1, held at 0"),
        (50, 7, 3, 2, 42, "50 + 2 × (3 − 7) = 42"),
        (95, 1, 5, 2, 100, "95 + 2 × (5 − 1) = 103, held at 100"),
    ],
)
def test_the_session_end_roll(start, conflict, die, multiplier, end, arithmetic):
    roll = roll_morality(Standing(start), conflict, TypedDice([die]), multiplier=multiplier)
    assert (roll.after.score, roll.arithmetic()) == (end, arithmetic)


@pytest.mark.parametrize(
    ("score", "alignment", "wounds", "strain"),
    [
        (0, "dark", 2, -2),
        (9, "dark", 2, -2),
        (10, "dark", 1, -1),
        (19, "dark", 1, -1),
        (20, "dark", 0, 0),
        (29, "dark", 0, 0),
        (30, "neutral", 0, 0),
        (70, "neutral", 0, 0),
        (71, "paragon", 0, 0),
        (80, "paragon", 0, 0),
        (81, "paragon", 0, 1),
        (90, "paragon", 0, 1),
        (91, "paragon", 0, 2),
        (100, "paragon", 0, 2),
    ],
)
def test_both_edges_of_every_threshold(score, alignment, wounds, strain):
    standing = Standing(50).moved_to(score, ABOVE_70)
    assert standing.alignment == alignment
    assert total(standing.wound_modifiers()) == wounds
    assert total(standing.strain_modifiers()) == strain


@pytest.mark.parametrize(
    ("redemption", "score", "alignment"),
    [
        (ABOVE_70, 30, "dark"),
        (ABOVE_70, 70, "dark"),
        (ABOVE_70, 71, "paragon"),
        (AT_30, 29, "dark"),
        (AT_30, 30, "neutral"),
    ],
)
def test_redemption(redemption, score, alignment):
    assert Standing(25, fallen=True).moved_to(score, redemption).alignment == alignment


@pytest.mark.parametrize(
    ("before", "conflict", "turns"),
    [
        (Standing(30), 5, ""),
        (Standing(30), 6, "fell"),
        (Standing(25, fallen=True), 6, ""),
        (Standing(66), 0, "became_paragon"),
        (Standing(71), 0, ""),
        (Standing(71), 6, "lost_paragon"),
        (Standing(71), 47, "fell lost_paragon"),
        (Standing(66, fallen=True), 0, "redeemed became_paragon"),
    ],
)
def test_a_roll_knows_its_turning_points(before, conflict, turns):
    roll = roll_morality(before, conflict, TypedDice([5]))
    names = ("fell", "redeemed", "became_paragon", "lost_paragon")
    assert [name for name in names if getattr(roll, name)] == turns.split()


def test_a_character_without_morality_is_left_out():
    nobody = Standing(None)
    assert nobody.alignment == "neutral"
    assert nobody.wound_modifiers() == nobody.strain_modifiers() == []
    assert not rolls_tonight(nobody, 3, needs_conflict=False)
    assert not any(is_triggered(nobody, die) for die in range(1, 11))


@pytest.mark.parametrize(
    ("conflict", "option", "rolls"), [(0, False, True), (0, True, False), (1, True, True)]
)
def test_morality_may_need_conflict(conflict, option, rolls):
    assert rolls_tonight(Standing(50), conflict, needs_conflict=option) is rolls


@pytest.mark.parametrize(("score", "die"), [(57, 7), (50, 10), (100, 10), (0, 10), (1, 1)])
def test_the_last_digit_triggers(score, die):
    assert [face for face in range(1, 11) if is_triggered(Standing(score), face)] == [die]


@pytest.mark.parametrize(
    ("wounds", "strain", "down"), [(12, 10, False), (13, 0, True), (0, 11, True)]
)
def test_incapacitated_only_above_a_threshold(wounds, strain, down):
    assert is_incapacitated(wounds, 12, strain, 10) is down


def test_conflict_presets():
    assert {preset.name: preset.amount for preset in PRESETS if not preset.house} == {
        "Knowing inaction": 1,
        "Lying for gain": 1,
        "Violence as the first resort": 1,
        "Murder": 10,
    }
    assert {preset.name: preset.amount for preset in PRESETS if preset.house} == {
        "Coercion": 2,
        "Emotional abuse": 2,
        "Theft": 2,
        "Needless destruction": 3,
        "Unprovoked assault": 4,
        "Cruelty to animals": 6,
        "Torture": 10,
    }
