"""Speed: moving faster than anyone should."""

from typing import NamedTuple

from forcesheet.rules.effects import Ending
from forcesheet.rules.spycraft.check import Check, Consequences, Settling, Tag, against
from forcesheet.rules.spycraft.lasting import boon, cheaper, setback
from forcesheet.rules.spycraft.roll import Degree
from forcesheet.rules.spycraft.tables import FORCE, MINUTE, row_for
from forcesheet.rules.wording import counted


class Benefit(NamedTuple):
    """With no `run_multiplier`, the character runs as usual."""

    defense_bonus: int
    run_multiplier: int | None
    extra_half_actions: int


NO_BENEFIT = Benefit(0, None, 0)
TABLE = (
    (15, Benefit(1, None, 0)),
    (21, Benefit(2, 5, 0)),
    (31, Benefit(3, 5, 1)),
    (41, Benefit(4, 6, 1)),
    (51, Benefit(5, 6, 2)),
)


def resolve(roll: Settling) -> Consequences:
    if not roll.succeeded:
        yield "No benefit, and the vitality is lost."
        return
    benefit = row_for(TABLE, roll.result)
    gains = [f"Defense +{benefit.defense_bonus}"]
    if benefit.run_multiplier:
        gains.append(f"runs at {benefit.run_multiplier} × Speed")
    if benefit.extra_half_actions:
        gains.append(f"{counted(benefit.extra_half_actions, 'extra half action')} a round")
    yield benefit._asdict()
    yield roll.running(f"Speed: {', '.join(gains)}")


SPEED = Check(
    key="speed",
    name="Speed",
    summary="Gain Defense, a faster run and extra half actions, for as long as you pay.",
    skill=FORCE,
    focus="speed",
    attribute="dexterity",
    time="Half action",
    tags=(Tag.ARMOR, Tag.FLAT_FOOTED),
    cost=4,
    period=MINUTE,
    synergy=("acrobatics",),
    retry="Yes, with error range +2 for each failure",
    retry_penalty=2,
    graded=True,
    figures=NO_BENEFIT._asdict(),
    terms=against(15),
    resolve=resolve,
    lasting={
        Degree.THREAT: (boon("Speed", ends_on=Ending.FAILURE),),
        Degree.CRITICAL_SUCCESS: (cheaper("Speed", 2),),
        Degree.ERROR: (setback("Speed", ends_on=Ending.SUCCESS),),
        Degree.CRITICAL_FAILURE: (setback("Speed", for_session=True),),
    },
)
