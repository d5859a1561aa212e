"""What a refetch may leave out, because the page that asks has it already."""

from dataclasses import dataclass

from django.http import HttpRequest


def ids_in(request: HttpRequest, header: str) -> list[int]:
    named = request.headers.get(header, "").split()
    return [int(one) for one in named if one.isdecimal() and len(one) < 16]


@dataclass(frozen=True)
class Changes:
    """All that has happened since the page was drawn: events that touched only some characters."""

    characters: frozenset[int]
    first_event: int


def changes_since_drawn(request: HttpRequest) -> Changes | None:
    """None if anything may have changed."""
    characters, events = ids_in(request, "X-Characters"), ids_in(request, "X-Events")
    return Changes(frozenset(characters), min(events)) if characters and events else None
