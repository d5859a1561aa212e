"""How a character is introduced, and which way they lean."""

from forcesheet.campaigns.models import Character
from forcesheet.campaigns.systems import Lean
from forcesheet.rules.force_and_destiny.morality import Alignment
from forcesheet.systems.force_and_destiny.display.stat_block import kind_of
from forcesheet.systems.force_and_destiny.models import ForceSheet

#: No rule: the colour warns a character who is within one d10 of the dark side.
TEMPTED_BELOW = 40


def lean(character: Character) -> Lean:
    sheet = character.one(ForceSheet)
    if sheet.fallen:
        return Lean.DARK
    if sheet.standing.alignment == Alignment.PARAGON:
        return Lean.LIGHT
    is_near = sheet.morality is not None and sheet.morality < TEMPTED_BELOW
    return Lean.TEMPTED if is_near else Lean.NEUTRAL


def calling(character: Character) -> str:
    sheet = character.one(ForceSheet)
    if sheet.adversary:
        return " · ".join(filter(None, (kind_of(sheet), sheet.species)))
    specializations = ", ".join(sheet.specializations.splitlines())
    return " · ".join(filter(None, (f"{sheet.species} {sheet.career}".strip(), specializations)))
