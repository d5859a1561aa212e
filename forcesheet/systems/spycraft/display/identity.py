"""How a character is introduced, and which way they lean."""

from forcesheet.campaigns.models import Character
from forcesheet.campaigns.systems import Lean
from forcesheet.systems.spycraft.models import SpycraftSheet


def lean(character: Character) -> Lean:
    sheet = character.one(SpycraftSheet)
    if sheet.dark_side_rating > sheet.light_side_rating:
        return Lean.DARK
    if sheet.light_side_rating > sheet.dark_side_rating:
        return Lean.LIGHT
    return Lean.TEMPTED if sheet.dark_side_rating else Lean.NEUTRAL


def calling(character: Character) -> str:
    sheet = character.one(SpycraftSheet)
    return f"Level {sheet.level} {'Force user' if sheet.force_ranks else 'agent'}"
