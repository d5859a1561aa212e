"""A character's last check, whose symbols can be spent until their next."""

from forcesheet.campaigns.models import Character
from forcesheet.campaigns.play import Play
from forcesheet.rules.force_and_destiny.checks import Symbols
from forcesheet.systems.force_and_destiny.models import LastCheck


def last_check(character: Character) -> LastCheck | None:
    return next(iter(character.rows(LastCheck)), None)


def forget(character: Character) -> None:
    if earlier := last_check(character):
        earlier.delete()


def record(
    play: Play,
    character: Character,
    title: str,
    symbols: Symbols,
    *,
    secret: bool = False,
    keep: bool = False,
) -> LastCheck:
    """Every check calls it once. With nothing to spend, the row is stored only with `keep`."""
    forget(character)
    check = LastCheck(
        character=character,
        title=title,
        successes=symbols.net_successes,
        advantages=symbols.net_advantages,
        triumphs=symbols.triumph,
        despairs=symbols.despair,
        secret=secret,
    )
    if keep or check.left != Symbols():
        check.save()
    return check
