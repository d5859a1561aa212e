"""What a secret result does to the known sheet once the players are told of it."""

from forcesheet.campaigns.models import Character
from forcesheet.rules.spycraft.lasting import Kind
from forcesheet.systems.spycraft.lasting import rows_of_kind
from forcesheet.systems.spycraft.models import SpycraftSheet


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
