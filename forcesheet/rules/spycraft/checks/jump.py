"""Jump, and the arithmetic that Force Jump shares with it."""

from forcesheet.rules.modifiers import Modifier
from forcesheet.rules.spycraft.agent import Agent
from forcesheet.rules.spycraft.attempt import JumpRow, Situation
from forcesheet.rules.spycraft.check import (
    Check,
    Consequences,
    Harm,
    Settling,
    Tag,
    Terms,
    applying,
)
from forcesheet.rules.spycraft.checks.falling import plain_fall
from forcesheet.rules.spycraft.roll import Degree
from forcesheet.rules.spycraft.tables import ACROBATICS

DC = 10
STANDARD_SPEED = 30
JUMPS = {
    "running": "Running jump",
    "standing": "Standing jump",
    "running_high": "Running high jump",
    "standing_high": "Standing high jump",
    "backward": "Backward jump",
}
RUNNING = ("running", "running_high")
HORIZONTAL = ("running", "standing", "backward")
RUN_UP = "A running jump needs a run-up of 20 ft."


def jump_terms(situation: Situation, row: JumpRow, bar: str = "") -> Terms:
    attempt = situation.attempt
    return Terms(
        dc=(Modifier("Base DC", DC),),
        bonus=applying((attempt.moving, "Between moving surfaces", -4)),
        error=applying((True, JUMPS[attempt.jump], row.error_increase)),
        bar=bar,
        notes=(RUN_UP,) if attempt.jump in RUNNING else (),
    )


def leap(roll: Settling, row: JumpRow) -> Consequences:
    if not roll.succeeded:
        yield {"cleared": False if roll.attempt.across_feet else None}
        yield from _stumble(roll)
        return
    distance, working = _distance(roll.agent, roll.result, roll.degree, row)
    kind, speed, needed = roll.attempt.jump, roll.agent.speed, roll.attempt.across_feet
    arc = distance // 3 if kind in HORIZONTAL else 0
    yield {"distance": distance, "arc": arc}
    yield f"{JUMPS[kind]} of {distance} ft. ({working})."
    if arc:
        yield f"The arc peaks at {arc} ft."
    if needed:
        verdict = "clears" if distance >= needed else f"is {needed - distance} ft. short of"
        yield {"cleared": distance >= needed}
        yield f"That {verdict} the {needed} ft. needed."
    if distance < needed and (depth := roll.attempt.gap_feet):
        yield f"The GM says whether you catch hold or fall the {depth} ft."
    if distance > speed:
        yield "The leap replaces this round's movement, and ends on the same Initiative Count."
    else:
        yield f"It counts as movement: {speed - distance} of {speed} ft. are left."
    if kind in RUNNING:
        yield RUN_UP


def shortfall(situation: Situation, result: int, degree: Degree, row: JumpRow) -> int:
    distance, _ = _distance(situation.agent, result, degree, row)
    return max(0, situation.attempt.across_feet - distance)


def _distance(agent: Agent, result: int, degree: Degree, row: JumpRow) -> tuple[int, str]:
    gained = (result - DC) // row.interval
    distance = unheld = row.minimum + gained
    steps = [f"{row.minimum} + {gained} for beating the DC by {result - DC}"]
    maximum = 0 if row.maximum is None else int(row.maximum * agent.height)
    if row.maximum is not None and unheld > maximum:
        distance = maximum
        steps.append(f"held to {maximum} by height")
    if degree != Degree.SUCCESS:
        distance += row.minimum
        steps.append(f"+{row.minimum} for the threat")
    if degree == Degree.CRITICAL_SUCCESS and max(maximum, unheld) > distance:
        distance = max(maximum, unheld)
        steps.append(f"raised to {distance} by the critical success")
    if agent.speed != STANDARD_SPEED:
        steps.append(f"× {agent.speed}/{STANDARD_SPEED} for Speed")
    return distance * agent.speed // STANDARD_SPEED, ", ".join(steps)


def _stumble(roll: Settling) -> Consequences:
    depth = roll.attempt.gap_feet
    if roll.degree != Degree.CRITICAL_FAILURE:
        yield "You skid to a halt at the gap's edge." if depth else "You land poorly and skid."
        yield Harm(subdual=1)
    elif depth:
        yield "You fall into the gap."
        yield from plain_fall(roll, depth)
    else:
        yield "You land badly, for 1d4+1 subdual damage."
        yield Harm(subdual=roll.dice.roll(4) + 1)


JUMP = Check(
    key="jump",
    name="Jump",
    summary="Leap a distance that grows with your result, up to a limit set by your height.",
    skill=ACROBATICS,
    attribute="strength",
    time="Half action",
    tags=(Tag.ARMOR, Tag.FLAT_FOOTED, Tag.VISION),
    synergy=("athletics", "sneak", "survival"),
    takes=(10,),
    retry="With the GM's permission",
    graded=True,
    own_parameters=("jump", "moving", "across_feet", "gap_feet"),
    figures={"distance": 0, "arc": 0, "damage": 0, "cleared": None},
    terms=lambda situation: jump_terms(situation, situation.jumps[situation.attempt.jump]),
    resolve=lambda roll: leap(roll, roll.situation.jumps[roll.attempt.jump]),
    shortfall=lambda situation, result, degree: shortfall(
        situation, result, degree, situation.jumps[situation.attempt.jump]
    ),
)
