"""Talents that the rules know by name, so that typed and imported sheets have them too."""

from forcesheet.campaigns.models import Character
from forcesheet.rules.names import same_name
from forcesheet.systems.force_and_destiny.models import Talent


def talent_ranks(character: Character, name: str) -> int:
    return sum(one.ranks for one in character.rows(Talent) if same_name(one.name, name))
