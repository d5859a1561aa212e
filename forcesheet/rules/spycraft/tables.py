"""The base game's tables, and the names of the things on a sheet."""

from collections.abc import Sequence
from typing import TypeVar

from forcesheet.rules import wording

Row = TypeVar("Row")

ROUND = 6
MINUTE = 60
CQB_FEET = 30
TRIUMPH = 75
LOWEST_CAP = 5
MOST_SYNERGY = 5

FORCE = "force_manipulation"
ACROBATICS = "acrobatics"

ATTRIBUTES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
SAVE_ATTRIBUTES = {"fortitude": "constitution", "reflex": "dexterity", "will": "wisdom"}

# Each skill beside the attribute that a plain check of it uses unless told otherwise.
SKILLS = {
    "acrobatics": "dexterity",
    "analysis": "intelligence",
    "athletics": "strength",
    "blend": "dexterity",
    "bluff": "charisma",
    "bureaucracy": "charisma",
    "computers": "intelligence",
    "cultures": "intelligence",
    "disguise": "charisma",
    "drive": "dexterity",
    "electronics": "intelligence",
    "falsify": "intelligence",
    "impress": "charisma",
    "intimidate": "wisdom",
    "investigation": "wisdom",
    "manipulate": "wisdom",
    "mechanics": "intelligence",
    "medicine": "intelligence",
    "networking": "charisma",
    "notice": "wisdom",
    "resolve": "constitution",
    "science": "intelligence",
    "search": "intelligence",
    "security": "intelligence",
    "sense_motive": "wisdom",
    "sleight_of_hand": "dexterity",
    "sneak": "dexterity",
    "streetwise": "wisdom",
    "survival": "wisdom",
    "tactics": "wisdom",
}

FOCUSES = (
    "absorption",
    "corruption",
    "courage",
    "disruption",
    "drain",
    "endurance",
    "fear",
    "force_jump",
    "healing",
    "invisibility",
    "lightning",
    "mind_trick",
    "sense",
    "speed",
    "stun",
    "telekinesis",
    "unity",
    "wound",
)

CONDITIONS = {
    "flat_footed": "Flat-footed",
    "sprawled": "Sprawled",
    "fatigued": "Fatigued",
    "exhausted": "Exhausted",
    "stunned": "Stunned",
    "immobilized": "Immobilized",
    "frozen": "Frozen in place",
    "disarmed": "Disarmed",
    "blinded": "Blinded",
    "deafened": "Deafened",
    "defeated": "Defeated",
    "unconscious": "Unconscious",
    "dying": "Dying",
    "dead": "Dead",
}

SIZES = {
    "nuisance": 16,
    "fine": 8,
    "diminutive": 4,
    "tiny": 2,
    "small": 1,
    "medium": 0,
    "large": -1,
    "huge": -2,
    "gargantuan": -4,
    "colossal": -8,
    "enormous": -16,
    "vast": -32,
}

# Worst first, so that a higher index is a better grade.
DISPOSITIONS = (
    "adversarial",
    "hostile",
    "unfriendly",
    "aloof",
    "neutral",
    "intrigued",
    "friendly",
    "supportive",
    "helpful",
)

# The faces of the deviation d8, from 1.
DIRECTIONS = (
    "forward",
    "forward and right",
    "right",
    "back and right",
    "back",
    "back and left",
    "left",
    "forward and left",
)

_CAPS_BY_RANKS = ((0, 15), (1, 20), (4, 30), (7, 40), (10, 50), (13, 60))
_ACTION_DICE_BY_LEVEL = ((1, (3, 4)), (6, (4, 6)), (11, (5, 8)), (16, (6, 10)))
_LIFT_FROM_STRENGTH_11 = (
    *(115, 130, 150, 175, 200, 230, 260, 300, 350, 400),
    *(460, 520, 600, 700, 800, 920, 1040, 1200, 1400),
)


def row_for(table: Sequence[tuple[int, Row]], number: int) -> Row:
    """Read a table of (lowest number, row). Past either end, the nearest row applies."""
    return next((row for lowest, row in reversed(table) if number >= lowest), table[0][1])


def title(key: str) -> str:
    return key.replace("_", " ").title().replace(" Of ", " of ")


def counted(count: int, thing: str, things: str = "") -> str:
    """The older path of `wording.counted`."""
    return wording.counted(count, thing, things)


def attribute_modifier(score: int) -> int:
    return (score - 10) // 2


def result_cap(ranks: int) -> int:
    return row_for(_CAPS_BY_RANKS, ranks)


def action_dice(level: int) -> tuple[int, int]:
    """How many action dice a session starts with, and their sides."""
    return row_for(_ACTION_DICE_BY_LEVEL, level)


def overhead_lift(strength: int) -> int:
    """Pounds that a Strength score lifts overhead."""
    if strength <= 10:
        return 10 * strength
    if strength <= 29:
        return _LIFT_FROM_STRENGTH_11[strength - 11]
    return 4 * overhead_lift(strength - 10)
