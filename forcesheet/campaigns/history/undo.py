"""Puts an event's old values back, unless the result is a state that play could not reach."""

from collections import defaultdict
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, Q

from forcesheet.campaigns.engine import access
from forcesheet.campaigns.engine.releasing import leave_systems
from forcesheet.campaigns.history.blockers import (
    Blocked,
    blocked_by,
    built_on,
    events_standing_after,
    newest,
    outlived,
    standing_after,
)
from forcesheet.campaigns.history.faults import Fault, faults_in, open_rolls
from forcesheet.campaigns.models import Campaign, Change, Character, Event, Member, Owned, Row
from forcesheet.campaigns.models.tracking import Tracked
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import ACTIONS, Kind, Who
from forcesheet.campaigns.systems import System, all_systems, systems_of
from forcesheet.rules.errors import BadInput, Forbidden, NotAllowed, Refusal, TooLarge

_CHARACTER = Character._meta.label_lower
_MOST_SUSPECTS = 12


def objection(member: Member, event: Event) -> Refusal | None:
    """Why this person cannot undo this event, as far as the event itself shows."""
    action = ACTIONS.get(event.action)
    if not member.is_gm:
        if event.actor_id != member.user_id or action is None or action.who is Who.GM:
            return Forbidden("Players can undo only what they did themselves.")
        if event.has_dice:
            return Forbidden("Only a GM can undo a roll.")
    if event.undone:
        return NotAllowed("That has been undone already.")
    if action is None or not action.undoable:
        return NotAllowed("That kind of event cannot be undone.")
    return None


def undo(play: Play, event: Event) -> None:
    if refusal := objection(play.member, event):
        raise refusal
    if event.character_id:
        character = play.character(event.character_id, or_archived=True)
        access.require_right(play.member, ACTIONS[event.action], character)
    changes = [one for one in event.changes.order_by("-pk") if _is_put_back(event, one)]
    if event.kind == Kind.EDIT and not play.is_gm:
        # An import names no one character, and those it changed may have been handed over.
        for pk in {change.character_id for change in changes if change.character_id}:
            edited = play.character(pk, or_archived=True)
            access.require_right(play.member, ACTIONS["character.edit"], edited)
    if blocker := built_on(event, changes):
        raise blocked_by(play.member, blocker)
    touched = {change.character_id for change in changes if change.character_id}
    played = {one: _played(one) for one in map(play.any_character, sorted(touched)) if one}
    if _nothing_happened_since(event):
        _reverse(play, event, changes)
    else:
        _reverse_if_reachable(play, event, changes, touched)
    event.undone = True
    event.save(update_fields=["undone"])
    play.undoes = event
    for character, systems in played.items():
        if left := [one for one in systems if one not in _played(character)]:
            leave_systems(play, character, [one for one in left if play.campaign.plays(one.key)])


def _is_put_back(event: Event, change: Change) -> bool:
    """What was written as a session ended is kept, and a value only relied on never changed."""
    written = event.action == "session.end" and change.field in ("title", "recap")
    return change.before != change.after and not written


def _played(character: Character) -> list[System]:
    return [] if character.archived else systems_of(character)


def _nothing_happened_since(event: Event) -> bool:
    """Undoing it then leads back to a state that the campaign has been in."""
    later = Event.objects.filter(campaign=event.campaign_id, pk__gt=event.pk)
    return not later.filter(Q(undone=False, undoes=None) | Q(undoes__lt=event)).exists()


def _reverse_if_reachable(
    play: Play, event: Event, changes: list[Change], touched: set[int]
) -> None:
    """A fault that was there already does not stop it, since undo may be the way out."""
    known = set(faults_in(play.campaign.pk, touched))
    were_open = open_rolls(play.campaign.pk, touched)
    restored = _reverse(play, event, changes)
    reopened = {pk for pk, _ in open_rolls(play.campaign.pk, touched) - were_open}
    if blocker := outlived(event, play.campaign, restored, reopened):
        raise blocked_by(play.member, blocker)
    for fault in faults_in(play.campaign.pk, touched):
        if fault not in known:
            raise _unreachable(play, event, fault)


