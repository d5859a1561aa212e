"""Vitality, wounds, subdual and stress: what takes them and what gives them back."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from forcesheet.rules.dice import Dice
from forcesheet.rules.effects import Effect, Ending
from forcesheet.rules.modifiers import total
from forcesheet.rules.spycraft.agent import Agent
from forcesheet.rules.spycraft.check import Harm
from forcesheet.rules.spycraft.lasting import Kind
from forcesheet.rules.spycraft.status import resistance, subdual_threshold
from forcesheet.rules.wording import counted

SAVE_DCS = (12, 16, 20, 24, 28)
WOUNDS_PER_ACTION_DIE = 2
HOURS_PER_WOUND = 24
# Far past death, and past any threshold; they keep repeated harm inside a column.
FEWEST_WOUNDS = -999
MOST_DAMAGE = 9999


@dataclass(frozen=True)
class Hurt:
    agent: Agent
    notes: tuple[str, ...]


def save_dc(damage: int, threshold: int) -> int | None:
    """The DC of the save that a total of subdual or stress damage calls for, if any."""
    passed = [dc for times, dc in enumerate(SAVE_DCS, 1) if damage > times * threshold]
    return passed[-1] if passed else None


def suffer(agent: Agent, harm: Harm) -> Hurt:
    from_vitality = min(agent.vitality, harm.lethal)
    from_wounds = harm.lethal - from_vitality
    after = replace(
        agent,
        vitality=agent.vitality - from_vitality,
        wounds=max(FEWEST_WOUNDS, agent.wounds - from_wounds),
        subdual=min(MOST_DAMAGE, agent.subdual + harm.subdual),
        stress=min(MOST_DAMAGE, agent.stress + harm.stress),
    )
    notes = []
    if harm.lethal:
        wounds = f", wounds {agent.wounds} → {after.wounds}" if from_wounds else ""
        notes.append(f"{harm.lethal} damage: vitality {agent.vitality} → {after.vitality}{wounds}.")
    for kind in ("subdual", "stress"):
        if taken := getattr(harm, kind):
            now = getattr(after, kind)
            notes.append(f"{taken} {kind} damage, {now} in all. {save_due(after, kind)}".strip())
    return Hurt(after, tuple(notes))


def save_due(agent: Agent, kind: str) -> str:
    """The save, if any, that subdual or stress damage just taken calls for."""
    threshold = total(subdual_threshold(agent)) if kind == "subdual" else agent.wisdom
    dc = save_dc(getattr(agent, kind), threshold)
    save = "Fortitude" if kind == "subdual" else "Will"
    return f"That is past the threshold of {threshold}: {save} save, DC {dc}." if dc else ""


class Save(NamedTuple):
    natural: int
    result: int
    success: bool


def roll_save(bonus: int, dc: int, dice: Dice) -> Save:
    natural = dice.roll(20)
    return Save(natural, natural + bonus, natural + bonus >= dc)


def harm_of(agent: Agent, amount: int, kind: str) -> Harm:
    """Cold and heat are lethal damage that Endurance resists."""
    if kind in ("cold", "heat"):
        return Harm(lethal=max(0, amount - resistance(agent)))
    return Harm(**{kind: amount})


def shaken_footing(agent: Agent) -> Effect | None:
    """What damage from an attack costs a character who is off balance."""
    if not agent.having(Kind.OFF_BALANCE):
        return None
    return Effect(
        Kind.DC,
        "Another Balance check is due at once, at DC +5",
        "Hit while off balance",
        amount=5,
        check_key="balance",
        ends_with_scene=True,
        ends_on=Ending.USE,
    )


def healed(agent: Agent, *, vitality: int = 0, wounds: int = 0) -> Agent:
    """Healing stops at the maximum, and takes nothing from a value set above it."""
    return replace(
        agent,
        vitality=max(agent.vitality, min(agent.vitality_max, agent.vitality + vitality)),
        wounds=max(agent.wounds, min(agent.constitution, agent.wounds + wounds)),
    )


def rested(agent: Agent, hours: int) -> Agent:
    """Short rests add up to a day, but only while there is a wound to heal."""
    wounds, spare = divmod(agent.hours_rested + hours, HOURS_PER_WOUND)
    after = healed(agent, vitality=agent.level * hours, wounds=wounds)
    return replace(after, hours_rested=spare if after.wounds < after.constitution else 0)


def describe_healing(before: Agent, after: Agent) -> str:
    wounds = after.wounds - before.wounds
    mended = f" and {counted(wounds, 'wound')} (now {after.wounds})" if wounds else ""
    return f"{after.vitality - before.vitality} vitality (now {after.vitality}){mended}"
