"""What the history says was done to a sheet here, by any means but a file."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Max, OuterRef, Subquery

from forcesheet.campaigns.models import Change, Character, Member, Row
from forcesheet.campaigns.models.tracking import Tracked
from forcesheet.campaigns.systems import all_systems
from forcesheet.exchange.importing.marks import folded

ACTION = "character.import"
_NOT_PLAY = (ACTION, "character.create")


@dataclass(frozen=True)
class Standing:
    """All that a comparison with a sheet depends on, besides the file."""

    last_event: int | None
    session: int | None
    systems: str
    is_gm: bool


def standings(member: Member, ids: Collection[int]) -> dict[int, Standing]:
    """By character. Read them before the sheets, so that a race can only make them too old."""
    campaign = member.campaign
    latest = Change.objects.filter(character=OuterRef("pk")).order_by("-event_id")
    found = Character.objects.filter(campaign=campaign, pk__in=ids).values_list(
        "pk", Subquery(latest.values("event")[:1])
    )
    return {
        pk: Standing(event, campaign.session, campaign.system_keys, member.is_gm)
        for pk, event in found
    }


class Played:
    """Reads the history only when asked, which an update of an unplayed value seldom does."""

    def __init__(self, character: Character) -> None:
        self._standing = Change.objects.filter(
            character=character, event__undone=False, event__undoes=None
        )

    def changed(self, row: Tracked, name: str) -> bool:
        if self._left(row, name):
            return True
        was_added = bool(self._left(row, ""))
        return was_added and getattr(row, name) != row.column(name).get_default()

    def touched(self, row: Tracked) -> bool:
        return (row._meta.label_lower, row.pk) in self._history

    def once_held(self, row: Tracked, name: str, value: Any, since: Tracked | None = None) -> bool:
        """Whether the sheet had this value and moved on, after `since` was last written."""
        events = [event for before, event in self._left(row, name) if before == value]
        if not events or since is None or since.pk is None:
            return bool(events)
        written = self._standing.filter(model=since._meta.label_lower, row=since.pk)
        return bool(max(events) > (written.aggregate(last=Max("event"))["last"] or 0))

    def removed(self, draft: Row) -> bool:
        """Whether a row of this name was removed or renamed."""
        return (draft._meta.label_lower, folded(draft)) in self._gone

    def _left(self, row: Tracked, name: str) -> list[tuple[Any, int]]:
        return self._history.get((row._meta.label_lower, row.pk), {}).get(name, [])

    @cached_property
    def _history(self) -> dict[tuple[str, int], dict[str, list[tuple[Any, int]]]]:
        """By model and row, then column: each value that it left, and the last event to do so."""
        changes = self._standing.filter(model__in=_sheet_models())
        changes = changes.exclude(event__action__in=_NOT_PLAY)
        steps = changes.values_list("model", "row", "field", "before", "after")
        history: dict[tuple[str, int], dict[str, list[tuple[Any, int]]]] = defaultdict(dict)
        for model, row, field, before, after, event in steps.annotate(last=Max("event")):
            if before != after:
                history[model, row].setdefault(field, []).append((before, event))
        return history

    @cached_property
    def _gone(self) -> set[tuple[str, str]]:
        gone, models = set(), _sheet_models()
        for (label, _), columns in self._history.items():
            images = [image for image, _ in columns.get("", ()) if image]
            images += [{"name": name} for name, _ in columns.get("name", ())]
            for image in images:
                row = models[label]()
                row.assume(image)
                gone.add((label, folded(row)))
        return gone


def _sheet_models() -> dict[str, type[Tracked]]:
    models: list[type[Tracked]] = [Character]
    for system in all_systems().values():
        models += [system.sheet.model, *(one.model for one in system.sheet.collections.values())]
    return {model._meta.label_lower: model for model in models}
