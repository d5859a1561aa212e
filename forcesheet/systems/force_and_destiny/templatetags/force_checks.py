"""What the dialog that every check shares needs to know."""

from django import template

from forcesheet.campaigns.models import Character
from forcesheet.campaigns.registry import Action
from forcesheet.systems.force_and_destiny.models import ForceTable

register = template.Library()


@register.filter
def takes(action: Action, field: str) -> bool:
    return field in action.form.model_fields


@register.filter
def has_destiny(character: Character) -> bool:
    pool = character.campaign.one(ForceTable).destiny
    return bool(pool.dark if character.npc else pool.light)
