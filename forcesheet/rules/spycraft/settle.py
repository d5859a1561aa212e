"""Closing a roll: its final degree, and all that follows from it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from math import inf

from forcesheet.rules.dice import Dice
from forcesheet.rules.effects import Effect, Ending
from forcesheet.rules.errors import BadInput, NotAllowed
from forcesheet.rules.modifiers import signed
from forcesheet.rules.spycraft.agent import Agent
from forcesheet.rules.spycraft.attempt import Situation
from forcesheet.rules.spycraft.check import (
    Check,
    Consequences,
    Ended,
    Figure,
    ForLeader,
    ForVictim,
    GmDice,
    Harm,
    Settling,
    Strike,
    Tag,
    Terms,
)
from forcesheet.rules.spycraft.checks.balance import DANGEROUS_DROP
from forcesheet.rules.spycraft.lasting import ADDING_UP, Kind, aimed_at, condition, identity
from forcesheet.rules.spycraft.plan import effects_on, unit_cost
from forcesheet.rules.spycraft.roll import Degree, Roll
from forcesheet.rules.spycraft.tables import title

MOST_GM_DICE = 4
# Keeps a standard NPC's upkeep over any stretch of time inside a column.
WORST_PENALTY = -9_999


@dataclass
class Settlement:
    """`ended` effects go before `begun` ones start. `dice_spent` are the character's own."""

    degree: Degree
    figures: dict[str, Figure]
    notes: list[str] = field(default_factory=list)
    ended: list[Effect] = field(default_factory=list)
    begun: list[Effect] = field(default_factory=list)
    for_leader: list[Effect] = field(default_factory=list)
    harms: list[Harm] = field(default_factory=list)
    dice_spent: int = 0
    gm_dice: int = 0
    for_victim: list[Effect] = field(default_factory=list)
    strike: Strike | None = None


def final_degree(roll: Roll, critical: int, action_dice: int) -> Degree:
    if not critical:
        return roll.degree
    if roll.degree == Degree.THREAT:
        if critical != 1:
            raise BadInput("A critical success takes exactly one action die.", field="critical")
        if action_dice < 1:
            raise NotAllowed("No action die is left to make this a critical success.")
        return Degree.CRITICAL_SUCCESS
    if roll.degree == Degree.ERROR:
        if critical > MOST_GM_DICE:
            raise BadInput("A critical failure takes 1 to 4 action dice.", field="critical")
        return Degree.CRITICAL_FAILURE
    raise NotAllowed("Only a threat or an error can become a critical.")


def settle(
    check: Check,
    situation: Situation,
    roll: Roll,
    dice: Dice,
    *,
    critical: int = 0,
    freeze: bool = False,
) -> Settlement:
    degree = final_degree(roll, critical, situation.agent.action_dice)
    if freeze and not can_freeze(situation, degree):
        raise NotAllowed("Only a first critical Balance failure above a drop of 10 ft. can freeze.")
    done = Settlement(degree, dict(check.figures))
    if roll.void:
        done.notes.append("A secret barred this attempt, so nothing comes of it.")
    if roll.void or roll.no_dc:
        return done

    terms = check.terms(situation)
    done.dice_spent = critical if degree.succeeded else 0
    done.gm_dice = 0 if degree.succeeded else -critical
    done.ended = _ended_by(check, situation.agent, terms.target, degree)
    settling = Settling(situation, roll, degree, dice, terms.target, critical, freeze)
    for consequence in _consequences(check, settling):
        match consequence:
            case str():
                done.notes.append(consequence)
            case dict():
                done.figures.update(consequence)
            case Effect():
                done.begun.append(_stamped(consequence, check, degree))
            case Harm():
                done.harms.append(consequence)
            case GmDice(change):
                done.gm_dice += change
            case ForLeader(effect):
                done.for_leader.append(effect)
            case ForVictim(effect):
                done.for_victim.append(effect)
            case Strike():
                done.strike = consequence
            case Ended(effect):
                done.ended.append(effect)
    _price_upkeep(done, check, situation, terms)
    return done


def can_freeze(situation: Situation, degree: Degree) -> bool:
    """Not on the second check, to hold on: whoever fails that one is already falling."""
    at_a_drop = situation.attempt.drop_feet >= DANGEROUS_DROP
    return (
        degree == Degree.CRITICAL_FAILURE and at_a_drop and not situation.agent.having(Kind.PERCH)
    )


def merged(standing: Iterable[Effect], new: Effect) -> tuple[list[Effect], Effect]:
    """The effects that a new one replaces, and the new one as it then stands.

    A secret effect never replaces one that is known, since that would show.
    """
    same = [old for old in standing if identity(old) == identity(new) and old.secret >= new.secret]
    if new.kind in ADDING_UP:
        amount = max(WORST_PENALTY, new.amount + sum(old.amount for old in same))
        new = replace(new, amount=amount, label=f"{new.label.rpartition(' ')[0]} {signed(amount)}")
    return same, new


def outlasted(standing: Iterable[Effect], new: Effect) -> bool:
    """A condition is not cut short by a briefer one of its kind."""
    return new.kind == Kind.CONDITION and any(
        identity(old) == identity(new) and (old.expires_at or inf) >= (new.expires_at or inf)
        for old in standing
    )


def _consequences(check: Check, settling: Settling) -> Consequences:
    yield from check.resolve(settling)
    yield from check.lasting.get(settling.degree, ())
    if settling.succeeded:
        return
    if Tag.FLAT_FOOTED in check.tags:
        yield condition("flat_footed")
    if check.retry_penalty:
        name = title(check.effects_key)
        on = f" on {settling.target}" if settling.target else ""
        yield Effect(
            Kind.RETRY,
            f"{name}{on}: error range +{check.retry_penalty}",
            f"{name} retry",
            amount=check.retry_penalty,
            target=settling.target,
            ends_with_scene=True,
            ends_on=Ending.SUCCESS,
        )


def _ended_by(check: Check, agent: Agent, target: str, degree: Degree) -> list[Effect]:
    endings = (Ending.USE, Ending.SUCCESS if degree.succeeded else Ending.FAILURE)
    return [
        effect
        for effect in agent.effects
        if effect.check_key == check.effects_key
        and effect.ends_on in endings
        and (check.ends_on_any_target or aimed_at(effect, target))
        and (Tag.COOPERATIVE in check.tags or effect.kind not in (Kind.HELP, Kind.RUINED))
    ]


def _stamped(effect: Effect, check: Check, degree: Degree) -> Effect:
    """Fill in which check an effect concerns and which outcome left it."""
    name = title(check.family) if check.family else check.name
    return replace(
        effect,
        source=effect.source or f"{name} {degree.words}",
        check_key=effect.check_key or check.effects_key,
    )


def _price_upkeep(done: Settlement, check: Check, situation: Situation, terms: Terms) -> None:
    """A cheaper cost applies from the next payment on, to a new power or one already running."""
    standing = effects_on(check, situation.agent, terms.target)
    cost_before, cost = unit_cost(check, standing), unit_cost(check, [*standing, *done.begun])
    for index, effect in enumerate(done.begun):
        if effect.kind == Kind.RUNNING:
            done.begun[index] = replace(
                effect,
                upkeep_cost=cost * terms.cost_times,
                upkeep_period=check.period,
                due_at=situation.now + check.period,
            )
            return
    if cost < cost_before:
        done.begun += [
            replace(effect, upkeep_cost=effect.upkeep_cost // cost_before * cost)
            for effect in standing
            if effect.kind == Kind.RUNNING
        ]
