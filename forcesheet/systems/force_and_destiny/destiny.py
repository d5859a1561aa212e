"""The opening of the Destiny pool: one roll each, then the paragons' and dark siders' turns."""

from collections.abc import Iterable
from dataclasses import astuple

from forcesheet.campaigns.models import Character
from forcesheet.campaigns.play import Play
from forcesheet.rules.dice import Dice
from forcesheet.rules.force_and_destiny.destiny import Destiny, opening_adjustments
from forcesheet.rules.force_and_destiny.force import roll_force
from forcesheet.systems.force_and_destiny.display import verdicts
from forcesheet.systems.force_and_destiny.models import ForceSheet, ForceTable
from forcesheet.systems.force_and_destiny.models.campaign import MOST_DESTINY
from forcesheet.systems.force_and_destiny.models.sheet import KEY


def yet_to_roll(characters: Iterable[Character]) -> list[Character]:
    return [one for one in characters if owes_roll(one)]


def owes_roll(character: Character) -> bool:
    in_session = character.campaign.session is not None
    return in_session and takes_part(character) and not character.one(ForceSheet).destiny_face


def takes_part(character: Character) -> bool:
    return character.present and character.plays(KEY)


def roll_for(play: Play, character: Character, dice: Dice) -> None:
    sheet, campaign_sheet = character.one(ForceSheet), play.campaign.one(ForceTable)
    pips = roll_force(1, dice)
    sheet.destiny_face = dice.rolled[-1].face
    sheet.save()
    campaign_sheet.store_destiny(campaign_sheet.destiny.plus(pips))
    play.tell(
        f"{character} rolls {pips} for Destiny: the pool is {campaign_sheet.destiny}.",
        character,
        dice=dice.rolled[-1:],
        verdict=verdicts.of_pips("Destiny", pips),
    )


def owed_adjustments(characters: Iterable[Character]) -> list[ForceSheet]:
    sheets = [one.one(ForceSheet) for one in characters if takes_part(one)]
    return [sheet for sheet in sheets if sheet.destiny_face and not sheet.destiny_adjusted]


def adjust_if_all_rolled(play: Play) -> None:
    """Someone who arrives later has their turn after their own roll."""
    if play.campaign.session is None or yet_to_roll(play.characters()):
        return
    campaign_sheet = play.campaign.one(ForceTable)
    sheets = owed_adjustments(play.characters())
    for step in opening_adjustments(
        campaign_sheet.destiny, [one.standing.alignment for one in sheets]
    ):
        if step.after == step.before:
            deed = "of the dark side, finds no light point to use"
        elif step.after.light > step.before.light:
            deed = "a paragon, adds a light point"
        else:
            deed = "of the dark side, uses a light point"
        character = sheets[step.index].character
        # A pool that was edited to the brim must not stop someone from leaving.
        campaign_sheet.store_destiny(
            Destiny(*(min(side, MOST_DESTINY) for side in astuple(step.after)))
        )
        play.tell(f"{character}, {deed}: Destiny is {campaign_sheet.destiny}.", character)
    for sheet in sheets:
        sheet.destiny_adjusted = True
        sheet.save()
        play.rely_on(sheet, "destiny_face")


def party_changes(play: Play, character: Character) -> None:
    """The last one who had yet to roll may have left."""
    if play.campaign.plays(KEY):
        adjust_if_all_rolled(play)
