"""Pages through a campaign's events at a cost that does not grow with their number."""

from dataclasses import dataclass
from typing import Annotated

from django.db.models import QuerySet
from pydantic import Field

from forcesheet.campaigns.forms import Form, Id, OneOf, Whole
from forcesheet.campaigns.history.searching import spans_to_search
from forcesheet.campaigns.history.topics import of_kind
from forcesheet.campaigns.models import Event, Member
from forcesheet.campaigns.registry import Kind
from forcesheet.campaigns.visibility import (
    VisibleEvent,
    events_for,
    prepared_for_viewer,
    visible_events,
)

PAGE_SIZE = 50
SessionNumber = Annotated[Whole, Field(ge=1, le=1_000_000)]


class Filters(Form):
    character: Id | None = None
    session: SessionNumber | None = None
    kind: Annotated[str, OneOf(dict(Kind.choices))] | None = None
    q: str = Field(default="", max_length=200, title="Search")
    before: Id | None = Field(default=None, description="Start below this event's id.")


@dataclass(frozen=True)
class Page:
    items: list[VisibleEvent]
    #: The next page's `before`, or None on the last.
    before: int | None


def page_of(viewer: Member, filters: Filters, size: int = PAGE_SIZE) -> Page:
    events = events_for(viewer, character=filters.character, text=filters.q)
    if filters.session:
        events = events.filter(session=filters.session)
    if filters.kind:
        events = events.filter(of_kind(viewer, filters.kind))
    if filters.before:
        events = events.filter(pk__lt=filters.before)
    found: list[Event] = []
    for span in spans_to_search(viewer.campaign_id, filters.q, filters.kind):
        found += events.filter(span)[: size + 1 - len(found)]
        if len(found) > size:
            break
    return Page(
        visible_events(viewer, found[:size]), found[size - 1].pk if len(found) > size else None
    )


def latest(viewer: Member, size: int) -> list[VisibleEvent]:
    """The first page with no filters, which live pages ask for at every change."""
    return visible_events(viewer, _latest(viewer, size))


@prepared_for_viewer
def _latest(viewer: Member, size: int) -> QuerySet[Event]:
    return events_for(viewer)[:size]


def among(viewer: Member, ids: list[int]) -> list[VisibleEvent]:
    """Those of these events that the viewer can see, oldest first."""
    return visible_events(viewer, _among(viewer, ids=ids))


@prepared_for_viewer
def _among(viewer: Member, *, ids: list[int]) -> QuerySet[Event]:
    return Event.objects.filter(campaign=viewer.campaign_id, pk__in=ids).order_by("pk")
