"""Telekinesis: lifting, helping to lift, disarming and hurling."""

from dataclasses import replace

from forcesheet.rules.effects import Effect, Ending
from forcesheet.rules.errors import BadInput
from forcesheet.rules.modifiers import Modifier, signed
from forcesheet.rules.spycraft.agent import Agent
from forcesheet.rules.spycraft.attempt import Situation
from forcesheet.rules.spycraft.check import (
    Check,
    Consequences,
    Ended,
    ForLeader,
    ForVictim,
    Settling,
    Strike,
    Tag,
    Terms,
    against,
    applying,
    given_dc,
    off_balance,
    resisting_bonus,
)
from forcesheet.rules.spycraft.lasting import Kind, boon, cheaper, condition, scene_ban, setback
from forcesheet.rules.spycraft.notation import read_handful
from forcesheet.rules.spycraft.roll import Degree
from forcesheet.rules.spycraft.tables import (
    CQB_FEET,
    FORCE,
    ROUND,
    SIZES,
    attribute_modifier,
    overhead_lift,
    title,
)

KEY = "telekinesis"
DEFENSES = {"stationary": 5, "moving": 10}
STATES = (*DEFENSES, "carried")
POWER_LIFT_COST = 3
HELP_DC = 15


def strength(agent: Agent) -> int:
    return 2 * agent.force_ranks


def _limits(agent: Agent) -> str:
    overhead = overhead_lift(strength(agent))
    return (
        f"Strength {strength(agent)} lifts {overhead:,} lb. overhead and {2 * overhead:,} lb. off "
        f"the ground, and pushes {5 * overhead:,} lb., within {CQB_FEET} ft."
    )


def lift_terms(situation: Situation) -> Terms:
    agent, attempt = situation.agent, situation.attempt
    if attempt.state in DEFENSES:
        defense = Modifier(f"{title(attempt.state)} object", DEFENSES[attempt.state])
    elif attempt.holder_defense is None:
        raise BadInput("A carried object needs its holder's Defense.", field="holder_defense")
    else:
        defense = Modifier("Holder's Defense", attempt.holder_defense)
    too_heavy = attempt.weight > 2 * overhead_lift(strength(agent)) and not attempt.power_lift
    return Terms(
        dc=(defense, *applying((True, f"{title(attempt.size)} size", SIZES[attempt.size]))),
        cost_times=POWER_LIFT_COST if attempt.power_lift else 1,
        bar=f"{attempt.weight:,} lb. needs a Power Lift. {_limits(agent)}" if too_heavy else "",
        notes=(_limits(agent),),
    )


def lift(roll: Settling) -> Consequences:
    yield {"strength": strength(roll.agent)}
    if not roll.succeeded:
        yield "The object does not move."
        return
    power = ", Power Lift" if roll.attempt.power_lift else ""
    yield _limits(roll.agent)
    if power:
        yield "The GM decides how much more a Power Lift moves."
    size = title(roll.attempt.size)
    yield roll.running(
        f"Telekinesis: holds a {size} object, Strength {strength(roll.agent)}{power}"
    )


def assist(roll: Settling) -> Consequences:
    """The effect names no helper, who may be hidden from the players later."""
    left = Effect(
        Kind.HELP,
        "+1 on the next Telekinesis check",
        "A helper",
        amount=1,
        value=roll.agent.name,
        check_key=KEY,
        ends_with_scene=True,
        ends_on=Ending.USE,
    )
    if roll.succeeded:
        yield "The leader gains +1 synergy."
        yield ForLeader(left)
    elif roll.degree == Degree.CRITICAL_FAILURE:
        yield "The leader's check is ruined."
        yield ForLeader(replace(left, kind=Kind.RUINED, label="A helper ruins the lift"))
    else:
        yield "The leader gains nothing."


def disarm_terms(situation: Situation) -> Terms:
    note = f"The holder, within {CQB_FEET} ft., resists with an attack bonus or Force ranks."
    return Terms(opposing_bonus=resisting_bonus(situation.attempt), notes=(note,))


