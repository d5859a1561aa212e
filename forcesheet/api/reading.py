"""Characters and campaigns as the routes reply with them: the core's fields, and the fight's."""

from typing import Any

from forcesheet.campaigns.editing import edits
from forcesheet.campaigns.models import Campaign, Character, Member
from forcesheet.campaigns.systems import systems_of
from forcesheet.encounters.reading import read_encounter, read_fighter


def character_fields(viewer: Member, character: Character) -> dict[str, Any]:
    fields = edits.read_character(viewer, character)
    for system in systems_of(character.campaign):
        fields[system.key] |= read_fighter(character, system.key)
    return fields


def campaign_fields(viewer: Member, campaign: Campaign) -> dict[str, Any]:
    return edits.read_campaign(viewer, campaign) | {"encounter": read_encounter(viewer, campaign)}
