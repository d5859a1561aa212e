"""Running abilities and their holds: how they begin, what they are called, and how they end."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from forcesheet.campaigns.engine.signals import acted
from forcesheet.campaigns.models import Audience, Character
from forcesheet.campaigns.play import Play
from forcesheet.rules.names import name_key
from forcesheet.systems.gurps.consequences import end_temptation
from forcesheet.systems.gurps.models import Ability, Hold, Running


def _tell(play: Play, row: Running | Hold, text: str) -> None:
    play.tell(text, row.character, to=Audience.GM if row.secret else Audience.PARTY)


def running_of(ability: Ability) -> list[Running]:
    return [row for row in ability.character.rows(Running) if row.name == ability.name]


def begin(
    play: Play, ability: Ability, margin: int, target: Character | None, resistance: int | None
) -> None:
    character, now = ability.character, play.campaign.clock
    for earlier in running_of(ability):
        end(play, earlier)
    terms = {
        "name": ability.name,
        "margin": margin,
        "due_at": now + ability.duration,
        "last_roll_at": now,
        "secret": play.secret,
    }
    Running(character=character, target=_known_name(target), resistance=resistance, **terms).save()
    if target:
        known_as = _known_name(character)
        Hold(character=target, attacker=character, attacker_name=known_as, **terms).save()


def _known_name(character: Character | None) -> str:
    return character.name if character and not character.hidden else ""


@receiver(acted)
def forget_the_hidden(play: Play, **_: Any) -> None:
    """Players export these rows, so they stop naming someone who has just been hidden."""
    for change in play.recorder.changes():
        one, was = change.row, change.before or {}
        if isinstance(one, Character) and one.hidden and was.keys() & {"npc", "revealed"}:
            _unname(play, one)


def _unname(play: Play, hidden: Character) -> None:
    for running in hidden.rows(Running):
        for hold in holds_of(play, running):
            hold.attacker_name = ""
            hold.save()
    for hold in hidden.rows(Hold):
        for running in _sources_of(play, hold):
            running.target = ""
            running.save()


def names_in_holds(character: Character) -> dict[Running | Hold, str]:
    """Who is on the other side of each row, as whoever is reading the sheet may know them now."""
    running, holds = character.rows(Running), character.rows(Hold)
    names: dict[Running | Hold, str] = {row: row.target for row in running}
    names |= {row: row.attacker_name for row in holds}
    if not holds and all(row.resistance is not None for row in running):
        return names
    # Read afresh, since a player's copy of a hold has no attacker.
    either_side = Q(character=character) | Q(attacker=character)
    for hold in Hold.objects.filter(either_side).select_related("character", "attacker"):
        held = hold.character_id == character.pk
        other = hold.attacker if held else hold.character
        name = _known_name(other) if character.concealed else str(other or "")
        for row in [hold] if held else [one for one in running if one.name == hold.name]:
            names[row] = name
    return names


def holds_of(play: Play, running: Running) -> list[Hold]:
    everyone = play.on_the_clock()
    Character.load_together(everyone)
    return [
        hold
        for target in everyone
        for hold in target.rows(Hold)
        if (hold.attacker_id, hold.name) == (running.character_id, running.name)
    ]


def end(play: Play, running: Running) -> None:
    for hold in holds_of(play, running):
        _tell(play, hold, f"{hold.character} is free of {hold.name}.")
        hold.delete()
    running.delete()


def _sources_of(play: Play, hold: Hold) -> list[Running]:
    attacker = play.any_character(hold.attacker_id) if hold.attacker_id else None
    return [row for row in attacker.rows(Running) if row.name == hold.name] if attacker else []


def break_hold(play: Play, hold: Hold) -> None:
    sources = _sources_of(play, hold)
    for running in sources:
        _tell(play, running, f"{running.character}’s {running.name} is broken.")
        end(play, running)
    if not sources:
        hold.delete()


def follow_abilities(play: Play, character: Character, renamed: Mapping[str, str]) -> None:
    """After an edit, what is running takes its ability's name, or ends if that is gone.

    `renamed` gives the new name for the `name_key` of each old one.
    """
    names = {name_key(row.name): row.name for row in character.rows(Ability)} | dict(renamed)
    # Holds are found by name, so all are found before any is renamed.
    sides: list[tuple[Running | Hold, str]] = []
    for running in character.rows(Running):
        if name := names.get(name_key(running.name)):
            sides += [(running, name), *((hold, name) for hold in holds_of(play, running))]
        else:
            end(play, running)
    for side, name in sides:
        side.name = name
        side.save()


def character_leaves(play: Play, character: Character) -> None:
    for running in character.rows(Running):
        _tell(play, running, f"{character}’s {running.name} ends.")
        end(play, running)
    for hold in character.rows(Hold):
        break_hold(play, hold)
    end_temptation(character)


def time_passes(play: Play, until: int) -> None:
    for character in play.characters():
        if character.archived:  # Release 1.0.0 archived characters with their holds.
            character_leaves(play, character)
        for running in character.rows(Running):
            if play.campaign.clock < running.due_at <= until:
                text = f"{character}’s {running.name} runs out: maintain it or drop it."
                _tell(play, running, text)
