"""Rolls and effects in words."""

from forcesheet.rules.effects import Effect
from forcesheet.rules.modifiers import Modifier, figure, total
from forcesheet.rules.spycraft.check import Strike
from forcesheet.rules.spycraft.lasting import Kind
from forcesheet.rules.spycraft.plan import Plan
from forcesheet.rules.spycraft.roll import Degree, Roll
from forcesheet.rules.spycraft.tables import MINUTE, ROUND

_PERIODS = {ROUND: "a round", MINUTE: "a minute"}
_OF_ATTACKS = {
    Degree.CRITICAL_SUCCESS: "a critical hit",
    Degree.THREAT: "a hit and a threat",
    Degree.SUCCESS: "a hit",
    Degree.FAILURE: "a miss",
    Degree.ERROR: "a miss and an error",
    Degree.CRITICAL_FAILURE: "a critical miss",
}


def price(cost: int, period: int = 0) -> str:
    return f"{cost} vitality {_PERIODS.get(period, '')}".strip() if cost else "Free"


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def ranges(planned: Plan) -> str:
    cap = "No cap" if planned.cap is None else f"Cap {planned.cap}"
    threat, error = span(planned.threat_range, 20), span(1, planned.error_range)
    return f"{cap}, threat {threat}, error {error}."


def a_degree(degree: Degree) -> str:
    return "an error" if degree == Degree.ERROR else f"a {degree.words}"


def verdict(roll: Roll, degree: Degree, feet_short: int = 0) -> str:
    if roll.no_dc:
        return f"{figure(roll.result)}{', a Triumph' if roll.triumph else ''}"
    against = "DC" if roll.opposing_bonus is None else "the opposing"
    words = a_degree(degree)
    if feet_short:
        words = f"{'' if degree == Degree.SUCCESS else f'{words} '}but {feet_short} ft. short"
    if roll.opposing_bonus is not None and roll.result == roll.dc:
        words += " on the bonus" if roll.won_roll_off is None else " on the roll-off"
    triumph = " and a Triumph" if roll.triumph and degree.succeeded else ""
    return f"{figure(roll.result)} against {against} {figure(roll.dc)}, {words}{triumph}"


def attack_verdict(roll: Roll, degree: Degree) -> str:
    return f"{figure(roll.result)} against Defense {figure(roll.dc)}, {_OF_ATTACKS[degree]}"


def hit_summary(hit: Strike) -> str:
    piercing = f", armor piercing {hit.armor_piercing}" if hit.armor_piercing else ""
    return f"{hit.damage} damage{piercing}{', critical' if hit.critical else ''}"


def working(roll: Roll, bonus_parts: tuple[Modifier, ...] = ()) -> list[Modifier]:
    """Parts that add up to the result."""
    die = Modifier(f"Taking {roll.natural}" if roll.taken else "d20", roll.natural)
    parts = [die, *(bonus_parts or [Modifier("Bonus", roll.bonus)])]
    if over := roll.result - total(parts) - roll.boost:
        parts.append(Modifier("Held to the cap", over))
    return [*parts, Modifier("Action dice", roll.boost)] if roll.boost else parts


def lasts(effect: Effect, now: int) -> str:
    """How long an effect lasts, with what it costs."""
    timed = effect.ends_with_scene or effect.ends_with_session or effect.ends_with_mission
    if effect.upkeep_cost:
        return f"{price(effect.upkeep_cost, effect.upkeep_period)}, {effect.lasts(now)}"
    if timed or effect.expires_at is not None:
        return effect.lasts(now)
    if effect.kind == Kind.DIE_SPENT:
        return "until action dice are renewed"
    return "until cleared" if effect.kind == Kind.CONDITION else "for good"


def described(effect: Effect, now: int) -> str:
    return f"{effect.label} ({lasts(effect, now)})."
