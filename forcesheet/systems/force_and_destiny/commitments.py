"""Committed Force dice, kept within the rating and under their power's name."""

from collections.abc import Iterator

from forcesheet.campaigns.models import Character, Effect
from forcesheet.campaigns.play import Play
from forcesheet.rules.wording import counted
from forcesheet.systems.force_and_destiny.models import ForcePower, ForceSheet

#: Joins a power's name to that of the upgrade which holds the dice.
BEFORE_UPGRADE = " – "


def to_purpose(sheet: ForceSheet, purpose: str) -> list[Effect]:
    return [one for one in sheet.commitments if one.value.casefold() == purpose.casefold()]


def to_power(sheet: ForceSheet, name: str) -> list[Effect]:
    """Under any of its upgrades too."""
    start = f"{name}{BEFORE_UPGRADE}".casefold()
    return [
        one
        for one in sheet.commitments
        if f"{one.value}{BEFORE_UPGRADE}".casefold().startswith(start)
    ]


def label_for(purpose: str) -> str:
    return f"the commitment of Force dice to {purpose}"


def dice_in_words(count: int) -> str:
    return counted(count, "Force die", "Force dice")


def release(play: Play, sheet: ForceSheet, commitment: Effect, count: int) -> None:
    if count < commitment.amount:
        commitment.amount -= count
        commitment.save()
    else:
        commitment.delete()
    play.tell(
        f"{sheet.character} releases {dice_in_words(count)} from {commitment.value}, "
        f"and has {sheet.force_dice} free.",
        sheet.character,
    )


def release_excess(play: Play, sheet: ForceSheet) -> None:
    """The rating has fallen. The latest commitments give way first."""
    for commitment in reversed(sheet.commitments):
        if (excess := sheet.committed - sheet.force_rating) > 0:
            release(play, sheet, commitment, min(excess, commitment.amount))


def follow_renames(play: Play, sheet: ForceSheet) -> None:
    for change in play.recorder.changes():
        power, was = change.row, (change.before or {}).get("name")
        if not (isinstance(power, ForcePower) and power.about == sheet.about):
            continue
        if was and change.after and not to_power(sheet, power.name):
            for commitment in to_power(sheet, was):
                purpose = power.name + commitment.value[len(was) :]
                commitment.value, commitment.label = purpose, label_for(purpose)
                commitment.save()


def faults(character: Character) -> Iterator[str]:
    sheet = character.one(ForceSheet)
    if sheet.committed > sheet.force_rating:
        yield (
            f"{character} would have {dice_in_words(sheet.committed)} committed "
            f"at Force rating {sheet.force_rating}."
        )
    if len({one.value.casefold() for one in sheet.commitments}) < len(sheet.commitments):
        yield f"{character} has committed dice to that power again since."
