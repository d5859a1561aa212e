"""Puts an event's old values back, unless something that still stands depends on the new ones."""

from collections import defaultdict
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet

from forcesheet.campaigns import access
from forcesheet.campaigns.models import Campaign, Change, Character, Event, Member, Owned, Row
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import ACTIONS, Kind, Who
from forcesheet.campaigns.systems import all_systems
from forcesheet.campaigns.tracking import Tracked
from forcesheet.campaigns.visibility import told_to
from forcesheet.rules.errors import BadInput, Forbidden, NotAllowed, Refusal

_CHARACTER = Character._meta.label_lower
_ROWS_PER_QUERY = 100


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
    changes = [one for one in event.changes.order_by("-pk") if one.before != one.after]
    if event.kind == Kind.EDIT and not play.is_gm:
        # An import names no one character, and those it changed may have been handed over.
        for pk in {change.character_id for change in changes if change.character_id}:
            edited = play.character(pk, or_archived=True)
            access.require_right(play.member, ACTIONS["character.edit"], edited)
    _refuse_if_blocked(play, event, changes)

    # Characters are archived, never deleted, so a new one keeps its rows.
    newcomers = {one.row for one in changes if one.creates and one.model == _CHARACTER}
    for pk in newcomers:
        newcomer = play.character(pk, or_archived=True)
        newcomer.archived = True
        newcomer.save()
    changes = [change for change in changes if change.character_id not in newcomers]
    try:
        with transaction.atomic():
            _put_back(play, changes)
    except (IntegrityError, BadInput):
        # What would come back has been replaced by something of the same name.
        later = _standing_after(event).filter(
            model__in={change.model for change in changes},
            character=changes[0].character_id,
            event__campaign=play.campaign,
        )
        raise _blocked_by(play.member, later.order_by("-event_id").first()) from None
    _refuse_if_orphaning(play, event, changes)
    event.undone = True
    event.save(update_fields=["undone"])
    play.undoes = event


def _standing_after(event: Event) -> QuerySet[Change]:
    return Change.objects.filter(event__gt=event, event__undone=False, event__undoes=None)


def _refuse_if_blocked(play: Play, event: Event, changes: list[Change]) -> None:
    touched = []
    for change in changes:
        if change.creates and change.model == _CHARACTER:
            touched.append(Q(character=change.row))
        elif change.field:
            touched.append(Q(row=change.row, model=change.model, field__in=["", change.field]))
        else:
            touched.append(Q(row=change.row, model=change.model))
    for start in range(0, len(touched), _ROWS_PER_QUERY):
        same = Q(*touched[start : start + _ROWS_PER_QUERY], _connector=Q.OR)
        if blocker := _standing_after(event).filter(same).order_by("-event_id").first():
            raise _blocked_by(play.member, blocker)


def _refuse_if_orphaning(play: Play, event: Event, changes: list[Change]) -> None:
    """Removing the event's rows must not take with them rows that were added later."""
    made = {(change.model, change.row) for change in changes if change.creates}
    for one in play.recorder.changes():
        label = one.row._meta.label_lower
        if one.after is None and (label, one.row_id) not in made:
            later = _standing_after(event).filter(model=label, row=one.row_id)
            raise _blocked_by(play.member, later.first())


def _blocked_by(member: Member, change: Change | None) -> Refusal:
    for told in told_to(member, [change.event] if change else []):
        return NotAllowed(f"A later change depends on this one. Undo it first: {told.summary}")
    return NotAllowed("A later change depends on this one, so it cannot be undone.")


def _put_back(play: Play, changes: list[Change]) -> None:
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
