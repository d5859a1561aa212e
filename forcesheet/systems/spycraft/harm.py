"""Hits, and what follows from any change in a character's health, however it came about."""

from typing import Any

from forcesheet.campaigns.models import Audience, Character
from forcesheet.campaigns.play import Play
from forcesheet.encounters.hits import add_hit, has_room_for_hit
from forcesheet.rules.dice import Dice
from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.modifiers import Modifier, figure, total
from forcesheet.rules.spycraft import hits
from forcesheet.rules.spycraft.agent import Agent
from forcesheet.rules.spycraft.check import Strike
from forcesheet.rules.spycraft.status import conditions, is_dead
from forcesheet.rules.spycraft.tables import CONDITIONS
from forcesheet.rules.verdicts import pass_or_fail
from forcesheet.systems.spycraft.display import words
from forcesheet.systems.spycraft.lasting import end_powers, gain
from forcesheet.systems.spycraft.models import KEY, SpycraftSheet
from forcesheet.systems.spycraft.stats.agents import agent_of, keep_health
from forcesheet.systems.spycraft.stats.saves import save_bonus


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


def tell_health(play: Play, character: Character, before: Agent, text: str, **more: Any) -> None:
    """`play.tell`, with the conditions that came and went."""
    had, has = conditions(before), conditions(agent_of(character))
    changes = [f"Now {CONDITIONS[key].lower()}." for key in has if key not in had]
    changes += [f"No longer {CONDITIONS[key].lower()}." for key in had if key not in has]
    play.tell(" ".join([text, *changes]), character, **more)
    follow_health(play, character)


def strike(play: Play, attacker: Character, victim: Character, weapon: str, hit: Strike) -> None:
    """It waits on a player's character, and on anyone with a save to roll."""
    waits = not victim.npc or hits.damage_save_dc(agent_of(victim), hit) is not None
    # Other attacks may have filled the queue while this one's roll was open.
    if not (waits and has_room_for_hit(victim)):
        take(play, victim, hit, play.dice_from(None), "is hit")
        return
    # That it waits would tell the players that a hidden character is a standard one.
    to = Audience.GM if victim.hidden else Audience.PARTY
    summary = words.hit_summary(hit)
    add_hit(play, KEY, attacker, victim, weapon=weapon, summary=summary, particulars=hit, to=to)


def take(play: Play, character: Character, hit: Strike, dice: Dice, verb: str) -> hits.Taken:
    agent = agent_of(character)
    bonus = save_bonus(character, agent, "damage")
    taken = hits.take_hit(agent, hit, total(bonus), dice)
    keep_health(character, taken.agent)
    gain(character, taken.effects)
    rolled: dict[str, Any] = {}
    if save := taken.save:
        against = f"against DC {taken.dc}"
        rolled = {
            "dice": dice.rolled,
            "working": [Modifier("d20", save.natural), *bonus],
            "verdict": pass_or_fail("Damage save", save.success, figure(save.result), against),
        }
    tell_health(play, character, agent, " ".join([f"{character} {verb}.", *taken.notes]), **rolled)
    return taken
