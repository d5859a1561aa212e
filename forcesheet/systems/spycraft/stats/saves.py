"""A character's saving throws."""

from forcesheet.campaigns.models import Character
from forcesheet.rules.modifiers import Modifier
from forcesheet.rules.spycraft.agent import Agent
from forcesheet.rules.spycraft.check import applying
from forcesheet.rules.spycraft.status import damage_save_penalty
from forcesheet.rules.spycraft.tables import SAVE_ATTRIBUTES, title
from forcesheet.systems.spycraft.models import SpycraftSheet

SAVES = (*SAVE_ATTRIBUTES, "damage")


def save_bonus(character: Character, agent: Agent, save: str) -> tuple[Modifier, ...]:
    sheet = character.one(SpycraftSheet)
    if save == "damage":
        paid = applying((True, "Paid for Force checks", damage_save_penalty(agent)))
        return (Modifier("Base", sheet.damage_save), *paid)
    attribute = SAVE_ATTRIBUTES[save]
    return (
        Modifier("Base", getattr(sheet, f"{save}_base")),
        *applying((True, title(attribute), agent.modifier(attribute))),
    )
