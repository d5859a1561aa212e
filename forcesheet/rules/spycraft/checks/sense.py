"""Sense: the balance of a place, the future, and where a Force-user is."""

from dataclasses import replace
from typing import NamedTuple

from forcesheet.rules.effects import Effect
from forcesheet.rules.modifiers import Modifier, signed
from forcesheet.rules.spycraft.attempt import Situation
from forcesheet.rules.spycraft.check import (
    Check,
    Consequences,
    GmDice,
    Settling,
    Tag,
    Terms,
    applying,
)
from forcesheet.rules.spycraft.lasting import Kind, boon, setback
from forcesheet.rules.spycraft.roll import Degree
from forcesheet.rules.spycraft.tables import FORCE, TRIUMPH


class Task(NamedTuple):
    name: str
    time: str
    dc: int
    error_increase: int


class Range(NamedTuple):
    name: str
    reach: str
    modifier: int
    error_increase: int


TASKS = {
    "balance": Task("Detect balance", "1 round", 20, 0),
    "scry": Task("Scry the future", "10 minutes", 50, 2),
    "locate": Task("Locate a Force-user", "1 minute", 50, 1),
}
RANGES = {
    "nearby": Range("Nearby", "a mile, or this session", 5, -1),
    "close": Range("Close", "10 miles, or this mission", 0, 0),
    "distant": Range("Distant", "100 miles, or this year", -5, 1),
    "far": Range("Far away", "this system or decade", -10, 3),
    "far_far": Range("Far, far away", "this galaxy or era", 0, 5),
}

_BALANCE = {
    Degree.CRITICAL_SUCCESS: "You are fully connected to the flow of the Force here.",
    Degree.THREAT: "You learn the area's exact Force Balance rating.",
    Degree.SUCCESS: "You get a general feeling of the Dark and Light sides here.",
    Degree.ERROR: "You misread the flow of the Force here, and the GM gains 1 action die.",
    Degree.CRITICAL_FAILURE: "You are cut off from the flow of the Force here.",
}
# What is seen, and the number of hints: true ones, or misleading ones if negative.
_SCRY = {
    Degree.CRITICAL_SUCCESS: ("You see 2 specific things: the GM gives 2 hints", 2),
    Degree.THREAT: ("You see 1 thing clearly: the GM gives 1 hint", 1),
    Degree.SUCCESS: ("You catch hazy glimpses of the future", 0),
    Degree.ERROR: ("You see something confusing: the GM gives 1 misleading hint", -1),
    Degree.CRITICAL_FAILURE: ("You see 2 false things: the GM gives 2 misleading hints", -2),
}
# What is learned, and the modifier on checks to find the target.
_LOCATE = {
    Degree.CRITICAL_SUCCESS: ("You place {} within a city block.", 4),
    Degree.THREAT: ("You place {} within a mile.", 2),
    Degree.SUCCESS: ("You place {} within an area the size of a city.", 0),
    Degree.ERROR: ("You misjudge where {} is.", -2),
    Degree.CRITICAL_FAILURE: ("You are wildly wrong about where {} is.", -4),
}


def terms(situation: Situation) -> Terms:
    attempt = situation.attempt
    task, distance = TASKS[attempt.task], RANGES[attempt.range]
    far_far = attempt.range == "far_far"
    return Terms(
        dc=(Modifier(task.name, task.dc),),
        bonus=applying(
            (True, "Level of a Force Sensitive target", attempt.target_level),
            (attempt.force_balance >= 1, "Target's Force Balance", attempt.force_balance),
            (True, distance.name, distance.modifier),
        ),
        error=applying(
            (True, task.name, task.error_increase), (True, distance.name, distance.error_increase)
        ),
        target=attempt.target,
        time=task.time,
        traces=(_sought(attempt.target),) if attempt.task == "locate" else (),
        needs_triumph=far_far,
        notes=(f"Only a Triumph, {TRIUMPH} or more, reaches this far.",) if far_far else (),
    )


def _sought(target: str) -> Effect:
    label = f"Checks to find {target or 'the target'} are secret"
    return Effect(Kind.SOUGHT, label, "Sense", target=target, ends_with_scene=True)


def resolve(roll: Settling) -> Consequences:
    if roll.degree == Degree.FAILURE:
        yield "You sense nothing."
    else:
        yield from {"balance": _detect, "scry": _scry, "locate": _locate}[roll.attempt.task](roll)


def _detect(roll: Settling) -> Consequences:
    yield _BALANCE[roll.degree]
    if roll.degree == Degree.THREAT and roll.attempt.force_balance:
        yield f"It is {roll.attempt.force_balance}."
    if roll.degree == Degree.CRITICAL_SUCCESS:
        yield replace(boon("Every Force check"), check_key=FORCE)
    elif roll.degree == Degree.CRITICAL_FAILURE:
        yield replace(setback("Every Force check"), check_key=FORCE)
    elif roll.degree == Degree.ERROR:
        yield GmDice(1)


def _scry(roll: Settling) -> Consequences:
    seen, hints = _SCRY[roll.degree]
    yield {"hints": max(0, hints), "misleading_hints": max(0, -hints)}
    yield f"{seen}, and gains no action die for it." if hints else f"{seen}."


def _locate(roll: Settling) -> Consequences:
    learned, modifier = _LOCATE[roll.degree]
    target = roll.target or "the target"
    yield learned.format(target)
    yield {"find_modifier": modifier}
    if modifier:
        label = f"{signed(modifier)} on knowledge and navigation checks to find {target}"
        yield Effect(Kind.FIND, label, amount=modifier, target=roll.target, ends_with_scene=True)


SENSE = Check(
    key="sense",
    name="Sense",
    summary="Feel the balance of a place, glimpse the future or find a Force-user. Once a scene.",
    skill=FORCE,
    focus="sense",
    attribute="wisdom",
    time="Varies",
    tags=(Tag.SECRET, Tag.CONCENTRATION, Tag.CROSS_CHECK),
    synergy=("resolve", "sense_motive"),
    once_per_scene=True,
    own_parameters=("task", "range", "target", "target_level", "force_balance"),
    figures={"hints": 0, "misleading_hints": 0, "find_modifier": 0},
    terms=terms,
    resolve=resolve,
)
