"""Falling: landing well, and what any fall costs."""

from forcesheet.rules.errors import BadInput
from forcesheet.rules.modifiers import Modifier
from forcesheet.rules.spycraft.attempt import Situation
from forcesheet.rules.spycraft.check import Check, Consequences, Harm, Settling, Tag, Terms
from forcesheet.rules.spycraft.lasting import condition
from forcesheet.rules.spycraft.roll import Degree
from forcesheet.rules.spycraft.tables import ACROBATICS
from forcesheet.rules.wording import counted

DC = 20
MOST_DICE = 20
FEET_PER_STRESS = 100
# The result is divided by this to give the damage taken off.
SHARE = {Degree.SUCCESS: 4, Degree.THREAT: 2, Degree.CRITICAL_SUCCESS: 1}


def fall_dice(feet: int) -> int:
    return min(MOST_DICE, feet // 10)


def fall_rounds(feet: int) -> int:
    if feet <= 150:
        return 0
    return 1 - (-max(0, feet - 600) // 400)


def plain_fall(roll: Settling, feet: int) -> Consequences:
    """A fall that nothing breaks."""
    damage = sum(roll.dice.roll_many(fall_dice(feet), 6))
    yield f"A fall of {feet} ft. deals {fall_dice(feet)}d6: {damage}."
    yield from landing(feet, damage)


def landing(feet: int, damage: int) -> Consequences:
    rounds = fall_rounds(feet)
    yield {"damage": damage, "fall_rounds": rounds}
    yield f"The fall takes {counted(rounds, 'round')}." if rounds else "The fall is instant."
    yield Harm(lethal=damage, stress=feet // FEET_PER_STRESS)


def terms(situation: Situation) -> Terms:
    feet = situation.attempt.feet
    if feet is None:
        raise BadInput("Say how many feet the fall is.", field="feet")
    note = f"Unbroken, this fall deals {fall_dice(feet)}d6."
    return Terms(dc=(Modifier("Base DC", DC),), notes=(note,))


def resolve(roll: Settling) -> Consequences:
    feet = roll.attempt.feet or 0
    count = fall_dice(feet)
    damage = sum(roll.dice.roll_many(count, 6))
    rolled = f"A fall of {feet} ft. deals {count}d6: {damage}"
    if roll.succeeded:
        relief = roll.result // SHARE[roll.degree]
        least = min(count, 1) if roll.degree == Degree.CRITICAL_SUCCESS else count
        damage = max(least, damage - relief)
        yield f"{rolled}, less {relief} (to no less than {least}). You land on your feet."
    elif roll.degree == Degree.CRITICAL_FAILURE:
        damage += count
        yield f"{rolled}, and 1 more for each die."
    else:
        yield f"{rolled}."
    yield from landing(feet, damage)
    if not roll.succeeded:
        yield condition("sprawled")
    if roll.degree == Degree.ERROR:
        yield {"fortitude_penalty": -2}
        yield "Any Fortitude save against a critical injury from this fall is at −2."


FALLING = Check(
    key="falling",
    name="Falling",
    summary="Land on your feet and take a quarter of your result off the damage.",
    skill=ACROBATICS,
    attribute="dexterity",
    time="Free action",
    tags=(Tag.ARMOR, Tag.VISION),
    error_range=3,
    synergy=("athletics", "sneak", "survival"),
    graded=True,
    own_parameters=("feet",),
    figures={"damage": 0, "fall_rounds": 0, "fortitude_penalty": 0},
    terms=terms,
    resolve=resolve,
)
