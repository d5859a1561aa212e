"""Game time, scenes and missions, for every system at once."""

from collections.abc import Iterator

from forcesheet.campaigns.effects import end_effects
from forcesheet.campaigns.models import Character, Effect
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.systems import System, kept_systems
from forcesheet.rules.effects import DAY, duration

YEAR = 365 * DAY
LONGEST_ADVANCE = 1_000 * YEAR


def running_effects(play: Play) -> list[Effect]:
    """Time passes for the archived too, and in systems that are turned off."""
    return [effect for character in _everyone(play) for effect in character.rows(Effect)]


def _everyone(play: Play) -> list[Character]:
    Character.load_together(everyone := play.on_the_clock())
    return everyone


def _sheet_holders(play: Play) -> Iterator[tuple[System, list[Character]]]:
    for system in kept_systems(play.campaign):
        yield system, [one for one in _everyone(play) if one.rows(system.sheet.model)]


def close_rolls(play: Play) -> None:
    for system, holders in _sheet_holders(play):
        for character in holders:
            if system.has_open_roll(character):
                system.close_roll(play, character)


def advance(play: Play, seconds: int) -> None:
    close_rolls(play)
    until = play.campaign.clock + seconds
    play.tell(f"The clock moves on by {duration(seconds)}.")
    for system, holders in _sheet_holders(play):
        with play.among(holders):
            system.time_passes(play, until)
    expired = [
        effect
        for effect in running_effects(play)
        if effect.expires_at is not None and effect.expires_at <= until
    ]
    end_effects(play, expired, "its time ran out")
    play.campaign.clock = until
    play.campaign.save()


def end_scene(play: Play) -> None:
    """The caller closes open rolls first, and says what ended."""
    for system, holders in _sheet_holders(play):
        with play.among(holders):
            system.scene_ends(play)
    ending = [effect for effect in running_effects(play) if effect.ends_with_scene]
    end_effects(play, ending, "the scene ended")
    play.campaign.scene += 1
    play.campaign.save()
