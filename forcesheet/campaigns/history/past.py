"""A character as they once were, read from stored values and never replayed through the rules."""

from collections import defaultdict
from typing import TypeVar

from django.db.models import BigIntegerField, Min, QuerySet
from django.db.models.functions import Coalesce

from forcesheet.campaigns.models import Campaign, Change, Character, Event, Member, Owned, Owner
from forcesheet.campaigns.models.tracking import Tracked
from forcesheet.campaigns.visibility import as_seen_by
from forcesheet.rules.errors import NotFound

Rewound = TypeVar("Rewound", bound=Owner)


def end_of_session(campaign: Campaign, number: int) -> Event:
    ends = Event.objects.filter(campaign=campaign, session=number, action="session.end")
    if event := ends.filter(undone=False).last():
        return event
    raise NotFound(f"Session {number} has not ended.")


def campaign_after(viewer: Member, event: Event) -> Campaign:
    events = Event.objects.filter(campaign=event.campaign_id, pk__gt=event.pk)
    # A plain IS NULL leads SQLite to the index of characters, where all campaigns share the nulls.
    changes = Change.objects.alias(about=Coalesce("character", 0, output_field=BigIntegerField()))
    later = changes.filter(event__in=events.values("pk"), about=0)
    campaign = _rewind(Campaign.objects.get(pk=event.campaign_id), later)
    assert campaign is not None
    return as_seen_by(viewer, campaign)


def character_after(viewer: Member, pk: int, event: Event) -> Character:
    """The character, with its rows and its campaign, as that event left them."""
    later = Change.objects.filter(character=pk, event__gt=event)
    character = _rewind(Character.objects.get(pk=pk, campaign=event.campaign_id), later)
    if character is None or (character.hidden and not viewer.is_gm):
        raise NotFound("That character was not in the campaign then.")
    character.campaign = campaign_after(viewer, event)
    return as_seen_by(viewer, character)


def _rewind(owner: Rewound, later: QuerySet[Change]) -> Rewound | None:
    # Each column's first later change holds the value sought, however many followed it.
    firsts = later.values("model", "row", "field").annotate(first=Min("pk")).values("first")
    by_model = defaultdict(list)
    for change in Change.objects.filter(pk__in=firsts).order_by("field"):
        by_model[change.tracked_model].append(change)
    if not _rewound(type(owner), [owner], by_model.pop(type(owner), [])):
        return None
    for model, changes in by_model.items():
        if issubclass(model, Owned):
            owner.hold(model, _rewound(model, owner.rows(model), changes))
    return owner


R = TypeVar("R", bound=Tracked)


def _rewound(model: type[R], current: list[R], changes: list[Change]) -> list[R]:
    """`changes` has whole rows before single columns."""
    rows = {row.pk: row for row in current}
    for change in changes:
        if change.creates:
            rows.pop(change.row, None)
        elif change.deletes:
            rows[change.row] = model(pk=change.row)
            rows[change.row].assume(change.before)
        elif change.row in rows:
            rows[change.row].assume({change.field: change.before})
    return list(rows.values())
