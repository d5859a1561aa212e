"""What the templates get. A sheet's `view` is the `Hero` that the actions read too."""

from forcesheet.campaigns.models import Campaign, Character
from forcesheet.systems.mutants_masterminds.models import HeroSheet, Trip


def calling(character: Character) -> str:
    return f"Power level {character.one(HeroSheet).power_level}"


def trips(campaign: Campaign, characters: list[Character]) -> list[tuple[Character, Trip]]:
    return [(character, trip) for character in characters for trip in character.rows(Trip)]
