"""The table's latest rolls, as everyone at it knows them."""

from django.db.models import QuerySet

from forcesheet.campaigns.models import Audience, Event, Line
from forcesheet.campaigns.prepared import prepared

#: Bounds the search. Secret events are not counted, or a roll's leaving would tell of them.
EVENTS_SEARCHED = 200
MOST_ROLLS = 30


@prepared
def open_rolls(*, campaign: int) -> QuerySet[Line]:
    """The party's lines that have a verdict, newest first."""
    events = Event.objects.filter(campaign=campaign, public=True).order_by("-pk")
    lines = Line.objects.filter(
        event__in=events.values("pk")[:EVENTS_SEARCHED],
        event__undone=False,
        audience=Audience.PARTY,
        detail__has_key="verdict",
    )
    return lines.exclude(detail__verdict__word="").order_by("-pk")[:MOST_ROLLS]
