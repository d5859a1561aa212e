"""Ends what a character has under way in the systems that they stop playing."""

from forcesheet.campaigns.models import Character
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.systems import System


def leave_systems(play: Play, character: Character, systems: list[System]) -> None:
    """No page will offer to finish or release what the character has under way in these."""
    for system in systems:
        if system.has_open_roll(character):
            system.close_roll(play, character)
        system.character_leaves(play, character)
