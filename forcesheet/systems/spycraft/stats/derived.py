"""The read-only values of a sheet in the API."""

from typing import Any

from forcesheet.campaigns.effects import effects_of
from forcesheet.campaigns.models import Character
from forcesheet.rules.modifiers import total
from forcesheet.rules.spycraft import status
from forcesheet.rules.spycraft.agent import build_warnings
from forcesheet.rules.spycraft.attack import initiative_bonus
from forcesheet.rules.spycraft.odds import staying_power
from forcesheet.rules.spycraft.tables import action_dice
from forcesheet.systems.spycraft.display import words
from forcesheet.systems.spycraft.models import KEY
from forcesheet.systems.spycraft.rolling import STANDING, standing
from forcesheet.systems.spycraft.stats.agents import agent_of, open_roll_of
from forcesheet.systems.spycraft.stats.saves import SAVES, save_bonus

#: Describes `derive` in the API.
DERIVED = {
    "action_dice": int,
    "action_die": int,
    "conditions": [str],
    "suppressed": [str],
    "active": [str],
    "staying_power": {str: int},
    "damage_save_penalty": int,
    "damage_total": int,
    "initiative": int,
    "defense": int,
    "saves": dict.fromkeys(SAVES, int),
    "subdual_threshold": int,
    "stress_threshold": int,
    "resistance": int,
    "effects": [{"id?": int, "secret?": bool, "label": str, "source": str, "lasts": str}],
    "open_roll": (STANDING, None),
    "warnings": [str],
}


def derive(character: Character) -> dict[str, Any]:
    agent, now, row = agent_of(character), character.campaign.clock, open_roll_of(character)
    is_gm = not character.concealed
    return {
        "action_dice": status.action_dice_left(agent),
        "action_die": action_dice(agent.level)[1],
        "conditions": status.conditions(agent),
        "suppressed": status.suppressed(agent),
        "active": status.active(agent),
        "staying_power": staying_power(agent, now),
        "damage_save_penalty": status.damage_save_penalty(agent),
        "damage_total": status.damage_total(agent),
        "initiative": total(initiative_bonus(agent)),
        "defense": total(status.defense(agent)),
        "saves": {save: total(save_bonus(character, agent, save)) for save in SAVES},
        "subdual_threshold": total(status.subdual_threshold(agent)),
        "stress_threshold": agent.wisdom,
        "resistance": status.resistance(agent),
        "effects": [
            {
                # Gaps between ids would count the secret effects.
                **({"id": effect.pk, "secret": effect.secret} if is_gm else {}),
                "label": effect.label,
                "source": effect.source,
                "lasts": words.lasts(effect.rule, now),
            }
            for effect in effects_of(character, KEY)
        ],
        "open_roll": standing(row, is_gm) if row else None,
        "warnings": build_warnings(agent),
    }
