"""Whether a campaign is in a state that play could have left it in."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Q

from forcesheet.campaigns.forms import MOST_CHARACTERS
from forcesheet.campaigns.models import Campaign, Character
from forcesheet.campaigns.systems import kept_systems


@dataclass(frozen=True)
class Fault:
    text: str
    character: Character | None = None


def faults_in(campaign_id: int, also: set[int]) -> list[Fault]:
    """Of the table, those in play and these others, as they are stored."""
    campaign = Campaign.objects.get(pk=campaign_id)
    characters = list(campaign.characters.filter(Q(archived=False) | Q(pk__in=also)))
    Character.load_together(characters)
    return [Fault(text) for text in _of_table(campaign, characters)] + [
        Fault(text, character) for character in characters for text in _of_character(character)
    ]


def open_rolls(campaign_id: int, character_ids: set[int]) -> set[tuple[int, str]]:
    """Characters' ids and systems' keys, as they are stored."""
    characters = list(Campaign.objects.get(pk=campaign_id).characters.filter(pk__in=character_ids))
    Character.load_together(characters)
    return {
        (character.pk, system.key)
        for character in characters
        for system in kept_systems(character)
        if system.has_open_roll(character)
    }


def _of_table(campaign: Campaign, characters: list[Character]) -> Iterator[str]:
    if sum(not one.archived for one in characters) > MOST_CHARACTERS:
        yield f"The campaign would hold more than {MOST_CHARACTERS} characters."
    for system in kept_systems(campaign):
        yield from system.table_faults(campaign)


def _of_character(character: Character) -> Iterator[str]:
    systems = kept_systems(character)
    if character.absent and character.campaign.session is None:
        yield f"{character} would be missing a session while none is open."
    if sum(bool(system.has_open_roll(character)) for system in systems) > 1:
        yield f"{character} would have two rolls open."
    for system in systems:
        yield from system.faults(character)
