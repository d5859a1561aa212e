"""Maneuver: a risky move in a personal vehicle."""

from forcesheet.rules.effects import Effect, Ending
from forcesheet.rules.spycraft.attempt import Situation
from forcesheet.rules.spycraft.check import (
    Check,
    Consequences,
    Settling,
    Tag,
    Terms,
    applying,
    given_dc,
)
from forcesheet.rules.spycraft.lasting import Kind
from forcesheet.rules.spycraft.roll import Degree
from forcesheet.rules.spycraft.tables import ACROBATICS, DIRECTIONS

SPINS_ON = (4, 5, 6)
# Which checks in the same vehicle have their error range lowered, and what ends that.
RELIEF = {
    Degree.THREAT: ("The next Maneuver", Ending.USE),
    Degree.CRITICAL_SUCCESS: ("Each Maneuver", Ending.FAILURE),
}


def terms(situation: Situation) -> Terms:
    attempt = situation.attempt
    notes = ["The vehicle's focus comes from the Drive skill."]
    if not situation.agent.ranks(ACROBATICS) or not attempt.vehicle_focus:
        notes.append("Enter the vehicle's further untrained penalty as a modifier.")
    return Terms(
        dc=(given_dc(attempt, "The maneuver"),),
        error=applying((True, "The maneuver", attempt.error_increase)),
        target=attempt.vehicle or "the vehicle",
        lacks_focus=not attempt.vehicle_focus,
        doom="" if attempt.has_vehicle else "Without the vehicle, the check fails.",
        notes=tuple(notes),
    )


def resolve(roll: Settling) -> Consequences:
    if not roll.attempt.has_vehicle:
        yield "There is no vehicle to maneuver."
    elif not roll.succeeded:
        yield from _lose_control(roll)
    else:
        yield "The maneuver goes as planned."
    if roll.degree in RELIEF:
        which, ends_on = RELIEF[roll.degree]
        yield Effect(
            Kind.ERROR_RANGE,
            f"{which} in {roll.target}: error range −1",
            amount=-1,
            target=roll.target,
            ends_with_scene=True,
            ends_on=ends_on,
        )


def _lose_control(roll: Settling) -> Consequences:
    face = roll.dice.roll(8)
    if face in SPINS_ON:
        yield {"spins": True}
        yield "The vehicle spins in place, and stops at the end of the round."
    else:
        yield {"direction": DIRECTIONS[face - 1]}
        yield f"The vehicle travels {DIRECTIONS[face - 1]} at its current Speed."
    if roll.degree != Degree.FAILURE:
        damage = roll.roll.dc + 5 * roll.critical if roll.critical else max(0, roll.roll.dc - 10)
        yield {"vehicle_damage": damage}
        yield f"It collides or is strained, and makes a Damage save against {damage} damage."


MANEUVER = Check(
    key="maneuver",
    name="Maneuver",
    summary="Make a risky move in a personal vehicle. A standard move needs no check.",
    skill=ACROBATICS,
    attribute="dexterity",
    time="Half action",
    tags=(Tag.ARMOR, Tag.FLAT_FOOTED, Tag.HANDS_ON, Tag.VISION),
    synergy=("drive", "sense_motive", "streetwise"),
    takes=(10,),
    retry="With the GM's permission",
    own_parameters=("dc", "error_increase", "vehicle", "has_vehicle", "vehicle_focus"),
    figures={"vehicle_damage": 0, "spins": False, "direction": None},
    terms=terms,
    resolve=resolve,
)
