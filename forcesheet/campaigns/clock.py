"""Game time, scenes and missions, for every system at once."""

from forcesheet.campaigns.effects import end_effects
from forcesheet.campaigns.models import Effect
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.systems import systems_of
from forcesheet.rules.effects import DAY, duration

YEAR = 365 * DAY
LONGEST_ADVANCE = 1_000 * YEAR


def running_effects(play: Play) -> list[Effect]:
    """Those of a system that is turned off wait, untouched, until it is back."""
    return [
        effect
        for character in play.characters()
        for effect in character.rows(Effect)
        if play.campaign.plays(effect.system)
    ]


def close_rolls(play: Play) -> None:
    for system in systems_of(play.campaign):
        for character in play.characters():
            if system.has_open_roll(character):
                system.close_roll(play, character)


def advance(play: Play, seconds: int) -> None:
    close_rolls(play)
    until = play.campaign.clock + seconds
    play.tell(f"The clock moves on by {duration(seconds)}.")
    for system in systems_of(play.campaign):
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
    for system in systems_of(play.campaign):
        system.scene_ends(play)
    ending = [effect for effect in running_effects(play) if effect.ends_with_scene]
    end_effects(play, ending, "the scene ended")
    play.campaign.scene += 1
    play.campaign.save()
