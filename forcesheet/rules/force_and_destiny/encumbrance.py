"""How much a character can carry."""

from forcesheet.rules.modifiers import Modifier

BASE_THRESHOLD = 5
WORN_ARMOR_RELIEF = 3


def encumbrance_threshold(brawn: int) -> list[Modifier]:
    return [Modifier("Base", BASE_THRESHOLD), Modifier("Brawn", brawn)]


def armor_load(encumbrance: int, *, worn: bool) -> int:
    return max(0, encumbrance - WORN_ARMOR_RELIEF) if worn else encumbrance
