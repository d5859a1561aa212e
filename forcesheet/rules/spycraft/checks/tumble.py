"""Tumble: moving past and through enemies."""

from forcesheet.rules.effects import Effect
from forcesheet.rules.errors import BadInput
from forcesheet.rules.spycraft.attempt import Situation
from forcesheet.rules.spycraft.check import Check, Consequences, Settling, Tag, Terms, applying
from forcesheet.rules.spycraft.lasting import Kind, condition
from forcesheet.rules.spycraft.roll import Degree
from forcesheet.rules.spycraft.tables import ACROBATICS, ROUND
from forcesheet.rules.wording import counted

FEET_SHORT_OF_SPEED = {Degree.SUCCESS: 10, Degree.THREAT: 5, Degree.CRITICAL_SUCCESS: 0}
MOST_ERROR_INCREASE = 4


def terms(situation: Situation) -> Terms:
    adjacent, occupied = situation.attempt.adjacent, situation.attempt.occupied
    if not adjacent and not occupied:
        raise BadInput("With no enemy to pass, no Tumble check is needed.", field="adjacent")
    return Terms(
        dc=applying(
            (not occupied, "Past an enemy", 15),
            (occupied > 0, "Through an enemy", 25),
            (adjacent > 1, "Further adjacent enemies", 5 * (adjacent - 1)),
            (occupied > 1, "Further occupied squares", 5 * (occupied - 1)),
        ),
        error=applying((True, "Occupied squares", min(MOST_ERROR_INCREASE, occupied))),
        notes=(
            "Do not count squares held by allies, by the dead, helpless or stunned, or by anyone "
            "Tiny or 3 Sizes smaller than you.",
        ),
    )


def resolve(roll: Settling) -> Consequences:
    if roll.succeeded:
        distance = max(0, roll.agent.speed - FEET_SHORT_OF_SPEED[roll.degree])
        yield {"distance": distance}
        yield f"You tumble up to {distance} ft. along your path."
        return
    yield "You stop in the first empty square beside an enemy."
    yield Effect(
        Kind.EXPOSED,
        "No Dexterity bonus to Defense",
        "Failed Tumble check",
        expires_at=roll.after(ROUND),
        ends_with_scene=True,
    )
    if roll.degree != Degree.FAILURE:
        yield condition("sprawled")
    if roll.degree == Degree.CRITICAL_FAILURE:
        enemies = max(1, roll.attempt.adjacent)
        yield {"final_attacks": enemies}
        yield f"Each adjacent enemy gains 1 final attack: up to {counted(enemies, 'attack')}."


TUMBLE = Check(
    key="tumble",
    name="Tumble",
    summary="Move past or through enemies without stopping, up to your Speed less 10 ft.",
    skill=ACROBATICS,
    attribute="dexterity",
    time="Half action",
    tags=(Tag.ARMOR, Tag.FLAT_FOOTED, Tag.VISION),
    synergy=("athletics", "blend", "sneak"),
    own_parameters=("adjacent", "occupied"),
    figures={"distance": 0, "final_attacks": 0},
    terms=terms,
    resolve=resolve,
)
