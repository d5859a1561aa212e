"""Knowledge checks, and a plain check of any other skill."""

from dataclasses import replace

from forcesheet.rules.effects import Effect
from forcesheet.rules.modifiers import Modifier
from forcesheet.rules.spycraft.agent import Agent
from forcesheet.rules.spycraft.attempt import Situation
from forcesheet.rules.spycraft.check import Check, Consequences, Ended, Settling, Terms, given_dc
from forcesheet.rules.spycraft.lasting import Kind, aimed_at
from forcesheet.rules.spycraft.tables import ACROBATICS, FORCE, SKILLS, title

#: The skills by which someone is traced or reached.
FINDING_SKILLS = (
    *("analysis", "drive", "investigation", "networking"),
    *("notice", "search", "streetwise", "survival"),
)


def leads(agent: Agent, target: str) -> list[Effect]:
    return [each for each in agent.having(Kind.FIND) if target and aimed_at(each, target)]


def plain_terms(situation: Situation) -> Terms:
    attempt = situation.attempt
    if attempt.skill and attempt.dc is None:
        return Terms(no_dc=True, target=attempt.target)
    return Terms(dc=(given_dc(attempt),), target=attempt.target)


def terms(situation: Situation) -> Terms:
    """After a secret Sense a search is secret too, or its total would give away what was found."""
    agent, target = situation.agent, situation.attempt.target
    found = leads(agent, target)
    sought = any(target and aimed_at(each, target) for each in agent.having(Kind.SOUGHT))
    return replace(
        plain_terms(situation),
        bonus=tuple(Modifier(each.source, each.amount) for each in found),
        secret=sought or any(each.secret for each in found),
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
    finds=True,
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
    summary="Roll any skill, against a DC or just for its result. The GM says what comes of it.",
    skill="",
    attribute="intelligence",
    time="As the GM says",
    retry="As the GM says",
    own_parameters=("skill", "attribute", "dc", "target"),
    terms=plain_terms,
)


def skill_check(skill: str) -> Check:
    check = replace(SKILL, name=title(skill), skill=skill, attribute=SKILLS[skill])
    if skill in FINDING_SKILLS:
        return replace(check, terms=terms, finds=True)
    return replace(check, resolve=_unfreeze) if skill == "resolve" else check
