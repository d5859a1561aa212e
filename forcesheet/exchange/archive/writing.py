"""Writes a selection as an archive, with its ids renumbered from 1 in the same order."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from io import BufferedWriter, BytesIO
from itertools import chain
from typing import IO, Any, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.db.models import QuerySet
from django.utils import timezone
from pydantic_core import to_json

from forcesheet.campaigns.models import Change, Character, Event, Line, Member, Owned, Portrait
from forcesheet.campaigns.models.tracking import tracked_models
from forcesheet.exchange.archive import additions, layout
from forcesheet.exchange.archive.layout import Model, Record, columns_of, label_of, target_of
from forcesheet.exchange.archive.selecting import Selection, select
from forcesheet.exchange.archive.unpacking import Package
from forcesheet.exchange.download import Download
from forcesheet.rules.errors import TooLarge

_ROWS_AT_ONCE = 200


class _Unseen(Exception):
    """A value cannot do without a row that is not in the archive."""


def export_campaign(viewer: Member) -> Download:
    selection = select(viewer.user, viewer.campaign_id)
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        _Writer(selection, archive).write()
    # It is still a complete record. Its name warns now, not when the file is all that is left.
    warning = "" if _is_within_limits(packed) else "too large to restore "
    return Download(warning + viewer.campaign.name, "zip", "application/zip", packed.getvalue())


def _is_within_limits(packed: IO[bytes]) -> bool:
    try:
        package = Package(packed)
        for model in layout.tables().values():
            deque(package.lines(model), maxlen=0)
    except TooLarge:
        return False
    return True


class _Writer:
    def __init__(self, selection: Selection, archive: ZipFile) -> None:
        self.selection, self.archive = selection, archive
        self.tracked = {label_of(model): model for model in tracked_models()}
        self.columns = {model: columns_of(model) for model in layout.tables().values()}
        self.links = {
            model: [(name, one) for name, one in columns.items() if target_of(one)]
            for model, columns in self.columns.items()
        }
        self.numbers = self._number()
        self.counts: dict[str, int] = {}

    def _number(self) -> dict[Model, dict[int, int]]:
        selection = self.selection
        ids: defaultdict[Model, set[int]] = defaultdict(set)
        for model, rows in selection.rows.items():
            ids[model] = {row["id"] for row in rows}
        for label, pk in selection.changes.order_by().values_list("model", "row").distinct():
            if issubclass(self.tracked[label], Owned):
                ids[self.tracked[label]].add(pk)
        ids[Event] = set(selection.events.values_list("pk", flat=True))
        # Portraits are numbered as they are met, so that only those in sight are taken.
        return {
            model: {pk: number for number, pk in enumerate(sorted(ids[model]), 1)}
            for model in layout.numbered().values()
        }

    def write(self) -> None:
        selection = self.selection
        for model, rows in selection.rows.items():
            self._write_rows(model, (self._renumbered(model, row) for row in rows))
        events = self._records(selection.events)
        self._write_rows(Event, map(self._event, events))
        self._write_rows(
            Line, (self._renumbered(Line, one) for one in self._records(selection.lines))
        )
        self._write_rows(Change, self._changes())
        portraits = self.numbers[Portrait]
        for pk, number in portraits.items():
            image = bytes(Portrait.objects.get(pk=pk).image)
            self.archive.writestr(layout.portrait_file(number), image, ZIP_STORED)
        manifest = layout.Manifest(
            format=layout.FORMAT,
            version=layout.VERSION,
            exported=timezone.now().isoformat(timespec="seconds"),
            complete=selection.viewer.is_gm,
            ids={label_of(model): len(ids) for model, ids in self.numbers.items() if ids},
            rows=self.counts,
            additions=self._write_lines(layout.CATALOGUE, additions.written(selection.viewer)),
            players={self.numbers[Character][pk]: name for pk, name in selection.players.items()},
        )
        self.archive.writestr(layout.MANIFEST, manifest.model_dump_json(indent=2))

    def _records(self, rows: QuerySet[Any]) -> Iterator[Record]:
        return rows.values(*self.columns[rows.model]).iterator(_ROWS_AT_ONCE)

    def _write_rows(self, model: Model, records: Iterable[Record]) -> None:
        lines = (to_json(record) + b"\n" for record in records)
        if count := self._write_lines(layout.table_file(model), lines):
            self.counts[label_of(model)] = count

    def _write_lines(self, name: str, lines: Iterator[bytes]) -> int:
        if (first := next(lines, None)) is None:
            return 0
        count = 0
        raw: IO[bytes] = self.archive.open(name, "w", force_zip64=True)
        with BufferedWriter(cast(Any, raw), 2**20) as file:
            for line in chain([first], lines):
                file.write(line)
                count += 1
        return count

    def _renumbered(self, model: Model, record: Record) -> Record:
        for name, column in self.links[model]:
            if record.get(name) is not None:
                record[name] = self._number_of(column, record[name])
        return record

    def _number_of(self, column: layout.Column, pk: int) -> int | None:
        target = target_of(column)
        assert target is not None
        numbers = self.numbers[target]
        if target is Portrait:
            return numbers.setdefault(pk, len(numbers) + 1)
        if pk not in numbers and not column.null:
            raise _Unseen
        return numbers.get(pk)

    def _event(self, event: Record) -> Record:
        event["undone"] = event["id"] in self.selection.undone
        return self._renumbered(Event, event)

    def _changes(self) -> Iterator[Record]:
        for change in self._records(self.selection.changes):
            model, field = self.tracked[change["model"]], change["field"]
            hidden = () if self.selection.viewer.is_gm else model.gm_only
            if field and field not in self.columns[model]:
                continue
            try:
                for side in ("before", "after"):
                    if field:
                        change[side] = self._renumbered(model, {field: change[side]})[field]
                    elif change[side] is not None:
                        image = {
                            name: value
                            for name, value in change[side].items()
                            if name in self.columns[model] and name not in hidden
                        }
                        change[side] = self._renumbered(model, image)
            except _Unseen:
                continue
            change["row"] = self.numbers[model][change["row"]]
            yield self._renumbered(Change, change)