def disarm(roll: Settling) -> Consequences:
    yield {"disarmed": roll.succeeded}
    yield "The holder is disarmed." if roll.succeeded else "The holder keeps their grip."
    if roll.succeeded:
        yield ForVictim(condition("disarmed", "Telekinetic Disarm"))


def _held(agent: Agent) -> list[Effect]:
    return [effect for effect in agent.having(Kind.RUNNING) if effect.check_key == KEY]


def hurl_terms(situation: Situation) -> Terms:
    if situation.attempt.damage_dice:
        read_handful(situation.attempt.damage_dice, "damage_dice")
    return Terms(
        dc=(given_dc(situation.attempt, "Target's Defense"),),
        bonus=off_balance(situation.victim),
        bar="" if _held(situation.agent) else "Pick something up with Telekinesis first.",
    )


def hurl(roll: Settling) -> Consequences:
    bonus = attribute_modifier(strength(roll.agent))
    yield {"damage_bonus": bonus}
    yield from map(Ended, _held(roll.agent))
    if not roll.succeeded:
        yield "The object misses."
    elif roll.attempt.damage_dice:
        handful = read_handful(roll.attempt.damage_dice, "damage_dice")
        damage = max(0, handful.roll(roll.dice) + bonus)
        yield {"damage": damage}
        yield f"The object hits for {damage} damage ({handful} {signed(bonus)})."
        yield Strike(damage, critical=bool(roll.critical))
    else:
        yield f"The object hits, with {signed(bonus)} to its damage."
    lands = roll.succeeded and roll.situation.victim and roll.attempt.damage_dice
    if roll.critical and not lands:
        yield "The GM applies the critical as for any hurled attack."


TELEKINESIS = Check(
    key=KEY,
    name="Telekinesis",
    summary="Lift, move or hold an object, with a Strength of twice your Force ranks.",
    skill=FORCE,
    focus=KEY,
    attribute="dexterity",
    time="Full action",
    tags=(Tag.CONCENTRATION, Tag.HANDS_ON, Tag.VISION, Tag.COOPERATIVE),
    cost=2,
    period=ROUND,
    error_range=2,
    synergy=("athletics",),
    retry="Yes",
    own_parameters=("size", "state", "holder_defense", "weight", "power_lift"),
    figures={"strength": 0},
    terms=lift_terms,
    resolve=lift,
    lasting={
        Degree.THREAT: (boon("Telekinesis", ends_on=Ending.FAILURE),),
        Degree.CRITICAL_SUCCESS: (cheaper("Telekinesis", 1),),
        Degree.ERROR: (setback("Telekinesis", ends_on=Ending.SUCCESS),),
        Degree.CRITICAL_FAILURE: (scene_ban("Telekinesis"),),
    },
)

TELEKINESIS_HELP = replace(
    TELEKINESIS,
    key="telekinesis_help",
    name="Help with Telekinesis",
    summary="Give another character +1 on their next lift. A critical failure ruins it.",
    family=KEY,
    banned_with=KEY,
    tags=(Tag.CONCENTRATION, Tag.HANDS_ON, Tag.VISION),
    period=0,
    own_parameters=(),
    figures={},
    terms=against(HELP_DC),
    resolve=assist,
)

TELEKINESIS_DISARM = replace(
    TELEKINESIS_HELP,
    key="telekinesis_disarm",
    name="Telekinetic Disarm",
    summary="Pull a weapon from its holder, with Force ranks as your attack bonus.",
    attack=True,
    own_parameters=("target", "opposing_bonus", "opposing_ranks"),
    figures={"disarmed": False},
    terms=disarm_terms,
    resolve=disarm,
)

TELEKINESIS_HURL = Check(
    key="telekinesis_hurl",
    name="Telekinetic Hurl",
    summary="Throw the object that you hold, with Force ranks as your attack bonus.",
    skill=FORCE,
    focus=KEY,
    attribute="dexterity",
    time="As a hurled attack",
    tags=(Tag.VISION,),
    retry="Once something else is picked up",
    attack=True,
    capped=False,
    own_parameters=("target", "dc", "damage_dice"),
    figures={"damage_bonus": 0, "damage": None},
    terms=hurl_terms,
    resolve=hurl,
)
