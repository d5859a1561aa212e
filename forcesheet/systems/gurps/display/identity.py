"""How a character is introduced, and which way they lean."""

from forcesheet.campaigns.models import Character
from forcesheet.campaigns.systems import Lean
from forcesheet.systems.gurps import stats
from forcesheet.systems.gurps.models import GurpsSheet


def lean(character: Character) -> Lean:
    """Tempted from the first threshold, and dark once over half of them are reached."""
    points = character.one(GurpsSheet).dark_side_points
    thresholds = [step.points for step in stats.dark_side_steps(character.campaign) if step.points]
    reached = sum(points >= threshold for threshold in thresholds)
    if not reached:
        return Lean.NEUTRAL
    return Lean.DARK if reached * 2 > len(thresholds) else Lean.TEMPTED


def calling(character: Character) -> str:
    sheet = character.one(GurpsSheet)
    power = f" · Force Power {sheet.force_power}" if sheet.force_power else ""
    return f"{sheet.points_total} points{power}"
