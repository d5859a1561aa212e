"""Keeps the encounter true as sheets change around it, whichever action changes them."""

from typing import Any

from django.dispatch import receiver

from forcesheet.campaigns.engine.signals import acted
from forcesheet.campaigns.models import Audience, Character
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Action, Kind
from forcesheet.encounters import order, roster
from forcesheet.encounters.fighting import FIGHTING
from forcesheet.encounters.models import Combatant, Encounter, Side
from forcesheet.encounters.seen import is_known, show_verdict, tell_seen


@receiver(acted)
def keep_up(play: Play, **_: Any) -> None:
    changes = play.recorder.changes()
    changed = {
        character
        for change in changes
        if change.row.about and (character := play.any_character(change.row.about))
        if character.npc or isinstance(change.row, Character)
    }
    rewound = play.undoes and any(isinstance(one.row, Combatant | Encounter) for one in changes)
    if not (changed or rewound):
        return
    if play.undoes:  # It writes to rows of its own, not to those that are held.
        for model in (Encounter, Combatant):
            play.campaign.hold(model, list(model.objects.filter(campaign=play.campaign)))
    if rewound:
        _drop_strays(play)
    if not (encounter := order.running(play.campaign)):
        return
    for row in play.campaign.rows(Combatant):
        if rewound or any(one.pk == row.character_id for one in changed):
            _follow(play, encounter, order.character_of(play, row))
    if rewound:
        order.arrange(play.campaign, order.slots(play.campaign))


@receiver(acted)
def show_rolls(play: Play, action: Action, **_: Any) -> None:
    """Players get the rolls of whoever they see, and hear when what they were told is undone."""
    if play.undoes:
        # An undo repeats each line to its audience, so only what the party was told is veiled.
        for line in play.veiled:
            if line.character and is_known(line.character):
                line.audience = Audience.PARTY
    elif action.kind in (Kind.ROLL, Kind.FORCE):
        for line in play.veiled:
            if "verdict" in line.detail and line.character and is_known(line.character):
                show_verdict(play, line)


def _drop_strays(play: Play) -> None:
    """Undoing a departure brings a row back, even if they have rejoined or the fight is over."""
    rows = sorted(play.campaign.rows(Combatant), key=lambda row: row.pk)
    newest = {row.character_id: row for row in rows if play.campaign.rows(Encounter)}
    for row in rows:
        if newest.get(row.character_id) is not row:
            row.delete()
    for row in [row for row in newest.values() if row.current][1:]:
        row.current = False


def _follow(play: Play, encounter: Encounter, character: Character) -> None:
    row = order.require_combatant(character)
    if character.archived or (
        play.campaign.plays(encounter.system) and not character.plays(encounter.system)
    ):
        tell_seen(play, f"{character} leaves the encounter.", character)
        roster.take_out(play, character)
        return
    if character.npc:
        _count(play, row, character, encounter.system)
    else:
        row.side = Side.PARTY
        row.save()
    if row.secret and not character.hidden:
        roster.set_unseen(play, row, False)


def _count(play: Play, row: Combatant, character: Character, key: str) -> None:
    # An undo leaves the rows that a character holds as they were.
    fresh = Character.objects.get(pk=character.pk) if play.undoes else character
    now = FIGHTING[key].standing(fresh)
    if now.left != row.standing:
        text = f"{character}: {now.left} of {now.members} standing."
        if now.defeated or now.members == 1:
            text = f"{character} is {'down' if now.defeated else 'up again'}."
        tell_seen(play, text, character)
    row.standing, row.members = now.left, now.members
    row.save()
