"""An export says which version of the sheet it is, so that an update can tell what was edited.

A version is the time of the character's latest change: unlike an id, it outlasts a restore.
"""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from django.db.models import OuterRef, QuerySet, Subquery

from forcesheet.campaigns.history.past import character_after
from forcesheet.campaigns.models import Change, Character, Event, Member
from forcesheet.rules.errors import NotFound

_EPOCH, _TICK = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)


def _changes(viewer: Member) -> QuerySet[Change]:
    return Change.objects.all() if viewer.is_gm else Change.objects.filter(secret=False)


def versions_of(viewer: Member, characters: Sequence[Character]) -> dict[int, str]:
    """By id. The letter keeps a spreadsheet from rounding the number."""
    latest = _changes(viewer).filter(character=OuterRef("pk")).order_by("-event_id")
    times = Character.objects.filter(pk__in=[one.pk for one in characters]).values_list(
        "pk", Subquery(latest.values("event__at")[:1])
    )
    return {pk: f"v{(at - _EPOCH) // _TICK}" if at else "" for pk, at in times}


def as_exported(viewer: Member, character: Character, version: str) -> Character | None:
    """None unless it is a version of this very character."""
    if not re.fullmatch(r"v[0-9]{1,17}", version):
        return None
    changes = _changes(viewer).filter(
        character=character, event__at=_EPOCH + int(version[1:]) * _TICK
    )
    event = Event.objects.filter(pk__in=changes.values("event")).last()
    try:
        return character_after(viewer, character.pk, event) if event else None
    except NotFound:
        return None
