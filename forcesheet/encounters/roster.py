"""Brings characters into the encounter and takes them out."""

from collections.abc import Collection

from forcesheet.campaigns.effects import end_effects
from forcesheet.campaigns.engine.releasing import leave_systems
from forcesheet.campaigns.models import Character, Effect
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.systems import all_systems, kept_systems
from forcesheet.encounters import order
from forcesheet.encounters.fighting import FIGHTING
from forcesheet.encounters.models import Combatant, Hit, Side
from forcesheet.rules.effects import ENCOUNTER
from forcesheet.rules.errors import BadInput, NotAllowed


def require_roles(
    characters: list[Character], allies: Collection[int], unseen: Collection[int]
) -> None:
    for field, ids in (("allies", allies), ("unseen", unseen)):
        if set(ids) - {one.pk for one in characters}:
            raise BadInput(f"The {field} must be among those who are in it.", field=field)
    for one in characters:
        if one.pk in unseen:
            require_hidden(one)


def require_hidden(character: Character) -> None:
    if not character.hidden:
        raise NotAllowed(
            f"Players can read {character}’s sheet, so they cannot be unseen.", field="unseen"
        )


def bring_in(
    play: Play, characters: list[Character], allies: Collection[int], unseen: Collection[int]
) -> None:
    encounter = order.require_running(play.campaign)
    require_roles(characters, allies, unseen)
    Character.load_together(characters)
    for one in characters:
        if order.combatant(one):
            raise NotAllowed(f"{one} is in the encounter already.")
        if not one.plays(encounter.system):
            raise NotAllowed(f"{one} does not play {all_systems()[encounter.system].name}.")
        row = Combatant(campaign=play.campaign, character=one, secret=one.pk in unseen)
        row.side = Side.OPPOSITION if one.npc and one.pk not in allies else Side.PARTY
        if one.npc:
            standing = FIGHTING[encounter.system].standing(one)
            row.standing, row.members = standing.left, standing.members
        row.save()


def roll_for(play: Play, characters: list[Character]) -> None:
    fighting = FIGHTING[order.require_running(play.campaign).system]
    Character.load_together(characters)
    for one in characters:
        order.take_place(play, one, fighting.initiative(play, one))


def take_out(play: Play, character: Character) -> None:
    """Their slot goes with them, and the turn passes on if it was that one."""
    row = order.require_combatant(character)
    order.spare_claimed_slot(play.campaign, row)
    if row.current and len(order.slots(play.campaign)) > 1:
        order.pass_turn(play)
    row.delete()
    left = order.slots(play.campaign)
    for other in left:
        if other.claimant_id == character.pk:
            other.claimant_id = None
    order.arrange(play.campaign, left)
    release(play, character, "they are out of the encounter")
    order.begin_if_ready(play)


def release(play: Play, character: Character, because: str) -> None:
    FIGHTING[order.require_running(play.campaign).system].encounter_ends(play, character)
    end_encounter_effects(play, character, because)


def end_encounter_effects(play: Play, character: Character, because: str) -> None:
    end_effects(play, [one for one in character.rows(Effect) if one.ends_on == ENCOUNTER], because)


def set_unseen(play: Play, row: Combatant, unseen: bool) -> None:
    """By a new row, so that the history has one that players saw and one that they did not."""
    image = row.image() | {"secret": unseen, "shown_current": False, "shown_claimant_id": None}
    row.delete()
    Combatant(**image | {"campaign": play.campaign}).save()
    order.arrange(play.campaign, order.slots(play.campaign))


def put_away(play: Play, character: Character) -> None:
    character.archived, character.absent = True, False
    character.save()
    play.tell(f"{character} is put away.", character)
    leave_systems(play, character, kept_systems(character))
    character.remove(Hit, character.rows(Hit))
