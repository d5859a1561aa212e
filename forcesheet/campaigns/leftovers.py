"""Campaigns that no one can reach: deleted ones, and those that are only half restored.

Their rows come and go in short turns, so that other tables play on. A `Leftover` marks each one
meanwhile, and the next start clears whatever a crash interrupted.
"""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from forcesheet.campaigns.models import Campaign, Change, Event, Line, Owned, Portrait, Stretch
from forcesheet.campaigns.models.campaign import Leftover
from forcesheet.campaigns.tracking import tracked_models
from forcesheet.turns import BATCH, batches, short_turn

_LARGE_ROWS_A_BATCH = 20


def mark(campaign: int) -> None:
    Leftover.objects.get_or_create(campaign=campaign)


def unmark(campaign: int) -> None:
    Leftover.objects.filter(campaign=campaign).delete()


def clear_all() -> None:
    """Only as the server starts: later, a marked campaign may be a restore under way."""
    for campaign in list(Leftover.objects.values_list("campaign", flat=True)):
        clear(campaign)


def clear(campaign: int) -> None:
    """Delete a marked campaign's rows. Call it outside any transaction."""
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
            _delete(model._base_manager.filter(**{path: campaign}))
    for large in (Portrait, Stretch):
        _delete(large.objects.filter(campaign=campaign), _LARGE_ROWS_A_BATCH)
    with transaction.atomic():
        for row in Campaign.objects.select_for_update().filter(pk=campaign):
            row.delete()
        unmark(campaign)


def _delete(rows: QuerySet[Any], size: int = BATCH) -> None:
    for batch in batches(rows, size):
        with short_turn():
            batch.delete()
