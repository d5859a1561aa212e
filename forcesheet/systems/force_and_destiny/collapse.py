"""Passing a wound or strain threshold: the warning before, and the news after."""

from forcesheet.campaigns.play import Play
from forcesheet.systems.force_and_destiny.models import ForceSheet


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
