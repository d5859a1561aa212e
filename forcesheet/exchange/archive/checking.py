"""Turns an archive's lines into rows for this database: checked, and with ids of their own.

Every id in the file is a number into a list of ids that were reserved for it, so no row can point
outside the new campaign.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

from pydantic_core import ValidationError

from forcesheet.campaigns.models import (
    Audience,
    Campaign,
    Change,
    Character,
    Event,
    Line,
    Owned,
    Portrait,
)
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.campaigns.tracking import Tracked, tracked_models
from forcesheet.exchange.archive import layout
from forcesheet.exchange.archive.layout import Model, Record, columns_of, damaged, label_of
from forcesheet.exchange.archive.schemas import complaint, validator_of
from forcesheet.exchange.archive.unpacking import Package


class _Unsound(Exception):
    """What is wrong with one line."""


class Checker:
    """Read the tables in the order of `layout.tables`, then call `finish`."""

    def __init__(self, package: Package, ids: Mapping[Model, Sequence[int]], keeper: int) -> None:
        """`keeper` is the account that takes over the rows that had an author."""
        self.package, self.ids = package, ids
        self._authors: dict[Model, Record] = {
            model: {name: keeper}
            for model in tracked_models()
            if (name := layout.author_column(model))
        }
        #: Events with a line that only their author reads.
        self.private_events: set[int] = set()
        self._tracked = {label_of(model): model for model in tracked_models()}
        self._links = {
            model: {
                name: target
                for name, column in columns_of(model).items()
                if (target := layout.target_of(column))
            }
            for model in layout.tables().values()
        }
        self._present: defaultdict[Model, set[int]] = defaultdict(set)
        self._pointed_at: defaultdict[Model, set[int]] = defaultdict(set)
        self._owners: dict[tuple[Model, int], int | None] = {}
        self._validators: dict[tuple[Model, str], Any] = {}
        self._latest_event = 0
        self._founding_event: int | None = None

    def rows(self, model: Model) -> Iterator[Record]:
        validator = validator_of(columns_of(model))
        for number, line in enumerate(self.package.lines(model), 1):
            try:
                row = self._placed(model, validator.validate_json(line))
                self._check(model, row)
            except (ValidationError, _Unsound) as fault:
                cause = complaint(fault) if isinstance(fault, ValidationError) else fault
                raise damaged(f"{layout.table_file(model)}, line {number:,}: {cause}") from None
            yield row | self._authors[model] if model in self._authors else row

    def finish(self) -> None:
        for model, ids in self.ids.items():
            # Only an owner's rows are ever deleted, and so live on in the history alone.
            needed = self._pointed_at[model] if issubclass(model, Owned) else set(ids)
            if model is not Portrait and not needed <= self._present[model]:
                raise damaged(f"{layout.table_file(model)} lacks a row that others point at")

    def _id(self, model: Model, number: int) -> int:
        if not 1 <= number <= len(self.ids[model]):
            raise _Unsound(f"it points at a {model._meta.verbose_name} that is not in the archive")
        return self.ids[model][number - 1]

    def _placed(self, model: Model, values: Record) -> Record:
        for name, target in self._links[model].items():
            if values.get(name) is not None:
                values[name] = self._id(target, values[name])
        return values

    def _check(self, model: Model, row: Record) -> None:
        if model is Change:
            self._check_change(row)
        elif model is Line:
            if row["audience"] == Audience.AUTHOR:
                self.private_events.add(row["event_id"])
        elif row["id"] in self._present[model]:
            raise _Unsound("its id is used twice")
        else:
            self._present[model].add(row["id"])
            if model is Event:
                self._check_event(row)
            else:
                self._owners[model, row["id"]] = _about(model, row["id"], row)
                for name, target in self._links[model].items():
                    if row[name] is not None:
                        self._pointed_at[target].add(row[name])

    def _check_event(self, event: Record) -> None:
        if (event["undoes_id"] or 0) >= event["id"]:
            raise _Unsound("it undoes an event that had not happened")
        if event["id"] == self.ids[Event][0] and event["action"] not in ACTIONS:
            self._founding_event = event["id"]

    def _check_change(self, change: Record) -> None:
        model = self._tracked.get(change["model"])
        if model is None:
            raise _Unsound(f"there is no table “{change['model']}”, unless in a newer forcesheet")
        if change["event_id"] < self._latest_event:
            raise _Unsound("it is out of order")
        self._latest_event = change["event_id"]
        pk = change["row"] = self._id(model, change["row"])
        about = change["character_id"]
        if field := change["field"]:
            if field in ("id", f"{getattr(model, 'owner_field', 'campaign')}_id"):
                raise _Unsound(f"a row’s {field} never changes")
            for side in ("before", "after"):
                change[side] = self._image(model, field, {field: change[side]})[field]
        else:
            side = self._side_of_whole_row(model, change)
            change[side] = self._image(model, "", change[side]) | self._authors.get(model, {})
            if _about(model, pk, change[side]) != about:
                raise _Unsound("it is about two characters at once")
        owner = self._owners.setdefault((model, pk), about)
        if owner != about or _of_a_character(model) != bool(about):
            raise _Unsound("it is about another character than its row")

    def _side_of_whole_row(self, model: Model, change: Record) -> str:
        if (change["before"] is None) == (change["after"] is None):
            raise _Unsound("a whole row must either come or go")
        if change["after"] is None and not issubclass(model, Owned):
            raise _Unsound(f"a {model._meta.verbose_name} is never deleted")
        if model is Campaign and change["event_id"] != self._founding_event:
            raise _Unsound("only the first event makes the campaign")
        return "before" if change["after"] is None else "after"

    def _image(self, model: type[Tracked], field: str, values: Any) -> Record:
        """One column, or with no `field` all of them, as the history stores values."""
        if (model, field) not in self._validators:
            columns = columns_of(model)
            names = columns.keys() & {field} if field else columns.keys() - {"id"}
            wanted = {name: column for name, column in columns.items() if name in names}
            self._validators[model, field] = validator_of(wanted)
        image = self._placed(model, self._validators[model, field].validate_python(values))
        for name, value in image.items():
            if isinstance(value, datetime):
                image[name] = value.isoformat()
        return image


def _of_a_character(model: Model) -> bool:
    return model is Character or getattr(model, "owner_field", "") == "character"


def _about(model: Model, pk: int, values: Record) -> int | None:
    if not _of_a_character(model):
        return None
    return pk if model is Character else int(values["character_id"])
