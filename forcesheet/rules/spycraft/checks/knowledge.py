"""Knowledge checks, and a plain check of any other skill."""

from dataclasses import replace

from forcesheet.rules.modifiers import Modifier
from forcesheet.rules.spycraft.attempt import Situation
from forcesheet.rules.spycraft.check import Check, Consequences, Ended, Settling, Terms, given_dc
from forcesheet.rules.spycraft.lasting import Kind, aimed_at
from forcesheet.rules.spycraft.tables import ACROBATICS, FORCE, SKILLS, title


def terms(situation: Situation) -> Terms:
    """A search for someone is secret, or its total would give away what Sense found."""
    target = situation.attempt.target
    leads = [each for each in situation.agent.having(Kind.FIND) if aimed_at(each, target)]
    return Terms(
        dc=(given_dc(situation.attempt),),
        bonus=tuple(Modifier(each.source, each.amount) for each in leads if target),
        target=target,
        secret=bool(target),
    )


def recall(roll: Settling) -> Consequences:
    yield "The GM tells you what you know." if roll.succeeded else "Nothing comes to mind."


def _unfreeze(roll: Settling) -> Consequences:
    if roll.succeeded and not roll.target:
        conditions = roll.agent.having(Kind.CONDITION)
        yield from (Ended(effect) for effect in conditions if effect.value == "frozen")


FORCE_KNOWLEDGE = Check(
    key="force_knowledge",
    name="Force Knowledge",
    summary="Recall famous Force-users, teachings on the two sides, or great disturbances.",
    skill=FORCE,
    attribute="intelligence",
    time="Free action",
    own_parameters=("dc", "target"),
    terms=terms,
    resolve=recall,
)

ACROBATICS_KNOWLEDGE = replace(
    FORCE_KNOWLEDGE,
    key="acrobatics_knowledge",
    name="Acrobatics Knowledge",
    summary="Know personal vehicles, safe paths on bad ground, parachutes or martial arts styles.",
    skill=ACROBATICS,
)

SKILL = Check(
    key="skill",
    name="Skill Check",
    summary="Roll any skill against a DC. The GM says what comes of it.",
    skill="",
    attribute="intelligence",
    time="As the GM says",
    retry="As the GM says",
    own_parameters=("skill", "attribute", "dc", "target"),
    terms=terms,
)


def skill_check(skill: str) -> Check:
    check = replace(SKILL, name=title(skill), skill=skill, attribute=SKILLS[skill])
    return replace(check, resolve=_unfreeze) if skill == "resolve" else check
