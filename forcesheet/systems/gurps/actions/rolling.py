"""What every 3d6 action shares: its fields, its forecast and its telling."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from forcesheet.campaigns.forms import Whole
from forcesheet.campaigns.models import Character
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Outcome, Preview
from forcesheet.rules.gurps import odds
from forcesheet.rules.gurps.rolls import Roll
from forcesheet.rules.modifiers import Modifier, signed, total
from forcesheet.rules.odds import chance
from forcesheet.rules.verdicts import Verdict
from forcesheet.rules.wording import counted
from forcesheet.systems.gurps import stats
from forcesheet.systems.gurps.models import GurpsSheet

Situation = Annotated[Whole, Field(ge=-99, le=99)]
Calling = Annotated[bool, Field(title="Call on the Dark Side first")]


def call_warnings(character: Character, calling: bool) -> list[str]:
    running = stats.running_bonus(character)
    if calling and running and stats.bonus_for_roll(character, calling) <= running:
        return [f"{signed(running)} is running already, and a new call gives no more."]
    return []


def stain_warnings(character: Character, gained: int) -> list[str]:
    """What gaining these Dark Side points would bring."""
    if not gained:
        return []
    now = character.one(GurpsSheet).dark_side_points
    warning = f"Dark Side points go from {now} to {now + gained}."
    owed = stats.points_owed(character, gained)
    if owed > stats.points_owed(character):
        warning += (
            f" That crosses a threshold: {counted(owed, 'point')} of disadvantages will be owed."
        )
    return [warning]


def forecast(parts: Sequence[Modifier], warnings: Sequence[str] = ()) -> Preview:
    rolls = odds.rolls(total(parts))
    return Preview(
        success=chance(rolls, lambda roll: roll.success),
        chances={
            "Critical success": chance(rolls, lambda roll: roll.critical_success),
            "Critical failure": chance(rolls, lambda roll: roll.critical_failure),
        },
        facts={"Roll at or under": total(parts)},
        working=parts,
        warnings=warnings,
    )


def tell_roll(
    play: Play,
    character: Character,
    doing: str,
    roll: Roll,
    parts: Sequence[Modifier],
    notes: Sequence[str] = (),
    *,
    verdict: Verdict | None,
) -> None:
    play.tell(
        f"{character} {doing}: {roll.total} against {roll.level}, {roll.verdict}.",
        character,
        tag="critical" if roll.critical else "",
        dice=play.dice.rolled[:3],
        working=parts,
        notes=notes,
        verdict=verdict,
    )


ROLL_OUTCOME = {"effective": int, "roll": int, "margin": int, "success": bool, "critical": bool}


def outcome_of(roll: Roll) -> Outcome:
    return {
        "effective": roll.level,
        "roll": roll.total,
        "margin": roll.margin,
        "success": roll.success,
        "critical": roll.critical,
    }
