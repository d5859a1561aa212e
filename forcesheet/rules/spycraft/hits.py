"""What a hit does to its target: Damage Reduction, then vitality and wounds or a Damage save."""

from dataclasses import dataclass, replace

from forcesheet.rules.dice import Dice
from forcesheet.rules.effects import Effect
from forcesheet.rules.modifiers import signed
from forcesheet.rules.spycraft.agent import Agent
from forcesheet.rules.spycraft.check import Harm, Strike
from forcesheet.rules.spycraft.health import (
    FEWEST_WOUNDS,
    MOST_DAMAGE,
    Save,
    roll_save,
    shaken_footing,
    suffer,
)
from forcesheet.rules.spycraft.lasting import Kind, condition
from forcesheet.rules.spycraft.status import damage_total

BASE_SAVE_DC = 10


@dataclass(frozen=True)
class Taken:
    """`damage` is what got through. `dc` and `save` are a standard character's."""

    agent: Agent
    damage: int
    notes: tuple[str, ...]
    effects: tuple[Effect, ...] = ()
    dc: int | None = None
    save: Save | None = None


def damage_through(agent: Agent, strike: Strike) -> int:
    return max(0, strike.damage - max(0, agent.damage_reduction - strike.armor_piercing))


def damage_save_dc(agent: Agent, strike: Strike) -> int | None:
    """None if the hit calls for no save."""
    damage = damage_through(agent, strike)
    if strike.critical or not (damage and agent.standard_npc):
        return None
    return BASE_SAVE_DC + (damage_total(agent) + damage) // 2


def take_hit(agent: Agent, strike: Strike, save_bonus: int, dice: Dice) -> Taken:
    damage = damage_through(agent, strike)
    if agent.standard_npc:
        taken = _as_standard(agent, strike, save_bonus, dice)
    elif strike.critical and damage:
        after = replace(agent, wounds=max(FEWEST_WOUNDS, agent.wounds - damage))
        note = f"{damage} damage, straight to wounds: {agent.wounds} → {after.wounds}."
        taken = Taken(after, damage, (note,))
    else:
        hurt = suffer(agent, Harm(lethal=damage))
        taken = Taken(hurt.agent, damage, hurt.notes)
    stopped = strike.damage - damage
    notes = [f"Damage Reduction stops {stopped} of {strike.damage}."] if stopped else []
    notes += taken.notes or ["No damage is done."]
    if damage and (shaken := shaken_footing(agent)):
        notes.append(f"{shaken.label}.")
        taken = replace(taken, effects=(*taken.effects, shaken))
    return replace(taken, notes=tuple(notes))


def _as_standard(agent: Agent, strike: Strike, save_bonus: int, dice: Dice) -> Taken:
    damage, dc = damage_through(agent, strike), damage_save_dc(agent, strike)
    save = None if dc is None else roll_save(save_bonus, dc, dice)
    notes, effects = [], []
    if damage:
        notes.append(f"{damage} damage, {damage_total(agent) + damage} in all.")
        added = min(damage, MOST_DAMAGE - damage_total(agent))
        label = f"Damage taken {signed(added)}"
        effects.append(Effect(Kind.DAMAGE_TOTAL, label, "Hits", added, ends_with_scene=True))
    if save:
        made = "makes" if save.success else "fails"
        notes.append(f"{agent.name} {made} a Damage save: {save.result} against DC {dc}.")
    if strike.critical:
        notes.append("A critical hit allows a standard character no save.")
    if strike.critical or (save and not save.success):
        effects.append(condition("defeated"))
    return Taken(agent, damage, tuple(notes), tuple(effects), dc, save)
