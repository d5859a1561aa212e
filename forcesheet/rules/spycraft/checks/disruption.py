"""Disruption: hiding from sensors, and stunning Constructs with Force Push."""

from dataclasses import replace

from forcesheet.rules.effects import Ending
from forcesheet.rules.errors import BadInput
from forcesheet.rules.modifiers import Modifier
from forcesheet.rules.spycraft.attempt import Situation
from forcesheet.rules.spycraft.check import Check, Consequences, Settling, Tag, Terms, against
from forcesheet.rules.spycraft.lasting import scene_ban, setback
from forcesheet.rules.spycraft.roll import Degree
from forcesheet.rules.spycraft.tables import FORCE, MINUTE, row_for
from forcesheet.rules.wording import counted

DC = 15
POWER_RATING_DECREASE = ((15, 1), (21, 3), (31, 5), (41, 7), (51, 9))
SENSORS = {
    "chemical_sniffer": "chemical sniffer",
    "electric_eye": "electric eye",
    "heat": "heat sensor",
    "motion": "motion sensor",
    "noise": "noise sensor",
    "pressure_plate": "pressure plate",
    "vibration": "vibration sensor",
    "x_ray": "x-ray sensor",
}
PUSH_D4S = {Degree.THREAT: 1, Degree.CRITICAL_SUCCESS: 2}


def terms(situation: Situation) -> Terms:
    chosen = situation.attempt.sensor_types
    if len(set(chosen)) < len(chosen):
        raise BadInput("Choose each sensor type only once.", field="sensor_types")
    return Terms(dc=(Modifier("Base DC", DC),))


def conceal(roll: Settling) -> Consequences:
    if not roll.succeeded:
        if roll.degree != Degree.CRITICAL_FAILURE:
            yield "The vitality is lost. Another try is allowed next round."
        return
    decrease = row_for(POWER_RATING_DECREASE, roll.result)
    count = 3 if roll.degree == Degree.THREAT else 2
    chosen = roll.attempt.sensor_types[:count]
    names = [SENSORS[key] for key in chosen]
    if len(chosen) < count:
        names.append(f"{counted(count - len(chosen), 'sensor type')} of your choice")
    concentration = roll.degree != Degree.CRITICAL_SUCCESS
    yield {"power_rating_decrease": decrease, "sensors": count, "concentration": concentration}
    yield roll.running(
        f"Disruption: Power Rating −{decrease} for {', '.join(names)}; invisible to Constructs; "
        f"{'needs' if concentration else 'needs no'} concentration",
        ",".join(chosen),
    )
    if len(chosen) < count:
        yield f"The sensor types are: {', '.join(SENSORS.values())}."


def push(roll: Settling) -> Consequences:
    if not roll.succeeded:
        yield "The push does not disrupt anything."
        return
    will_dc = 10 + roll.result // 2
    rounds = sum(roll.dice.roll_many(PUSH_D4S.get(roll.degree, 0), 4)) or 1
    yield {"will_dc": will_dc, "rounds": rounds}
    yield (
        f"Each Construct struck makes a Will save at DC {will_dc} "
        f"or is stunned for {counted(rounds, 'round')}."
    )


_ERROR = (setback("Disruption", ends_on=Ending.SUCCESS),)

DISRUPTION = Check(
    key="disruption",
    name="Disruption",
    summary="Weaken two types of sensor and go unseen by Constructs, for as long as you pay.",
    skill=FORCE,
    focus="disruption",
    attribute="intelligence",
    time="Varies",
    tags=(Tag.CONCENTRATION, Tag.VISION),
    cost=2,
    period=MINUTE,
    error_range=2,
    synergy=("computers", "electronics", "security"),
    retry="Yes, with error range +2 for each failure",
    retry_penalty=2,
    graded=True,
    own_parameters=("sensor_types",),
    figures={"power_rating_decrease": 0, "sensors": 0, "concentration": False},
    terms=terms,
    resolve=conceal,
    lasting={Degree.ERROR: _ERROR, Degree.CRITICAL_FAILURE: (scene_ban("Disruption"),)},
)

DISRUPTION_PUSH = replace(
    DISRUPTION,
    key="disruption_push",
    name="Disruption with Force Push",
    summary="Add Disruption to a Force Push, so that Constructs it strikes may be stunned.",
    family="disruption",
    time="With the Force Push",
    period=0,
    own_parameters=(),
    figures={"will_dc": None, "rounds": 0},
    terms=against(DC),
    resolve=push,
    lasting={
        Degree.ERROR: _ERROR,
        Degree.CRITICAL_FAILURE: (scene_ban("Disruption with Force Push", "disruption_push"),),
    },
)
