"""A Force roll stays open until its pips are chosen or the clock moves."""

from fractions import Fraction

from forcesheet.campaigns.models import Character
from forcesheet.campaigns.play import Play
from forcesheet.rules.dice import Dice
from forcesheet.rules.force_and_destiny.force import Pips, roll_force
from forcesheet.rules.force_and_destiny.odds import force_odds
from forcesheet.systems.force_and_destiny import hits
from forcesheet.systems.force_and_destiny.display import verdicts
from forcesheet.systems.force_and_destiny.models import ForceSheet, OpenRoll


def has_open_roll(character: Character) -> bool:
    return bool(character.rows(OpenRoll))


def point_chances(count: int, sheet: ForceSheet) -> list[tuple[int, Fraction, Fraction]]:
    """The chance of at least so many Force points: from one's own pips, and from all."""
    odds = force_odds(count, sheet.fallen)
    return [(points, *odds.at_least(points)) for points in range(1, max(odds.every) + 1)]


def open_roll(
    play: Play,
    character: Character,
    count: int,
    purpose: str,
    dice: Dice,
    *,
    for_check: bool = False,
) -> Pips:
    pips = roll_force(count, dice)
    rolled = dice.rolled[-count:]
    faces = " ".join(one.face for one in rolled)
    OpenRoll.objects.create(character=character, faces=faces, purpose=purpose, for_check=for_check)
    play.rely_on(character.one(ForceSheet), "force_rating")
    why = f" for {purpose}" if purpose else ""
    play.tell(
        f"{character} reaches for the Force{why}: {pips}.",
        character,
        dice=rolled,
        verdict=verdicts.of_pips(purpose or "The Force", pips),
    )
    return pips


def close_roll(play: Play, character: Character) -> None:
    character.one(OpenRoll).delete()
    play.tell(f"{character}’s Force roll closes with no pips used.", character)
    hits.release(play, character)
