"""For the dialog that every check shares, and for what checks leave behind."""

from django import template

from forcesheet.campaigns.models import Character, Effect
from forcesheet.campaigns.registry import Action
from forcesheet.encounters.order import combatant
from forcesheet.systems.force_and_destiny import aftermath, temporary
from forcesheet.systems.force_and_destiny.models import ForceTable

register = template.Library()


@register.filter
def takes(action: Action, field: str) -> bool:
    return field in action.form.model_fields


@register.filter
def has_destiny(character: Character) -> bool:
    pool = character.campaign.one(ForceTable).destiny
    return bool(pool.dark if character.npc else pool.light)


@register.filter
def temporary_modifiers(character: Character) -> list[Effect]:
    return temporary.running(character)


@register.filter
def lasting(character: Character) -> list[Effect]:
    return [*temporary.running(character), *aftermath.held(character, aftermath.STIMPACKS)]


@register.filter
def may_catch_breath(character: Character) -> bool:
    return bool(aftermath.held(character, aftermath.BREATHER)) and not combatant(character)


@register.filter
def fear_offers(character: Character) -> list[Effect]:
    return aftermath.held(character, aftermath.FEAR)
