"""Force Jump: five great leaps, and breaking a fall."""

from dataclasses import replace
from fractions import Fraction

from forcesheet.rules.spycraft.attempt import JumpRow, Situation
from forcesheet.rules.spycraft.check import Check, Consequences, Settling, Tag, Terms
from forcesheet.rules.spycraft.checks import falling
from forcesheet.rules.spycraft.checks.jump import JUMP, RUNNING, jump_terms, leap, shortfall
from forcesheet.rules.spycraft.tables import FORCE

TABLE = {
    "running": JumpRow(20, Fraction(1, 2)),
    "standing": JumpRow(10, Fraction(1)),
    "running_high": JumpRow(5, Fraction(2)),
    "standing_high": JumpRow(5, Fraction(4)),
    "backward": JumpRow(5, Fraction(4), error_increase=1),
}


def terms(situation: Situation) -> Terms:
    agent, kind = situation.agent, situation.attempt.jump
    bar = ""
    if kind in RUNNING and (agent.heavy_load or agent.heavy_armor):
        burden = "under a heavy load" if agent.heavy_load else "in heavy armor"
        bar = f"No running Force jump can be made {burden}."
    return jump_terms(situation, TABLE[kind], bar)


def break_fall(roll: Settling) -> Consequences:
    feet = roll.attempt.feet or 0
    if not roll.succeeded:
        yield from falling.plain_fall(roll, feet)
        return
    count = falling.fall_dice(feet)
    yield f"A fall of {feet} ft. deals 1 for each of its {count}d6. Nothing reduces that further."
    yield from falling.landing(feet, count)


FORCE_JUMP = Check(
    key="force_jump",
    name="Force Jump",
    summary="Leap an extraordinary distance, with no limit from your height.",
    skill=FORCE,
    focus="force_jump",
    attribute="strength",
    time="Half action",
    tags=(Tag.ARMOR, Tag.FLAT_FOOTED, Tag.VISION),
    cost=2,
    synergy=("acrobatics",),
    retry="With the GM's permission",
    graded=True,
    own_parameters=JUMP.own_parameters,
    figures=JUMP.figures,
    terms=terms,
    resolve=lambda roll: leap(roll, TABLE[roll.attempt.jump]),
    shortfall=lambda situation, result, degree: shortfall(
        situation, result, degree, TABLE[situation.attempt.jump]
    ),
)

FORCE_FALL = replace(
    FORCE_JUMP,
    key="force_fall",
    name="Break a Fall",
    summary="Cushion a fall with the Force, taking 1 damage for each die instead of rolling it.",
    time="Free action",
    retry="No",
    graded=False,
    own_parameters=("feet",),
    figures={"damage": 0, "fall_rounds": 0},
    terms=falling.terms,
    resolve=break_fall,
    shortfall=None,
)
