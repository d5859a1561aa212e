"""The opening of the Destiny pool: one roll each, then the paragons' and dark siders' turns."""

from collections.abc import Iterable

from forcesheet.campaigns.models import Character
from forcesheet.campaigns.play import Play
from forcesheet.rules.dice import Dice
from forcesheet.rules.force_and_destiny.destiny import opening_adjustments
from forcesheet.rules.force_and_destiny.force import roll_force
from forcesheet.systems.force_and_destiny.models import ForceSheet, ForceTable


def yet_to_roll(characters: Iterable[Character]) -> list[Character]:
    return [one for one in characters if owes_roll(one)]


def owes_roll(character: Character) -> bool:
    in_session = character.campaign.session is not None
    return in_session and character.present and not character.one(ForceSheet).destiny_face


def roll_for(play: Play, character: Character, dice: Dice) -> None:
    sheet, table = character.one(ForceSheet), play.campaign.one(ForceTable)
    pips = roll_force(1, dice)
    sheet.destiny_face = dice.rolled[-1].face
    sheet.save()
    table.store_destiny(table.destiny.plus(pips))
    play.tell(
        f"{character} rolls {pips} for Destiny: the pool is {table.destiny}.",
        character,
        dice=dice.rolled[-1:],
    )


def owed_adjustments(characters: Iterable[Character]) -> list[ForceSheet]:
    sheets = [one.one(ForceSheet) for one in characters if one.present]
    return [sheet for sheet in sheets if sheet.destiny_face and not sheet.destiny_adjusted]


def adjust_if_all_rolled(play: Play) -> None:
    """Someone who arrives later has their turn after their own roll."""
    if yet_to_roll(play.characters()):
        return
    table = play.campaign.one(ForceTable)
    sheets = owed_adjustments(play.characters())
    for step in opening_adjustments(table.destiny, [one.standing.alignment for one in sheets]):
        if step.after == step.before:
            deed = "of the dark side, finds no light point to use"
        elif step.after.light > step.before.light:
            deed = "a paragon, adds a light point"
        else:
            deed = "of the dark side, uses a light point"
        character = sheets[step.index].character
        table.store_destiny(step.after)
        play.tell(f"{character}, {deed}: Destiny is {step.after}.", character)
    for sheet in sheets:
        sheet.destiny_adjusted = True
        sheet.save()
