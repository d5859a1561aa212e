"""Exact odds of a check before action dice, and how long running powers can be paid for."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

from forcesheet.rules.effects import Effect, Upkeep, charge_upkeep
from forcesheet.rules.odds import distribution
from forcesheet.rules.spycraft.agent import Agent
from forcesheet.rules.spycraft.attempt import Situation
from forcesheet.rules.spycraft.check import Check
from forcesheet.rules.spycraft.lasting import Kind
from forcesheet.rules.spycraft.plan import Plan, roll_check
from forcesheet.rules.spycraft.roll import Degree, Roll

#: Whether a roll that meets its DC also does what was wanted of it.
Goal = Callable[[Roll], bool]
# A goal that this much does not reach is out of reach: the odds are below 1 in 10^100.
_FARTHEST_BOOST = 1_000


@dataclass(frozen=True)
class Odds:
    """`success` includes threats."""

    success: Fraction
    threat: Fraction
    error: Fraction


def goal_of(check: Check, situation: Situation) -> Goal | None:
    """A jump can meet its DC and still be too short."""
    shortfall = check.shortfall
    if shortfall is None or not situation.attempt.across_feet:
        return None
    return lambda roll: not shortfall(situation, roll.result, roll.degree)


def _achieves(roll: Roll, goal: Goal | None) -> bool:
    return roll.degree.succeeded and (goal is None or goal(roll))


def check_odds(planned: Plan, goal: Goal | None = None) -> Odds:
    success = Fraction(0)
    degrees: defaultdict[Degree, Fraction] = defaultdict(Fraction)
    for roll, odds in distribution(lambda dice: roll_check(planned, dice)).items():
        # A roll-off repeats until someone wins, and favours neither side.
        for won in (True, False):
            decided = replace(roll, won_roll_off=won)
            degrees[decided.degree] += odds / 2
            success += _achieves(decided, goal) * odds / 2
    return Odds(success, degrees[Degree.THREAT], degrees[Degree.ERROR])


def boost_odds(roll: Roll, sides: int, goal: Goal | None = None) -> Fraction:
    """The chance that the roll succeeds after one more action die."""

    def succeeds(more: int) -> Fraction:
        roll_offs = (True, False) if roll.won_roll_off is None else (roll.won_roll_off,) * 2
        after = [replace(roll, boost=roll.boost + more, won_roll_off=won) for won in roll_offs]
        return Fraction(sum(_achieves(each, goal) for each in after), 2)

    if roll.doomed or roll.void or (goal and not succeeds(_FARTHEST_BOOST)):
        return Fraction(0)
    # `exploding` is the chance of an unbroken run of top faces that adds up to `so_far`.
    odds, exploding, so_far = Fraction(0), Fraction(1), 0
    while succeeds(so_far + 1) < 1:
        odds += exploding * sum(succeeds(so_far + face) for face in range(1, sides)) / sides
        exploding, so_far = exploding / sides, so_far + sides
    return odds + exploding


def upkeep_of(effect: Effect, now: int) -> Upkeep:
    """Payments missed while a character was out of play are not owed."""
    return Upkeep(effect.upkeep_cost, effect.upkeep_period, max(now, effect.due_at or 0))


def staying_power(agent: Agent, now: int) -> dict[str, int]:
    """Seconds until each running power lapses, if nothing else takes or restores vitality."""
    running = [effect for effect in agent.having(Kind.RUNNING) if effect.upkeep_cost]
    if agent.standard_npc or not running:
        return {}
    upkeeps = [upkeep_of(effect, now) for effect in running]
    # Every payment takes at least a point, so by this time each power has missed one.
    horizon = max(upkeep.due_at + upkeep.period * agent.vitality for upkeep in upkeeps)
    bills = charge_upkeep(upkeeps, agent.vitality, horizon)
    return {each.check_key: bill.next_due - now for each, bill in zip(running, bills, strict=True)}


def would_last(planned: Plan, agent: Agent, now: int) -> int | None:
    """Seconds for which a success could be kept up, beside the powers already running."""
    key, period = planned.check.effects_key, planned.check.period
    if not period:
        return None
    others = [effect for effect in agent.having(Kind.RUNNING) if effect.check_key != key]
    new = Effect(
        Kind.RUNNING,
        planned.check.name,
        check_key=key,
        upkeep_cost=planned.cost,
        upkeep_period=period,
        due_at=now + period,
    )
    paid = replace(agent, vitality=max(0, agent.vitality - planned.cost), effects=(*others, new))
    return staying_power(paid, now).get(key)
