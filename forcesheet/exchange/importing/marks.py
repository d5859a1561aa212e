"""What a file states, and what earlier files stated. Paths and marks are a stored format."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from unicodedata import normalize

from forcesheet.campaigns.blocks import RowList, RowMap
from forcesheet.campaigns.columns import Bounded
from forcesheet.campaigns.forms import Form
from forcesheet.campaigns.models import Character, Row
from forcesheet.campaigns.models.tracking import Tracked
from forcesheet.campaigns.systems import all_systems
from forcesheet.exchange.models import LastImport
from forcesheet.rules.names import name_key

#: By path, such as "SYSTEM/LIST/rope#1/COLUMN": numbers as they are, and digests of the rest.
Marks = dict[str, Any]
ABSENT: Any = object()
_TURN, _COPY = "turn", "copy"


def mark_of(value: Any) -> Any:
    if value is None or isinstance(value, int | float):
        return value
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]


def folded(text: Any) -> str:
    return name_key(normalize("NFC", str(text)))


def paths_of(path: str, rows: Iterable[Row]) -> list[str]:
    """A row is known by its name, and by its turn among the rows of that name."""
    turns: Counter[str] = Counter()
    paths = []
    for name in map(folded, rows):
        turns[name] += 1
        paths.append(f"{path}/{name}#{turns[name]}")
    return paths


def stated(value: Any) -> Any:
    """A form as plain values, without whatever it was not given."""
    if isinstance(value, Form):
        return {name: stated(one) for name, one in value.given().items()}
    return [stated(one) for one in value] if isinstance(value, list) else value


def _is_figure(model: type[Tracked], name: str) -> bool:
    return isinstance(model.column(name), Bounded)


class Statement:
    """One character as a file states them. `fields` is shaped like an edit."""

    def __init__(self, fields: Mapping[str, Any], portrait: bytes | None) -> None:
        self.blocks = {key: fields[key] for key in all_systems() if key in fields}
        self.own = {name: one for name, one in fields.items() if name not in self.blocks}
        self.portrait = portrait
        #: For each list, its entries by path: an unsaved row, and the values that were stated.
        self.lists: dict[str, dict[str, tuple[Row, dict[str, Any]]]] = {}
        self.marks: Marks = {f"/{name}": mark_of(one) for name, one in self.own.items()}
        self.entries = 0
        if portrait:
            self.marks["portrait"] = mark_of(portrait)
        for key, values in self.blocks.items():
            collections = all_systems()[key].sheet.collections
            for name, value in values.items():
                path, rows = f"{key}/{name}", collections.get(name)
                if rows is None:
                    self.marks[path] = mark_of(value)
                    continue
                self.entries += len(value)
                if isinstance(rows, RowList):
                    self._note_list(path, rows, value)
                else:
                    pairs = value if isinstance(rows, RowMap) else dict.fromkeys(value, True)
                    self.marks |= {f"{path}/{one}": mark_of(pairs[one]) for one in pairs}

    @cached_property
    def is_copy(self) -> bool:
        """Only a sheet's own export gives every figure."""
        sheets = [(all_systems()[key].sheet, values) for key, values in self.blocks.items()]
        return any(
            all(name in values for name in block.columns if _is_figure(block.model, name))
            for block, values in sheets
        )

    def _note_list(self, path: str, rows: RowList, entries: list[dict[str, Any]]) -> None:
        unread = {"id", *rows.derived}
        entries = [{name: one[name] for name in one if name not in unread} for one in entries]
        drafts = [rows.model(**entry) for entry in entries]
        pairs = zip(drafts, entries, strict=True)
        self.lists[path] = dict(zip(paths_of(path, drafts), pairs, strict=True))
        for at, (_, entry) in self.lists[path].items():
            self.marks[at] = True
            self.marks |= {f"{at}/{name}": mark_of(one) for name, one in entry.items()}


class Memory:
    """A value's mark stays until a file states that value again, whatever else comes between.

    `own` has the marks of this kind of file, or those of the sheet that it was `exported` from.
    Other kinds speak only for what it lacks: each may lag behind the sheet by its own amount.
    """

    def __init__(
        self, character: Character, source: str, exported: Marks | None, copy: str | None
    ) -> None:
        """`copy` is the version, perhaps empty, of a file that some sheet exported."""
        records = character.rows(LastImport)
        recalled = {row.source: _with_unspent(row.recall()) for row in records}
        self.record = next(
            (row for row in records if row.source == source),
            LastImport(character=character, source=source),
        )
        self.is_exact = exported is not None
        self._turns = {name: _turn_of(marks) for name, marks in recalled.items()}
        self.own = (exported or {}) | recalled.pop(source, {})
        self._others = sorted(recalled.values(), key=_turn_of)
        self._copy = {_COPY: copy}
        is_seen = bool(copy) and self.own.get(_COPY) == copy
        #: Any part of what changed here may be in the file already.
        self.is_undated = copy is not None and not (self.is_exact or is_seen)

    def elsewhere(self, path: str) -> list[Any]:
        """Oldest first."""
        return [marks[path] for marks in self._others if path in marks]

    def revised(self, marks: Marks, dropped: Iterable[str] = ()) -> "Revision":
        gone, source = set(dropped), self.record.source
        now = (
            {path: mark for path, mark in self.own.items() if path not in gone} | marks | self._copy
        )
        if self.record.pk and now == self.own:
            return Revision(source, self.record.marks)
        is_full = self.record.pk is None and len(self._turns) >= LastImport.most
        oldest = min(self._turns, key=self._turns.__getitem__) if is_full else None
        now[_TURN] = max(self._turns.values(), default=0) + 1
        return Revision(source, json.dumps(now, separators=(",", ":"), sort_keys=True), oldest)


@dataclass(frozen=True)
class Revision:
    """What to remember of one kind of file, and the kind to forget to make room."""

    source: str
    marks: str
    displaced: str | None = None

    def store(self, character: Character) -> None:
        records = {row.source: row for row in character.rows(LastImport)}
        if self.displaced is not None:
            records[self.displaced].delete()
        record = records.get(self.source) or LastImport(character=character, source=self.source)
        record.marks = self.marks
        record.save()


def _turn_of(marks: Marks) -> int:
    turn = marks.get(_TURN)
    return turn if isinstance(turn, int) else 0


def _with_unspent(marks: Marks) -> Marks:
    """Release 1.0.0 noted what was spent where a file gave both figures of a budget."""
    for key, system in all_systems().items():
        if budget := system.file_updates.budget:
            earned = marks.get(f"{key}/{budget.total}")
            spent = marks.pop(f"{key}/{budget.spent}", None)
            if isinstance(earned, int) and isinstance(spent, int):
                marks[f"{key}/{budget.left}"] = earned - spent
    return marks
