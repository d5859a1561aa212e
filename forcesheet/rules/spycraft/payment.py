"""What an attempt takes before its die is rolled, whatever comes of it."""

from dataclasses import dataclass, replace

from forcesheet.rules.effects import Effect
from forcesheet.rules.modifiers import signed
from forcesheet.rules.spycraft.agent import Agent
from forcesheet.rules.spycraft.lasting import Kind, scene_ban
from forcesheet.rules.spycraft.plan import Plan


@dataclass(frozen=True)
class Payment:
    vitality: int
    effects: tuple[Effect, ...]


def payment(planned: Plan, agent: Agent) -> Payment:
    check, effects = planned.check, []
    if check.once_per_scene:
        source = "its limit of once a scene"
        effects.append(replace(scene_ban(check.name, check.key), source=source))
    if not agent.standard_npc:
        return Payment(planned.cost, tuple(effects))
    if planned.cost:
        effects.append(damage_save_cost(planned.cost))
    return Payment(0, tuple(effects))


def secret_die() -> Effect:
    """An action die that made a secret critical: taking it off the sheet would show."""
    return Effect(Kind.DIE_SPENT, "Action dice −1", "Spent on a secret critical", amount=-1)


def damage_save_cost(cost: int, payments: int = 1) -> Effect:
    """What a standard NPC pays instead of vitality: 1 per 3 points of each payment, rounded up."""
    amount = (-cost // 3) * payments
    return Effect(
        Kind.DAMAGE_SAVE,
        f"Damage save {signed(amount)}",
        "Paid for Force checks",
        amount=amount,
        ends_with_scene=True,
    )