def _unreachable(play: Play, event: Event, fault: Fault) -> Blocked:
    about = fault.character
    if about and about.hidden and not play.is_gm:
        return blocked_by(play.member, None)
    # A change of the table's own, such as the time, has no character.
    related = Change.objects.filter(event=OuterRef("pk"))
    if about:
        related = related.filter(Q(character=about) | Q(character=None))
    suspects = events_standing_after(event).filter(Exists(related)).values_list("pk", flat=True)
    message = f"That cannot be undone after what has happened since. {fault.text}"
    return Blocked(message, suspects[:_MOST_SUSPECTS])


def _reverse(play: Play, event: Event, changes: list[Change]) -> list[Tracked]:
    # Characters are archived, never deleted, so a new one keeps its rows.
    newcomers = {one.row for one in changes if one.creates and one.model == _CHARACTER}
    for pk in newcomers:
        newcomer = play.character(pk, or_archived=True)
        newcomer.archived, newcomer.absent = True, False
        newcomer.save()
    changes = [change for change in changes if change.character_id not in newcomers]
    try:
        with transaction.atomic():
            restored = _put_back(play, changes)
    except (IntegrityError, BadInput, TooLarge):
        # What would come back has been replaced by something of the same name, or has no room.
        later = standing_after(event).filter(
            model__in={change.model for change in changes},
            character=changes[0].character_id,
            event__campaign=play.campaign,
        )
        raise blocked_by(play.member, newest(later)) from None
    _refuse_if_orphaning(play, event, changes)
    return restored


def _refuse_if_orphaning(play: Play, event: Event, changes: list[Change]) -> None:
    """Removing the event's rows must not take with them rows that were added later."""
    made = {(change.model, change.row) for change in changes if change.creates}
    for one in play.recorder.changes():
        label = one.row._meta.label_lower
        if one.after is None and (label, one.row_id) not in made:
            later = standing_after(event).filter(model=label, row=one.row_id)
            raise blocked_by(play.member, newest(later))


def _put_back(play: Play, changes: list[Change]) -> list[Tracked]:
    images: defaultdict[tuple[type[Tracked], int], dict[str, Any]] = defaultdict(dict)
    for change in changes:
        if change.creates:
            for row in change.tracked_model._default_manager.filter(pk=change.row):
                _attached(play, row).delete()
        elif change.field:
            images[change.tracked_model, change.row][change.field] = change.before
    restored = []
    for (model, pk), image in images.items():
        row = _current(play, model, pk)
        row.assume(image)
        row.save()
        restored.append(row)
    for change in changes:
        if change.deletes:
            row = change.tracked_model()
            row.assume({"id": change.row, **change.before})
            _attached(play, row).save()
            restored.append(row)
    for row in restored:
        _refuse_if_dangling(row)
        _refuse_if_repeated(row)
    return restored


def _current(play: Play, model: type[Tracked], pk: int) -> Tracked:
    row: Tracked | None
    if model is Campaign:
        row = play.campaign
    elif model is Character:
        row = play.any_character(pk)
    else:
        row = model._default_manager.filter(pk=pk).first()
    if row is None:
        raise NotAllowed("What that changed is no longer there.")
    return _attached(play, row)


def _attached(play: Play, row: Tracked) -> Tracked:
    if isinstance(row, Owned):
        setattr(row, row.owner_field, play.any_character(row.about) if row.about else play.campaign)
    return row


def _refuse_if_repeated(row: Tracked) -> None:
    system = all_systems().get(row._meta.app_label)
    if system is None or not isinstance(row, Row):
        return
    for rows in system.block_for(type(row.holder)).lists.values():
        if rows.unique and rows.model is type(row):
            siblings = rows.model._default_manager.filter(**{row.owner_field: row.holder})
            rows.refuse_repeats(list(siblings.values_list(rows.unique, flat=True)))


def _refuse_if_dangling(row: Tracked) -> None:
    """The database would say so too, but only at the commit."""
    for column in row._meta.fields:
        target, pk = column.related_model, getattr(row, column.attname)
        if not isinstance(target, type) or target in (Campaign, Character) or pk is None:
            continue
        if not target._default_manager.filter(pk=pk).exists():
            raise NotAllowed(f"That cannot be undone: its {column.verbose_name} is gone.")
