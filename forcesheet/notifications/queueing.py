"""Chooses an event's lines for Discord, and stores the delivery in the action's transaction."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from forcesheet.campaigns.history.topics import marks_for
from forcesheet.campaigns.models import Audience, Change, Event, Line
from forcesheet.campaigns.prepared import prepared
from forcesheet.campaigns.registry import Kind
from forcesheet.campaigns.systems import all_systems
from forcesheet.notifications import sending
from forcesheet.notifications.models import Delivery, Webhook


@prepared
def _webhook(*, campaign: int) -> QuerySet[Webhook]:
    return Webhook.objects.filter(campaign=campaign, stopped=False)


def on_event(event: Event, lines: list[Line], changes: list[Change], **signal: Any) -> None:
    if not event.public:
        return
    for webhook in _webhook(campaign=event.campaign_id):
        if undone := event.undoes:
            posted = _chosen(webhook, undone, undone.lines.all(), undone.changes.all())
            taken_back = {f"Undone: {line.text}" for line in posted}
            chosen = [line for line in lines if line.text in taken_back]
        else:
            chosen = _chosen(webhook, event, lines, changes)
        if chosen:
            queue(webhook, event, chosen)


def queue(webhook: Webhook, event: Event | None = None, lines: Sequence[Line] = ()) -> None:
    """Under the campaign's lock, so that deliveries are numbered in the order of their commits."""
    Delivery.objects.create(webhook=webhook, event=event, lines=[line.pk for line in lines])
    transaction.on_commit(sending.wake)


def _chosen(
    webhook: Webhook, event: Event, lines: Iterable[Line], changes: Iterable[Change]
) -> list[Line]:
    """Rolls and Morality are what the history's filters find for someone who knows no secret."""
    lines = [line for line in lines if line.audience == Audience.PARTY]
    kinds = {Kind.ROLL: webhook.rolls, Kind.MORALITY: webhook.morality}
    wanted = {mark for kind, on in kinds.items() if on for mark in marks_for(kind)}
    if event.action.startswith("session."):
        # A session's end tells of many things, each of which is chosen by itself.
        return [
            line for line in lines if _marks(line) & wanted or (webhook.recaps and _is_recap(line))
        ]
    marks = {event.kind}.union(*map(_marks, lines)) | {
        f"{one.model}.{one.field}" for one in changes if not one.secret and one.before != one.after
    }
    if _continues_a_roll(event):
        marks.add(Kind.ROLL)
    if marks & wanted or (webhook.turns and event.action.startswith("encounter.")):
        return lines
    # Other actions can give someone the turn, as the last roll for initiative does.
    return [line for line in lines if webhook.turns and line.tag == "turn"]


def _marks(line: Line) -> set[str]:
    return {line.tag, Kind.ROLL} if line.detail.get("dice") else {line.tag}


def _is_recap(line: Line) -> bool:
    return line.character_id is None and bool(line.detail.get("notes"))


def _continues_a_roll(event: Event) -> bool:
    key, _, name = event.action.partition(".")
    system = all_systems().get(key)
    return (
        any(name in one.continued_by for one in system.callable_checks.values())
        if system
        else False
    )
