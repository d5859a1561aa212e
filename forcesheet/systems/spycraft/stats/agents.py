"""Turns stored rows into the values that the rules take."""

from dataclasses import fields, replace

from forcesheet.campaigns.effects import effects_of
from forcesheet.campaigns.models import Campaign, Character
from forcesheet.rules.errors import BadInput, NotFound
from forcesheet.rules.names import key_form
from forcesheet.rules.spycraft.agent import Agent
from forcesheet.rules.spycraft.attack import attack_with
from forcesheet.rules.spycraft.attempt import Attempt, Situation
from forcesheet.rules.spycraft.check import Check
from forcesheet.rules.spycraft.checks.catalogue import CHECKS
from forcesheet.rules.spycraft.checks.custom import Definition
from forcesheet.rules.spycraft.checks.knowledge import SKILL, skill_check
from forcesheet.rules.spycraft.lasting import name_key
from forcesheet.rules.spycraft.odds import Goal, goal_of
from forcesheet.rules.spycraft.roll import Degree, Roll
from forcesheet.rules.spycraft.status import action_dice_left
from forcesheet.systems.spycraft.models import (
    KEY,
    Attitude,
    CustomCheck,
    Focus,
    OpenRoll,
    Skill,
    SpycraftSheet,
    SpycraftTable,
    Target,
    Weapon,
)
from forcesheet.systems.spycraft.models.campaign import exactly

_COLUMNS = [field.name for field in fields(Agent) if hasattr(SpycraftSheet, field.name)]
_HEALTH = ("vitality", "wounds", "subdual", "stress", "hours_rested")


def agent_of(character: Character) -> Agent:
    sheet = character.one(SpycraftSheet)
    values = {name: getattr(sheet, name) for name in _COLUMNS}
    values["height"] = exactly(sheet.height)
    return Agent(
        **values,
        name=character.name,
        focuses=frozenset(focus.key for focus in character.rows(Focus)),
        skills={skill.key: skill.ranks for skill in character.rows(Skill)},
        effects=tuple(effect.rule for effect in effects_of(character, KEY)),
    )


def keep_health(character: Character, agent: Agent) -> None:
    sheet = character.one(SpycraftSheet)
    sheet.assume({name: getattr(agent, name) for name in _HEALTH})
    sheet.save()


def spendable_dice(character: Character, is_gm: bool) -> int:
    """A player may spend every die that their sheet shows, or the refusal would tell a secret."""
    agent = agent_of(character)
    return action_dice_left(agent if is_gm else agent.as_known())


def open_roll_of(character: Character) -> OpenRoll | None:
    return next(iter(character.rows(OpenRoll)), None)


def checks_of(campaign: Campaign) -> dict[str, Check]:
    return CHECKS | {row.key: row.definition.check() for row in campaign.rows(CustomCheck)}


def find_check(campaign: Campaign, name: str, skill: str = "") -> Check:
    checks, key = checks_of(campaign), key_form(name)
    check = checks.get(key) or {key_form(one.name): one for one in checks.values()}.get(key)
    if check is None:
        raise BadInput(f"There is no check called “{name}”.", field="check")
    if check is SKILL and not skill:
        raise BadInput("Choose the skill to roll.", field="skill")
    return skill_check(skill) if check is SKILL else check


def find_weapon(character: Character, pk: int) -> Weapon:
    for weapon in character.rows(Weapon):
        if weapon.pk == pk:
            return weapon
    raise NotFound(f"{character} has no such weapon.", field="weapon")


def check_in(row: OpenRoll) -> Check:
    if row.weapon:
        return attack_with(row.weapon)
    if row.skill:
        return skill_check(row.skill)
    # The GM may have removed a check of their own while it was being rolled.
    found = checks_of(row.character.campaign).get(row.check_key)
    return found or Definition(row.check_key, row.name).check()


def goal_in(row: OpenRoll) -> Goal | None:
    return goal_of(check_in(row), situation_of(row.character, row.attempt))


def shortfall_in(row: OpenRoll, roll: Roll, degree: Degree) -> int:
    """The feet by which a jump that met its DC misses the distance needed."""
    shortfall = check_in(row).shortfall if row.across_feet and degree.succeeded else None
    return (
        shortfall(situation_of(row.character, row.attempt), roll.result, degree) if shortfall else 0
    )


def find_target(campaign: Campaign, name: str) -> Target | None:
    return next(
        (one for one in campaign.rows(Target) if name_key(one.name) == name_key(name)), None
    )


def find_attitude(character: Character, target: str) -> Attitude | None:
    rows = character.rows(Attitude)
    return next((row for row in rows if name_key(row.target) == name_key(target)), None)


def situation_of(character: Character, attempt: Attempt) -> Situation:
    campaign = character.campaign
    situation = Situation(
        agent_of(character), attempt, campaign.clock, jumps=campaign.one(SpycraftTable).jumps
    )
    if not attempt.target:
        return situation
    target, attitude = (
        find_target(campaign, attempt.target),
        find_attitude(character, attempt.target),
    )
    return replace(
        situation,
        disposition=attitude.disposition if attitude else "neutral",
        special_target=bool(target and target.special),
    )
