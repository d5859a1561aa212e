"""Which of the history's filters find an event, judged by what happened in it.

An event is found under its action's kind, and under each kind that one of its lines or changes
belongs to. Nothing is stored for this, so it holds for the whole of an old history too.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.db.models.lookups import IsNull

from forcesheet.campaigns.models import Campaign, Change, Event, Line, Member, Session
from forcesheet.campaigns.models.tracking import Tracked
from forcesheet.campaigns.registry import Kind
from forcesheet.campaigns.visibility import changes_known_to, lines_for

_TAGS: dict[str, tuple[str, ...]] = {
    Kind.MORALITY: ("fall", "redemption", "conflict", "dark_side"),
    Kind.ADVANCEMENT: ("xp",),
}
_COLUMNS: defaultdict[str, dict[str, Sequence[str]]] = defaultdict(dict)
_DICE = Q(detail__has_key="dice")


def file_under(kind: Kind, model: type[Tracked], *columns: str) -> None:
    """Find there each event that changes one of these columns or, given none, adds or drops a row.

    A rule system calls this from its `system` module.
    """
    names = [model.column(name).attname for name in columns]
    _COLUMNS[kind][model._meta.label_lower] = names or [""]


file_under(Kind.CLOCK, Campaign, "clock", "scene", "mission", "session")
file_under(Kind.JOURNAL, Session, "recap", "gm_notes")


def of_kind(viewer: Member, kind: str) -> Q:
    """For events. Only the lines and changes that the viewer may know count."""
    told = Q(tag__in=_tags(kind))
    lines = lines_for(viewer).filter(told | _DICE if kind == Kind.ROLL else told)
    found = Q(kind=kind) | _has(lines.filter(event=OuterRef("pk")).values("pk")[:1])
    if columns := [Q(model=label, field__in=names) for label, names in _COLUMNS[kind].items()]:
        changes = Change.objects.filter(changes_known_to(viewer), Q(*columns, _connector=Q.OR))
        # A value that an action only relied on is stored as a change to itself.
        changes = changes.filter(event=OuterRef("pk")).exclude(before=F("after"))
        found |= _has(changes.values("pk")[:1])
    return found


def _has(first: "QuerySet[Any, Any]") -> Q:
    # For an EXISTS under an OR, PostgreSQL may read every line on the server.
    return Q(IsNull(Subquery(first), False))


def _tags(kind: str) -> tuple[str, ...]:
    return (kind, *_TAGS.get(kind, ()))


def marks_for(kind: str) -> Iterator[str]:
    """Events whose `marks_in` lack all of these are not of that kind, for any viewer."""
    yield from _tags(kind)
    for label, names in _COLUMNS[kind].items():
        yield from (f"{label}.{name}" for name in names)


def marks_in(events: QuerySet[Event]) -> set[str]:
    lines, changes = Line.objects.filter(event__in=events), Change.objects.filter(event__in=events)
    return {
        *events.order_by().values_list("kind", flat=True).distinct(),
        *lines.values_list("tag", flat=True).distinct(),
        *([Kind.ROLL.value] if lines.filter(_DICE).exists() else []),
        *(".".join(column) for column in changes.values_list("model", "field").distinct()),
    }
