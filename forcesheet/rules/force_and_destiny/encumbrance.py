"""How much a character can carry, and what it sells for."""

from forcesheet.rules.force_and_destiny.bonuses import Applied
from forcesheet.rules.force_and_destiny.entries import Bonus
from forcesheet.rules.modifiers import Modifier

BASE_THRESHOLD = 5
WORN_ARMOR_RELIEF = 3


def encumbrance_threshold(brawn: int) -> list[Modifier]:
    return [Modifier("Base", BASE_THRESHOLD), Modifier("Brawn", brawn)]


def armor_load(encumbrance: int, *, worn: bool) -> int:
    return max(0, encumbrance - WORN_ARMOR_RELIEF) if worn else encumbrance


def overload(carried: int, threshold: int) -> list[Applied]:
    """A setback die for each point over, on Brawn and Agility checks."""
    if (over := carried - threshold) <= 0:
        return []
    return [
        Applied("Overloaded", Bonus("setback", over, characteristic="brawn")),
        Applied("Overloaded", Bonus("setback", over, characteristic="agility")),
    ]


def resale_price(price: int) -> int:
    """What a buyer offers before any haggling."""
    return price // 4
