"""Skydiving: landing in one piece, and near the mark."""

from dataclasses import replace
from fractions import Fraction

from forcesheet.rules.errors import BadInput
from forcesheet.rules.spycraft.attempt import Attempt, Situation
from forcesheet.rules.spycraft.check import (
    Check,
    Consequences,
    Harm,
    Settling,
    Tag,
    Terms,
    applying,
    given_dc,
)
from forcesheet.rules.spycraft.checks.falling import FEET_PER_STRESS, fall_dice
from forcesheet.rules.spycraft.lasting import condition
from forcesheet.rules.spycraft.notation import Handful, read_handful
from forcesheet.rules.spycraft.roll import Degree
from forcesheet.rules.spycraft.tables import ACROBATICS, DIRECTIONS

DIVES = {
    "standard": "Standard dive: high, slow and easy to spot",
    "halo": "HA/LO dive: higher, opening at the last moment",
    "base": "Base dive: low, fast and stealthy",
}
DEVIATION = {
    Degree.THREAT: (Fraction(1, 2), "halved"),
    Degree.ERROR: (Fraction(2), "doubled"),
    Degree.CRITICAL_FAILURE: (Fraction(3), "tripled"),
}
FEET_PER_STRESS_ON_SUCCESS = 1000


def _deviation_dice(attempt: Attempt) -> Handful | None:
    if not attempt.deviation_dice:
        if attempt.dice_bought:
            raise BadInput("Give the deviation dice to buy any off.", field="deviation_dice")
        return None
    handful = read_handful(attempt.deviation_dice, "deviation_dice")
    if attempt.dice_bought >= handful.count:
        raise BadInput("At least one deviation die must remain.", field="dice_bought")
    return replace(handful, count=handful.count - attempt.dice_bought)


def _spotting(attempt: Attempt) -> str:
    dc = "the dive's DC" if attempt.spot_dc is None else f"DC {attempt.spot_dc}"
    return (
        f"{DIVES[attempt.dive]}. While the parachute is open, anyone below with line of sight "
        f"may spot you with Notice or Search at {dc}."
    )


def terms(situation: Situation) -> Terms:
    attempt = situation.attempt
    _deviation_dice(attempt)
    return Terms(
        dc=(
            given_dc(attempt, "Base landing DC"),
            *applying(
                (True, "Deviation dice bought off", 5 * attempt.dice_bought),
                (bool(attempt.direction), "Choosing the direction", 10),
            ),
        ),
        error=applying((True, "The dive", attempt.error_increase)),
        doom="" if attempt.has_parachute else "Without a parachute, the check fails.",
        notes=(_spotting(attempt),),
    )


def resolve(roll: Settling) -> Consequences:
    feet = roll.attempt.feet or 0
    if roll.degree == Degree.CRITICAL_SUCCESS:
        yield {"deviation": 0}
        yield "You land unhurt, exactly in the landing zone."
    elif roll.succeeded:
        yield "You land well, for 1d6 subdual damage and 1 stress for each 1,000 ft."
        yield Harm(subdual=roll.dice.roll(6), stress=feet // FEET_PER_STRESS_ON_SUCCESS)
        yield from _deviate(roll)
    else:
        yield from _crash(roll, feet)
        yield from _deviate(roll)
    if roll.attempt.has_parachute:
        yield _spotting(roll.attempt)


def _crash(roll: Settling, feet: int) -> Consequences:
    steps = max(1, -((roll.result - roll.roll.dc) // 5))
    count = steps * (2 if roll.degree == Degree.CRITICAL_FAILURE else 1)
    if not roll.attempt.has_parachute:
        count = max(count, fall_dice(feet))
    damage = sum(roll.dice.roll_many(count, 6))
    yield {"damage": damage}
    yield f"You land badly, for {count}d6 damage and 1 stress for each 100 ft."
    yield Harm(lethal=damage, stress=feet // FEET_PER_STRESS)
    if roll.degree != Degree.FAILURE:
        yield condition("sprawled")


def _deviate(roll: Settling) -> Consequences:
    factor, change = DEVIATION.get(roll.degree, (Fraction(1), ""))
    handful = _deviation_dice(roll.attempt)
    if handful is None:
        yield f"Your deviation from the landing zone is {change or 'as the dive sets it'}."
        return
    rolled = handful.roll(roll.dice)
    direction = roll.attempt.direction or DIRECTIONS[roll.dice.roll(8) - 1]
    distance = int(rolled * factor)
    yield {"deviation": distance, "direction": direction}
    working = f"{handful}: {rolled}, {change}" if change else handful
    yield f"You come down {distance} ft. from the landing zone ({working}): {direction}."


SKYDIVING = Check(
    key="skydiving",
    name="Skydiving",
    summary="Land a parachute dive. Raise the DC to drift less, or to choose which way.",
    skill=ACROBATICS,
    attribute="dexterity",
    time="Set by the dive",
    tags=(Tag.ARMOR, Tag.FLAT_FOOTED, Tag.HANDS_ON, Tag.VISION),
    error_range=3,
    synergy=("athletics", "resolve", "survival"),
    own_parameters=(
        *("dive", "dc", "error_increase", "feet", "deviation_dice"),
        *("dice_bought", "direction", "spot_dc", "has_parachute"),
    ),
    figures={"damage": 0, "deviation": None, "direction": None},
    terms=terms,
    resolve=resolve,
)
