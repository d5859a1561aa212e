"""What follows from any change in a character's health, however it came about."""

from forcesheet.campaigns.models import Character
from forcesheet.campaigns.play import Play
from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.spycraft.status import is_dead
from forcesheet.systems.spycraft.lasting import end_powers
from forcesheet.systems.spycraft.models import SpycraftSheet
from forcesheet.systems.spycraft.stats.agents import agent_of


def require_alive(character: Character) -> None:
    if is_dead(agent_of(character)):
        raise NotAllowed(f"{character} is dead. If that is a mistake, undo it or edit the sheet.")


def follow_health(play: Play, character: Character) -> None:
    sheet = character.one(SpycraftSheet)
    if sheet.hours_rested and sheet.wounds >= sheet.constitution:
        sheet.hours_rested = 0
        sheet.save()
    if is_dead(agent_of(character)):
        end_powers(play, character, "they are dead")
