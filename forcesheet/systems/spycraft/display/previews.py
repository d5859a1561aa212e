"""What a check would cost and how it may turn out, from what the viewer knows."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import groupby
from typing import Any

from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.registry import Preview
from forcesheet.encounters.targets import preview_target
from forcesheet.rules.effects import duration
from forcesheet.rules.modifiers import Modifier, signed
from forcesheet.rules.spycraft.agent import Agent
from forcesheet.rules.spycraft.attack import ATTACK
from forcesheet.rules.spycraft.check import Tag
from forcesheet.rules.spycraft.odds import boost_odds, check_odds, goal_of, would_last
from forcesheet.rules.spycraft.payment import damage_save_cost
from forcesheet.rules.spycraft.plan import Plan, plan, require_allowed
from forcesheet.rules.spycraft.status import conditions
from forcesheet.rules.spycraft.tables import CONDITIONS, action_dice
from forcesheet.systems.spycraft.attempts import Request, is_blind, read_request
from forcesheet.systems.spycraft.display import words
from forcesheet.systems.spycraft.rolling import require_open_roll
from forcesheet.systems.spycraft.settling import dice_needed, require_right_to_settle
from forcesheet.systems.spycraft.stats.agents import agent_of, goal_in, spendable_dice

_HINDERING = ("stunned", "immobilized", "frozen", "unconscious", "dying")
_ROUND_DEFENSES = (10, 15, 20, 25)
_SENSES = {"blinded": (Tag.VISION, "sight"), "deafened": (Tag.HEARING, "hearing")}


def preview_check(viewer: Member, character: Character, form: Any) -> Preview:
    request = read_request(character, form, viewer.is_gm, partial(preview_target, viewer))
    return preview_request(character, request)


def preview_request(character: Character, request: Request) -> Preview:
    campaign, situation = character.campaign, request.situation(character)
    if request.hidden_target:
        situation = replace(situation, victim=None, special_target=False)
    planned, agent = plan(request.check, situation), situation.agent
    require_allowed(planned, agent)
    odds = check_odds(planned)
    chances: dict[str, Fraction] = {"Threat": odds.threat, "Error": odds.error}
    success: Fraction | None = odds.success
    if goal := goal_of(request.check, situation):
        chances = {"Meets the DC": odds.success} | chances
        success = check_odds(planned, goal).success
    notes = [
        *_breakdown("DC", planned.dc_parts),
        *_breakdown("Cap", planned.cap_parts if planned.cap is not None else ()),
        *_breakdown("Error range", planned.error_parts),
        *planned.notes,
        *([] if request.weapon else [f"Retry: {request.check.retry}."]),
    ]
    facts = _facts(planned, agent, campaign.clock) | {"Time": request.time(planned.time)}
    if planned.terms.no_dc:
        success, chances, facts["DC"] = None, {}, "None"
    elif request.hidden_target:
        success, chances, facts["DC"] = None, {}, "Unknown"
        notes.insert(0, f"Only the GM knows the odds against {request.attempt.target}.")
        if planned.dc is not None:
            notes.insert(0, _against_any_defense(planned))
    warnings = _warnings(planned, agent)
    if request.victim and "damage_dice" in request.check.parameters:
        warnings += [] if request.attempt.damage_dice else ["Without damage dice, no hit lands."]
    if is_blind(campaign, request, planned.secret):
        notes.insert(0, "This check is secret: only the GM sees how it goes.")
    return Preview(
        success=success,
        chances=chances,
        facts=facts,
        working=planned.bonus_parts,
        notes=notes,
        warnings=warnings,
    )


def preview_boost(viewer: Member, character: Character, form: Any) -> Preview:
    row = require_open_roll(character)
    roll, sides = row.known_roll, action_dice(agent_of(character).level)[1]
    facts: dict[str, str | int] = {
        "Die": f"d{sides}",
        "Left": spendable_dice(character, viewer.is_gm),
    }
    if roll is None:
        return Preview(facts=facts, notes=["You add it blind: only the GM sees the result."])
    return Preview(None if roll.no_dc else boost_odds(roll, sides, goal_in(row)), facts=facts)


def preview_settle(viewer: Member, character: Character, form: Any) -> Preview:
    row = require_open_roll(character)
    require_right_to_settle(row, viewer.is_gm, form.freeze)
    needed = dice_needed(row, roll, form.critical, form.freeze) if (roll := row.known_roll) else []
    handfuls = [f"{len(list(same))}{die}" for die, same in groupby(needed)]
    return Preview(facts={"Dice still to roll": ", then ".join(handfuls) or "None"})


def cost_of(planned: Plan, agent: Agent) -> str:
    if agent.standard_npc and planned.cost:
        return damage_save_cost(planned.cost).label
    return words.price(planned.cost, planned.check.period)


def _facts(planned: Plan, agent: Agent, now: int) -> dict[str, str | int]:
    opposing = planned.terms.opposing_bonus or 0
    facts: dict[str, str | int] = {
        "Cost": cost_of(planned, agent),
        "Bonus": signed(planned.bonus),
        "DC": f"d20 {signed(opposing)}" if planned.dc is None else planned.dc,
        "Cap": "None" if planned.cap is None else planned.cap,
        "Threat range": words.span(planned.threat_range, 20),
        "Error range": words.span(1, planned.error_range),
    }
    if seconds := would_last(planned, agent, now):
        facts["Vitality lasts"] = duration(seconds)
    return facts


def _against_any_defense(planned: Plan) -> str:
    chances = {
        defense: check_odds(replace(planned, dc_parts=(Modifier("Defense", defense),))).success
        for defense in _ROUND_DEFENSES
    }
    listed = ", ".join(f"{chance * 100}% against {defense}" for defense, chance in chances.items())
    return f"To hit, by Defense: {listed}."


def _breakdown(name: str, parts: tuple[Modifier, ...]) -> list[str]:
    if len(parts) < 2:
        return []
    first, *rest = parts
    changes = ", ".join(f"{signed(part.amount)} ({part.label})" for part in rest)
    return [f"{name}: {first.amount} ({first.label}), {changes}."]


def _warnings(planned: Plan, agent: Agent) -> list[str]:
    warnings = [planned.doom] if planned.doom else []
    if planned.cost and planned.cost == agent.vitality and not agent.standard_npc:
        warnings.append(f"This takes the last of {agent.name}’s vitality, and fatigues them.")
    warnings += [
        f"{agent.name} is {lost}, and this check needs {sense}: enter the penalty as a modifier."
        for lost, (tag, sense) in _SENSES.items()
        if lost in conditions(agent) and tag in planned.check.tags
    ]
    hindered = [CONDITIONS[key].lower() for key in conditions(agent) if key in _HINDERING]
    if planned.check.skill == ATTACK and "disarmed" in conditions(agent):
        hindered.append("disarmed")
    return [*warnings, *(f"{agent.name} is {condition}." for condition in hindered)]
