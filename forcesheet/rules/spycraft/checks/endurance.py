"""Endurance: rising above pain, cold, heat and exhaustion."""

from typing import NamedTuple

from forcesheet.rules.effects import Effect, Ending
from forcesheet.rules.spycraft.check import Check, Consequences, Settling, against
from forcesheet.rules.spycraft.lasting import Kind, boon, cheaper, condition, setback
from forcesheet.rules.spycraft.roll import Degree
from forcesheet.rules.spycraft.tables import FORCE, MINUTE, row_for


class Benefit(NamedTuple):
    subdual_bonus: int
    resistance: int
    ignores: tuple[str, ...]


NO_BENEFIT = Benefit(0, 0, ())
TABLE = (
    (15, Benefit(1, 1, ("fatigued",))),
    (21, Benefit(3, 2, ("fatigued", "exhausted"))),
    (31, Benefit(5, 3, ("fatigued", "exhausted", "stunned"))),
    (41, Benefit(7, 4, ("fatigued", "exhausted", "stunned", "unconscious"))),
    (51, Benefit(9, 5, ("fatigued", "exhausted", "stunned", "unconscious", "dying"))),
)


def resolve(roll: Settling) -> Consequences:
    if not roll.succeeded:
        yield "No benefit, and the vitality is lost."
        return
    benefit = row_for(TABLE, roll.result)
    yield {"subdual_bonus": benefit.subdual_bonus, "resistance": benefit.resistance}
    yield roll.running(
        f"Endurance: subdual threshold +{benefit.subdual_bonus}, cold and heat resistance "
        f"{benefit.resistance}, ignores being {', '.join(benefit.ignores)}"
    )


ENDURANCE = Check(
    key="endurance",
    name="Endurance",
    summary="Raise your subdual threshold, resist cold and heat, and ignore conditions.",
    skill=FORCE,
    focus="endurance",
    attribute="constitution",
    time="Half action",
    cost=2,
    period=MINUTE,
    synergy=("athletics",),
    graded=True,
    figures={"subdual_bonus": 0, "resistance": 0},
    terms=against(15),
    resolve=resolve,
    lasting={
        Degree.THREAT: (boon("Endurance", ends_on=Ending.FAILURE),),
        Degree.CRITICAL_SUCCESS: (cheaper("Endurance", 1),),
        Degree.ERROR: (setback("Endurance", ends_on=Ending.SUCCESS),),
        Degree.CRITICAL_FAILURE: (
            condition("fatigued"),
            Effect(Kind.SUBDUAL_THRESHOLD, "Subdual threshold −2", amount=-2, ends_with_scene=True),
        ),
    },
)
