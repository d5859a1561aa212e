"""What a secret result does to the known sheet once the players are told of it."""

from forcesheet.campaigns.effects import effects_of
from forcesheet.campaigns.models import Character, Effect
from forcesheet.campaigns.play import Play
from forcesheet.rules.spycraft.lasting import Kind, identity
from forcesheet.systems.spycraft.lasting import rows_of_kind
from forcesheet.systems.spycraft.models import KEY, SpycraftSheet


def roll_revealed(play: Play, character: Character, rows: list[object]) -> None:
    effects = [row for row in rows if isinstance(row, Effect) and row.kind != Kind.DIE_SPENT]
    # While they were secret, they left standing the known effects that they replace.
    replacing = {identity(effect.rule) for effect in effects}
    for old in effects_of(character, KEY):
        if not old.secret and old not in effects and identity(old.rule) in replacing:
            old.delete()
    if any(effect.kind in (Kind.FIND, Kind.SOUGHT) for effect in effects):
        end_secret_search(character)
    take_revealed_dice(character)


def take_revealed_dice(character: Character) -> None:
    """A die that made a secret critical leaves the sheet when that is known."""
    sheet = character.one(SpycraftSheet)
    for spent in rows_of_kind(character, Kind.DIE_SPENT):
        if not spent.secret:
            sheet.action_dice = max(0, sheet.action_dice + spent.amount)
            sheet.save()
            spent.delete()


def end_secret_search(character: Character) -> None:
    for sought in rows_of_kind(character, Kind.SOUGHT):
        sought.delete()
