"""Campaigns that no one can reach: deleted ones, and those that are only half restored.

Their rows come and go in short turns, so that other tables play on. A `Leftover` marks each one
meanwhile, and the next start clears whatever a crash interrupted.
"""

from contextlib import closing
from threading import Lock, Thread
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

from forcesheet.campaigns.models import Campaign, Change, Event, Line, Owned, Portrait, Stretch
from forcesheet.campaigns.models.campaign import Leftover
from forcesheet.campaigns.models.querysets import untracked
from forcesheet.campaigns.models.tracking import tracked_models
from forcesheet.turns import BATCH, batches, short_turn

_LARGE_ROWS_A_BATCH = 20
_EVENTS_TO_WAIT_FOR = 2_000

_one_at_a_time = Lock()


def mark(campaign: int) -> None:
    Leftover.objects.get_or_create(campaign=campaign)


def unmark(campaign: int) -> None:
    Leftover.objects.filter(campaign=campaign).delete()


def clear_all() -> None:
    """Only as the server starts: later, a marked campaign may be a restore under way."""
    for campaign in list(Leftover.objects.values_list("campaign", flat=True)):
        _clear(campaign)


def clear(campaign: int) -> None:
    """Delete a marked campaign's rows: now, or in the background if its history is long."""
    is_long = Event.objects.filter(campaign=campaign)[_EVENTS_TO_WAIT_FOR:].exists()
    if is_long and not connection.in_atomic_block:
        Thread(target=_clear_apart, args=[campaign], daemon=True).start()
    else:
        _clear(campaign)


def _clear_apart(campaign: int) -> None:
    with _one_at_a_time, closing(connection):
        _clear(campaign)


def _clear(campaign: int) -> None:
    # Newest first, since an undo points at an earlier event.
    for events in batches(Event.objects.filter(campaign=campaign).order_by("-pk")):
        # One import can hold more changes than a thousand taps.
        for part in (Line, Change):
            _delete(part.objects.filter(event__in=events))
        with short_turn():
            events.only("pk").delete()
    for model in tracked_models():
        if issubclass(model, Owned):
            path = "campaign" if model.owner_field == "campaign" else "character__campaign"
            _delete(model._default_manager.filter(**{path: campaign}))
    for large in (Portrait, Stretch):
        _delete(large.objects.filter(campaign=campaign), _LARGE_ROWS_A_BATCH)
    with transaction.atomic():
        if locked := Campaign.objects.select_for_update().filter(pk=campaign):
            untracked(locked).delete()
        unmark(campaign)


def _delete(rows: QuerySet[Any], size: int = BATCH) -> None:
    for batch in batches(rows, size):
        with short_turn():
            untracked(batch).delete()
