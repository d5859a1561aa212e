"""Taking harm, and passing a threshold: the warning before, and the news after."""

from collections.abc import Sequence

from forcesheet.campaigns.models import Character
from forcesheet.campaigns.play import Play
from forcesheet.rules.modifiers import Modifier
from forcesheet.rules.wording import counted
from forcesheet.systems.force_and_destiny.models import ForceSheet
from forcesheet.systems.force_and_destiny.models.sheet import MOST_COUNTED


def collapse_warnings(sheet: ForceSheet, wounds: int, strain: int) -> list[str]:
    if not sheet.collapses_at(wounds, strain) or sheet.incapacitated:
        return []
    excess = (
        f"{wounds} wounds against a threshold of {sheet.wound_threshold}"
        if wounds > sheet.wound_threshold
        else f"{strain} strain against a threshold of {sheet.strain_threshold}"
    )
    return [f"{sheet.character} will collapse: {excess}."]


def tell_collapse(play: Play, sheet: ForceSheet, was_down: bool) -> None:
    if sheet.incapacitated != was_down:
        state = "incapacitated" if sheet.incapacitated else "back on their feet"
        play.tell(f"{sheet.character} is {state}.", sheet.character)


def note_critical_due(play: Play, sheet: ForceSheet, wounds_before: int) -> None:
    """After a hit, and without saving. A group of minions is simply beaten."""
    if wounds_before <= sheet.wound_threshold < sheet.wounds and not sheet.minions:
        sheet.criticals_due = min(MOST_COUNTED, sheet.criticals_due + 1)
        play.tell(f"{sheet.character} must roll a critical injury.", sheet.character)


def take_harm(
    play: Play,
    character: Character,
    cause: str,
    wounds: int = 0,
    strain: int = 0,
    *,
    working: Sequence[Modifier] = (),
    hit: bool = False,
) -> None:
    """Tells it as "Kira CAUSE and takes 4 wounds"."""
    sheet = character.one(ForceSheet)
    was_down, old_wounds, old_strain = sheet.incapacitated, sheet.wounds, sheet.strain
    sheet.suffer(wounds, strain)
    taken = []
    if more := sheet.wounds - old_wounds:
        taken.append(f"{counted(more, 'wound')} (now {sheet.wounds} of {sheet.wound_threshold})")
    if more := sheet.strain - old_strain:
        taken.append(f"{more} strain (now {sheet.strain} of {sheet.strain_threshold})")
    text = f"{character} {cause}, and takes {' and '.join(taken) or 'no harm'}."
    play.tell(text, character, working=working)
    tell_collapse(play, sheet, was_down)
    if hit:
        note_critical_due(play, sheet, old_wounds)
    sheet.save()
