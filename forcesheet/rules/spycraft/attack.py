"""An attack with a weapon, and initiative."""

from dataclasses import dataclass
from functools import partial

from forcesheet.rules.modifiers import Modifier
from forcesheet.rules.spycraft.agent import Agent
from forcesheet.rules.spycraft.attempt import Situation
from forcesheet.rules.spycraft.check import (
    Check,
    Consequences,
    Settling,
    Strike,
    Terms,
    applying,
    given_dc,
    off_balance,
)
from forcesheet.rules.spycraft.notation import Damage, read_damage
from forcesheet.rules.spycraft.tables import title

ATTACK = "attack"


@dataclass(frozen=True)
class Weapon:
    name: str
    damage: str
    ranged: bool = False
    armor_piercing: int = 0
    bonus: int = 0
    error_range: int = 1
    threat_range: int = 20

    @property
    def attribute(self) -> str:
        return "dexterity" if self.ranged else "strength"


def initiative_bonus(agent: Agent) -> tuple[Modifier, ...]:
    return (
        Modifier("Base", agent.initiative_base),
        *applying((True, "Dexterity", agent.modifier("dexterity"))),
    )


def attack_bonus(agent: Agent, weapon: Weapon) -> tuple[Modifier, ...]:
    return applying(
        (True, "Base attack", agent.base_attack),
        (True, title(weapon.attribute), agent.modifier(weapon.attribute)),
        (True, weapon.name, weapon.bonus),
    )


def damage_of(agent: Agent, weapon: Weapon) -> Damage:
    strength = 0 if weapon.ranged else agent.modifier("strength")
    return read_damage(weapon.damage, "damage").plus(strength)


def _terms(weapon: Weapon, situation: Situation) -> Terms:
    damage_of(situation.agent, weapon)  # Dice that cannot be read are refused before the roll.
    return Terms(
        dc=(given_dc(situation.attempt, "Target's Defense"),),
        bonus=(*attack_bonus(situation.agent, weapon), *off_balance(situation.victim)),
    )


def _resolve(weapon: Weapon, roll: Settling) -> Consequences:
    if not roll.succeeded:
        if roll.critical:
            yield "The GM says what goes wrong."
        return
    damage = damage_of(roll.agent, weapon)
    dealt = damage.roll(roll.dice)
    yield {"damage": dealt}
    yield f"It deals {dealt} damage ({damage})."
    yield Strike(dealt, weapon.armor_piercing, critical=bool(roll.critical))


def attack_with(weapon: Weapon) -> Check:
    return Check(
        key=ATTACK,
        name=weapon.name,
        summary="Attack a target's Defense.",
        skill=ATTACK,
        attribute=weapon.attribute,
        time="Half action",
        retry="Yes",
        error_range=weapon.error_range,
        threat_range=weapon.threat_range,
        attack=True,
        capped=False,
        needs_training=False,
        own_parameters=("target", "dc"),
        figures={"damage": None},
        terms=partial(_terms, weapon),
        resolve=partial(_resolve, weapon),
    )
