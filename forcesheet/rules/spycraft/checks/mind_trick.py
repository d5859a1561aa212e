"""Mind Trick: improving a standard character's disposition for a while."""

from dataclasses import replace
from typing import NamedTuple

from forcesheet.rules.effects import Effect
from forcesheet.rules.spycraft.agent import Agent
from forcesheet.rules.spycraft.attempt import Situation
from forcesheet.rules.spycraft.check import (
    Check,
    Consequences,
    ForVictim,
    Settling,
    Tag,
    Terms,
    named_target,
    resisting_bonus,
)
from forcesheet.rules.spycraft.lasting import Kind, aimed_at, boon, distinct, setback
from forcesheet.rules.spycraft.roll import Degree
from forcesheet.rules.spycraft.tables import CQB_FEET, DISPOSITIONS, FORCE, MINUTE, row_for


class Sway(NamedTuple):
    disposition: str
    fondness_bonus: int
    fondness_threat: int


TABLE = (
    (1, Sway("neutral", 0, 0)),
    (11, Sway("intrigued", 1, 0)),
    (21, Sway("friendly", 2, 1)),
    (31, Sway("supportive", 4, 2)),
    (41, Sway("helpful", 6, 3)),
)
_grade = DISPOSITIONS.index


def settled_disposition(agent: Agent, target: str, first: str, lost: int = 0) -> str:
    """The disposition that a target returns to when no trick is running."""
    changes = [each.amount for each in distinct(agent.having(Kind.GRADE)) if aimed_at(each, target)]
    return DISPOSITIONS[max(0, _grade(first) + sum(changes) - lost)]


def current_disposition(agent: Agent, target: str, first: str, lost: int = 0) -> str:
    tricks = [each.value for each in agent.having(Kind.DISPOSITION) if aimed_at(each, target)]
    return max([settled_disposition(agent, target, first, lost), *tricks], key=_grade)


def terms(situation: Situation) -> Terms:
    target = named_target(situation.attempt)
    special = f"{target} is a special character; Mind Trick works only on standard ones."
    return Terms(
        opposing_bonus=resisting_bonus(situation.attempt),
        target=target,
        bar=special if situation.special_target else "",
        notes=(f"The target must be a standard character within {CQB_FEET} ft.",),
    )


def resolve(roll: Settling) -> Consequences:
    yield from _sway(roll) if roll.succeeded else _resisted(roll)
    yield "Mind Trick works only on standard characters."


def _sway(roll: Settling) -> Consequences:
    target, first = roll.target, roll.situation.disposition
    current = current_disposition(roll.agent, target, first)
    sway = row_for(TABLE, roll.result - roll.roll.dc)
    for_scene = roll.degree == Degree.CRITICAL_SUCCESS
    lasting = Effect(
        Kind.DISPOSITION,
        f"{target} is {sway.disposition}",
        value=sway.disposition,
        target=target,
        expires_at=None if for_scene else roll.after(MINUTE),
        ends_with_scene=True,
    )
    yield {"disposition": max(current, sway.disposition, key=_grade)}
    if _grade(sway.disposition) < _grade(current):
        yield {"fondness_bonus": sway.fondness_bonus, "fondness_threat": sway.fondness_threat}
        yield f"{target} is already {current}, which is better than {sway.disposition}."
        if sway.fondness_bonus:
            wider = f", threat range +{sway.fondness_threat}" if sway.fondness_threat else ""
            label = f"Fondness checks on {target}: +{sway.fondness_bonus}{wider}"
            yield replace(lasting, kind=Kind.FONDNESS, label=label, amount=sway.fondness_bonus)
    elif sway.disposition == settled_disposition(roll.agent, target, first):
        yield f"{target} is already {current}, so nothing changes."
    else:
        yield lasting
        name = roll.agent.name
        label = f"{sway.disposition.capitalize()} toward {name}"
        yield ForVictim(
            replace(lasting, kind=Kind.SWAYED, label=label, source="Mind Trick", target=name)
        )


def _resisted(roll: Settling) -> Consequences:
    target, lost = roll.target, int(roll.degree == Degree.CRITICAL_FAILURE)
    yield {"disposition": current_disposition(roll.agent, target, roll.situation.disposition, lost)}
    yield f"{target} resists, and the vitality is lost."
    yield Effect(
        Kind.BAN,
        f"No Mind Trick on {target}",
        target=target,
        ends_with_scene=roll.degree == Degree.FAILURE,
        ends_with_mission=roll.degree == Degree.ERROR,
    )
    if lost:
        label = f"{target}'s disposition is permanently 1 grade worse"
        yield Effect(Kind.GRADE, label, amount=-1, target=target)


MIND_TRICK = Check(
    key="mind_trick",
    name="Mind Trick",
    summary="Make someone better disposed toward you for a minute. Opposed by Will or the Force.",
    skill=FORCE,
    focus="mind_trick",
    attribute="charisma",
    time="Full action",
    tags=(Tag.SECRET, Tag.HEARING, Tag.LANGUAGE, Tag.VISION),
    cost=4,
    error_range=2,
    synergy=("bluff", "impress"),
    graded=True,
    own_parameters=("target", "opposing_bonus", "opposing_ranks"),
    figures={"disposition": None, "fondness_bonus": 0, "fondness_threat": 0},
    terms=terms,
    resolve=resolve,
    lasting={Degree.THREAT: (boon("Mind Trick"),), Degree.ERROR: (setback("Mind Trick"),)},
)
