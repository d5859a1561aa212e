"""The character at whom a check is aimed, and the figures that their sheet sets against it."""

from typing import Any

from forcesheet.campaigns.models import Character
from forcesheet.encounters.models import Combatant
from forcesheet.rules.errors import BadInput
from forcesheet.rules.modifiers import total
from forcesheet.rules.spycraft.check import Check
from forcesheet.rules.spycraft.lasting import name_key
from forcesheet.rules.spycraft.resisting import own_resistance
from forcesheet.rules.spycraft.status import defense
from forcesheet.systems.spycraft.models import KEY
from forcesheet.systems.spycraft.stats.agents import agent_of
from forcesheet.systems.spycraft.stats.saves import save_bonus


def others_in_encounter(character: Character, is_gm: bool) -> dict[int, str]:
    """The names, by id, of those whom this person may know of."""
    campaign = character.campaign
    ids = [row.character_id for row in campaign.rows(Combatant) if is_gm or not row.secret]
    others = list(Character.objects.filter(pk__in=ids).exclude(pk=character.pk)) if ids else []
    for one in others:
        one.campaign = campaign
    return {one.pk: one.name for one in others if one.plays(KEY)}


def named_in_encounter(character: Character, name: str, is_gm: bool) -> int | None:
    others = others_in_encounter(character, is_gm)
    found = [pk for pk, other in others.items() if name_key(other) == name_key(name)]
    if len(found) > 1:
        raise BadInput(f"Several in the encounter are called “{name}”. Choose one.", field="target")
    return found[0] if found else None


def own_figures(check: Check, victim: Character) -> dict[str, Any]:
    """As fields of an `Attempt`."""
    agent = agent_of(victim)
    if "dc" in check.parameters:
        return {"dc": total(defense(agent))}
    will_save = total(save_bonus(victim, agent, "will"))
    return {"opposing_bonus": own_resistance(check, agent, will_save), "opposing_ranks": 0}
