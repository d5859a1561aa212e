"""How a character stands, once running powers and other effects are counted."""

from forcesheet.rules.modifiers import Modifier
from forcesheet.rules.spycraft.agent import Agent
from forcesheet.rules.spycraft.check import applying
from forcesheet.rules.spycraft.checks import endurance, speed
from forcesheet.rules.spycraft.checks.balance import STEADY_RANKS
from forcesheet.rules.spycraft.lasting import Kind, distinct
from forcesheet.rules.spycraft.tables import ACROBATICS, CONDITIONS, row_for

DEAD_AT = -10
_DOWN = ("dead", "dying", "unconscious", "defeated")


def active(agent: Agent) -> list[str]:
    return [effect.check_key for effect in agent.having(Kind.RUNNING)]


def conditions(agent: Agent) -> list[str]:
    ignored = _endurance(agent).ignores
    return [key for key in _suffered(agent) if key not in ignored]


def suppressed(agent: Agent) -> list[str]:
    """The conditions that will return when Endurance ends."""
    ignored = _endurance(agent).ignores
    return [key for key in _suffered(agent) if key in ignored]


def is_dead(agent: Agent) -> bool:
    return "dead" in conditions(agent)


def is_defeated(agent: Agent) -> bool:
    return any(key in _DOWN for key in conditions(agent))


def incapacity(agent: Agent, check_key: str) -> str:
    """Why the character cannot attempt a check. Endurance may rise above wounds."""
    barring = ("dead", "defeated") if check_key == "endurance" else _DOWN
    worst = [key for key in barring if key in conditions(agent)]
    return f"{agent.name} is {worst[0]}." if worst else ""


def resistance(agent: Agent) -> int:
    return _endurance(agent).resistance


def subdual_threshold(agent: Agent) -> tuple[Modifier, ...]:
    lost = distinct(agent.having(Kind.SUBDUAL_THRESHOLD))
    return (
        Modifier("Constitution", agent.constitution),
        *applying((True, "Endurance", _endurance(agent).subdual_bonus)),
        *(Modifier(effect.source, effect.amount) for effect in lost),
    )


def defense(agent: Agent) -> tuple[Modifier, ...]:
    dexterity = agent.modifier("dexterity")
    unsteady = agent.having(Kind.OFF_BALANCE) and agent.ranks(ACROBATICS) < STEADY_RANKS
    causes = (
        ("flat_footed" in conditions(agent), "Flat-footed"),
        (unsteady, "Off balance"),
        (agent.having(Kind.EXPOSED), "Failed tumble"),
    )
    cause = next((label for applies, label in causes if applies), "")
    return (
        Modifier("Base", agent.defense_base),
        *applying(
            (True, "Dexterity", dexterity),
            (bool(cause) and dexterity > 0, cause, -dexterity),
            (True, "Speed", speed_benefit(agent).defense_bonus),
        ),
    )


def speed_benefit(agent: Agent) -> speed.Benefit:
    result = _running_result(agent, "speed")
    return speed.NO_BENEFIT if result is None else row_for(speed.TABLE, result)


def damage_save_penalty(agent: Agent) -> int:
    return sum(effect.amount for effect in agent.having(Kind.DAMAGE_SAVE))


def damage_total(agent: Agent) -> int:
    return sum(effect.amount for effect in agent.having(Kind.DAMAGE_TOTAL))


def action_dice_left(agent: Agent) -> int:
    """A die that made a secret critical stays on the sheet until the check is revealed."""
    return max(0, agent.action_dice + sum(each.amount for each in agent.having(Kind.DIE_SPENT)))


def _suffered(agent: Agent) -> list[str]:
    marked = {effect.value for effect in agent.having(Kind.CONDITION)}
    from_health = {
        "fatigued": agent.vitality == 0 or agent.wounds < agent.constitution,
        "unconscious": agent.wounds == 0,
        "dying": DEAD_AT < agent.wounds < 0,
        "dead": agent.wounds <= DEAD_AT,
    }
    return [key for key in CONDITIONS if key in marked or from_health.get(key)]


def _endurance(agent: Agent) -> endurance.Benefit:
    result = _running_result(agent, "endurance")
    return endurance.NO_BENEFIT if result is None else row_for(endurance.TABLE, result)


def _running_result(agent: Agent, key: str) -> int | None:
    running = agent.having(Kind.RUNNING)
    return next((effect.amount for effect in running if effect.check_key == key), None)
