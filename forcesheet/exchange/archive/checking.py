"""Turns an archive's lines into rows for this database: checked, and with ids of their own.

Every id in the file is a number into a list of ids that were reserved for it, so no row can point
outside the new campaign.
"""

from array import array
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from itertools import repeat
from operator import gt
from typing import Any

from pydantic_core import ValidationError

from forcesheet.accounts.models import User, fold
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
from forcesheet.campaigns.models.tracking import Tracked, tracked_models
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.exchange.archive import layout
from forcesheet.exchange.archive.layout import Model, Record, columns_of, damaged, label_of
from forcesheet.exchange.archive.schemas import complaint, validator_of
from forcesheet.exchange.archive.unpacking import Package
from forcesheet.rules.wording import with_article

_UNKNOWN = -1


class _Unsound(Exception):
    """What is wrong with one line."""


class Checker:
    """Read the tables in the order of `layout.tables`, then call `finish`."""

    def __init__(self, package: Package, ids: Mapping[Model, Sequence[int]], keeper: User) -> None:
        """`keeper` is the account that restores it."""
        self.package, self.ids, self._keeper = package, ids, keeper
        self._authors: dict[Model, str] = {
            model: name for model in tracked_models() if (name := layout.author_column(model))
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
        # By each row's place among its table's ids: sets of millions would take a gigabyte.
        self._present = {model: bytearray(len(one)) for model, one in ids.items()}
        self._pointed_at = {model: bytearray(len(one)) for model, one in ids.items()}
        self._owners = {model: array("q", [_UNKNOWN]) * len(one) for model, one in ids.items()}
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
            yield self._with_author(model, row)

    def finish(self) -> None:
        for model, present in self._present.items():
            # Only an owner's rows are ever deleted, and so live on in the history alone.
            needed = self._pointed_at[model] if issubclass(model, Owned) else repeat(1)
            if model is not Portrait and any(map(gt, needed, present)):
                raise damaged(f"{layout.table_file(model)} lacks a row that others point at")

    def _with_author(self, model: Model, row: Record) -> Record:
        """The keeper gets the file's private rows and those under their name. The rest wait."""
        if name := self._authors.get(model):
            signed = fold(row.get(f"{name.removesuffix('_id')}_name", ""))
            theirs = row["secret"] or signed == self._keeper.folded_name
            row[name] = self._keeper.pk if theirs else None
        return row

    def _place(self, model: Model, pk: int) -> int:
        return bisect_left(self.ids[model], pk)

    def _id(self, model: Model, number: int) -> int:
        if not 1 <= number <= len(self.ids[model]):
            noun = with_article(str(model._meta.verbose_name))
            raise _Unsound(f"it points at {noun} that is not in the archive")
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
            # Each release searches in its own way.
            row["folded"] = Line.search_form(row["folded"])
            if row["audience"] == Audience.AUTHOR:
                self.private_events.add(row["event_id"])
        elif self._present[model][place := self._place(model, row["id"])]:
            raise _Unsound("its id is used twice")
        else:
            self._present[model][place] = True
            if model is Event:
                self._check_event(row)
            else:
                self._owners[model][place] = _about(model, row["id"], row) or 0
                for name, target in self._links[model].items():
                    if row[name] is not None:
                        self._pointed_at[target][self._place(target, row[name])] = True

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
            change[side] = self._with_author(model, self._image(model, "", change[side]))
            if _about(model, pk, change[side]) != about:
                raise _Unsound("it is about two characters at once")
        owners, place = self._owners[model], self._place(model, pk)
        if owners[place] == _UNKNOWN:
            owners[place] = about or 0
        if owners[place] != (about or 0) or _of_a_character(model) != bool(about):
            raise _Unsound("it is about another character than its row")

    def _side_of_whole_row(self, model: Model, change: Record) -> str:
        if (change["before"] is None) == (change["after"] is None):
            raise _Unsound("a whole row must either come or go")
        if change["after"] is None and not issubclass(model, Owned):
            raise _Unsound(f"{with_article(str(model._meta.verbose_name))} is never deleted")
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
