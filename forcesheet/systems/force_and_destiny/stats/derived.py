"""The read-only values of a sheet."""

from typing import Any

from forcesheet.campaigns.models import Attendance, Character
from forcesheet.rules.force_and_destiny.bonus_lines import effect_in_words
from forcesheet.rules.modifiers import total
from forcesheet.systems.force_and_destiny.models import ForceSheet
from forcesheet.systems.force_and_destiny.stats import modifiers

#: Describes `derive` in the API.
DERIVED = {
    "alignment": str,
    "wound_threshold": int,
    "strain_threshold": int,
    "soak_now": int,
    "melee_defense_now": int,
    "ranged_defense_now": int,
    "force_dice": int,
    "incapacitated": bool,
    "members_left": int,
    "criticals_due": int,
    "committed": {str: int},
    "open_roll": ({"light": int, "dark": int}, None),
    "encumbrance": int,
    "encumbrance_threshold": int,
    "modifiers": [{"key": str, "source": str, "effect": str}],
}


def derive(character: Character) -> dict[str, Any]:
    sheet = character.one(ForceSheet)
    roll, applied = sheet.open_roll, modifiers.modifiers_of(character)
    return {
        "alignment": sheet.standing.alignment.value,
        "wound_threshold": sheet.wound_threshold,
        "strain_threshold": sheet.strain_threshold,
        "soak_now": sheet.soak_now,
        "melee_defense_now": sheet.melee_defense_now,
        "ranged_defense_now": sheet.ranged_defense_now,
        "force_dice": sheet.force_dice,
        "incapacitated": sheet.incapacitated,
        "members_left": sheet.members_left,
        "criticals_due": sheet.criticals_due,
        "committed": {one.value: one.amount for one in sheet.commitments},
        "open_roll": {"light": roll.pips.light, "dark": roll.pips.dark} if roll else None,
        "encumbrance": total(modifiers.load_terms(character)),
        "encumbrance_threshold": total(modifiers.capacity_terms(character, applied)),
        "modifiers": [
            {"key": one.key, "source": one.source, "effect": effect_in_words(one.bonus)}
            for one in applied
        ],
    }


def morality_in_play(character: Character) -> bool:
    """The starting score is open until a session starts or ends with the character in it."""
    began = character.one(ForceSheet).began_play
    return began or Attendance.objects.filter(character=character).exists()
