"""Values before and after, in words: for one event, or between a past sheet and today's."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django.db import models

from forcesheet.campaigns.columns import label_of
from forcesheet.campaigns.history.narration import in_words
from forcesheet.campaigns.models import (
    Change,
    Character,
    CharacterRow,
    Effect,
    Event,
    Member,
    Owned,
    Row,
    Sheet,
)
from forcesheet.campaigns.models.tracking import Tracked, tracked_models
from forcesheet.campaigns.systems import systems_of
from forcesheet.campaigns.visibility import changes_for

NOTHING = "none"


@dataclass(frozen=True)
class Difference:
    whose: str
    what: str
    before: str
    after: str


def made_by(viewer: Member, event: Event) -> list[Difference]:
    """Of an event that the viewer can see."""
    changes = changes_for(viewer, event)
    rows = _rows_edited(viewer, changes)
    found: list[Difference] = []
    for change in changes:
        model, whose = change.tracked_model, str(change.character or "The campaign")
        if change.before == change.after:  # The action only relied on it.
            continue
        if change.field:
            row = rows.get((change.model, change.row))
            found += _column(whose, model, row, change.field, change.before, change.after)
        elif issubclass(model, Row | Character):
            row = model()
            row.assume(change.before or change.after)
            found += _whole_row(whose, row, gained=change.creates)
    return found


def since(then: Character, now: Character) -> list[Difference]:
    """Both as one viewer may know them."""
    found = list(_edits(str(now), then, now))
    keys = {system.key for system in systems_of(then)}
    kinds: list[type[Owned]] = [
        model
        for model in tracked_models()
        if issubclass(model, Sheet | CharacterRow)
        and model._meta.app_label in keys
        and not _is_log(model)
    ]
    kinds.sort(key=lambda kind: issubclass(kind, Row))
    kinds.append(Effect)
    for model in kinds:
        old, new = ({row.pk: row for row in one.rows(model)} for one in (then, now))
        for pk in old | new:
            if pk in old and pk in new:
                found += _edits(str(now), old[pk], new[pk])
            elif issubclass(model, Row):
                found += _whole_row(str(now), new.get(pk) or old[pk], gained=pk in new)
    return found


def _is_log(model: type[Tracked]) -> bool:
    return issubclass(model, CharacterRow) and model.most is None


def _rows_edited(viewer: Member, changes: list[Change]) -> dict[tuple[str, int], Tracked]:
    """A change to one column does not hold its row's name, so today's is used."""
    wanted = defaultdict(set)
    for change in changes:
        if change.field and issubclass(change.tracked_model, Row):
            wanted[change.tracked_model].add(change.row)
    return {
        (model._meta.label_lower, row.pk): row
        for model, ids in wanted.items()
        for row in model._default_manager.filter(pk__in=ids)
        if not row.is_secret
    }


def _edits(whose: str, old: Tracked, new: Tracked) -> Iterator[Difference]:
    before = old.image()
    for name, after in new.image().items():
        if before[name] != after:
            yield from _column(whose, type(new), new, name, before[name], after)


def _column(
    whose: str, model: type[Tracked], row: Tracked | None, name: str, before: Any, after: Any
) -> Iterable[Difference]:
    column = model.column(name)
    if not _worth_showing(model, column):
        return []
    what = label_of(column)
    if issubclass(model, Row):
        what = f"{_noun(model)}{f' “{row}”' if row else ''}: {column.verbose_name}"
    return [Difference(whose, what, _words(column, before), _words(column, after))]


def _worth_showing(model: type[Tracked], column: "models.Field[Any, Any]") -> bool:
    """The rest is bookkeeping, whose meaning the event's own sentences give."""
    if column.is_relation or model is Effect:
        return False
    counts = isinstance(column, models.IntegerField | models.BooleanField)
    return column.editable or (counts and not issubclass(model, Row | Sheet))


def _whole_row(whose: str, row: Tracked, *, gained: bool) -> Iterable[Difference]:
    if _is_log(type(row)):
        return []
    name = "yes" if str(row) == row._meta.verbose_name else str(row)
    if headline := getattr(row, "headline", ""):
        column = row.column(headline)
        name += f" ({column.verbose_name} {_words(column, getattr(row, headline))})"
    before, after = (NOTHING, name) if gained else (name, NOTHING)
    return [Difference(whose, _noun(type(row)), before, after)]


def _noun(model: type[Tracked]) -> str:
    name = str(model._meta.verbose_name)
    return name[:1].upper() + name[1:]


def _words(column: "models.Field[Any, Any]", value: Any) -> str:
    if value and isinstance(value, str) and not column.choices:
        return value
    return in_words(column, value)
