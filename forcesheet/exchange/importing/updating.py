"""Lists what a file would change on a character, and makes an edit of the lines that are taken."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from unicodedata import normalize

from django.db import models

from forcesheet.campaigns.blocks import Amendment, Block, RowList, RowMap, RowSet, read_columns
from forcesheet.campaigns.columns import label_of
from forcesheet.campaigns.editing.edits import CharacterEdit
from forcesheet.campaigns.forms import Form, parse
from forcesheet.campaigns.forms.from_models import editable
from forcesheet.campaigns.history.narration import in_words, listed
from forcesheet.campaigns.models import Character, Row
from forcesheet.campaigns.models.tracking import Tracked
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.systems import FileUpdates, all_systems, systems_of
from forcesheet.exchange.importing.marks import (
    ABSENT,
    Memory,
    Revision,
    Statement,
    folded,
    mark_of,
    paths_of,
)
from forcesheet.exchange.importing.merging import (
    BOTH,
    FOLLOWS,
    UNCHANGED,
    UNKNOWN,
    Scales,
    Verdict,
    rules_for,
)
from forcesheet.exchange.importing.played import Played


@dataclass(frozen=True)
class Line:
    """One difference. `usual` is whether it is taken unless someone says otherwise."""

    key: str
    text: str
    why: str
    usual: bool
    taken: bool


class Update:
    """`kept` says where the sheet overrules the file.

    A `sparse` file says nothing by leaving out a skill, or a part of an entry.
    """

    def __init__(
        self,
        play: Play,
        character: Character,
        file: Statement,
        memory: Memory,
        *,
        sparse: bool,
        decline: Collection[str],
        accept: Collection[str],
    ) -> None:
        self._play, self._character, self._file, self.memory = play, character, file, memory
        self._sparse, self._decline, self._accept = sparse, decline, accept
        self._played = Played(character)
        self._scales = Scales(memory, self._played)
        self.lines: list[Line] = []
        self.kept: list[str] = []
        #: The part of `kept` that is no line, since only play can change it.
        self.fixed: list[str] = []
        #: The paths of marks that the file no longer has.
        self.dropped: list[str] = []
        #: How many of the sheet's entries were compared.
        self.entries = 0
        self._removed: dict[str, set[int]] = {}
        #: The paths of totals that are left to move with the entries that the file changes.
        self._following: set[str] = set()
        own = {name: value for name, value in file.own.items() if name != "systems"}
        self._edit = self._columns("", character, own) | self._systems()
        self.takes_portrait = self._portrait()
        for key, values in file.blocks.items():
            if edit := self._block(key, all_systems()[key].sheet, values):
                self._edit[key] = edit

    @cached_property
    def revision(self) -> Revision:
        return self.memory.revised(self._file.marks, self.dropped)

    @property
    def changes(self) -> int:
        return sum(line.taken for line in self.lines)

    @cached_property
    def edit(self) -> Form:
        form = parse(CharacterEdit, self._edit)
        for path, removed in self._removed.items():
            key, name = path.split("/")
            if name in self._edit.get(key, ()):
                block = getattr(form, key)
                setattr(block, name, Amendment(getattr(block, name), removed))
        return form

    def _offer(self, path: str, verdict: Verdict, text: str, otherwise: str) -> bool:
        key = hashlib.sha256(f"{self._character.pk} {path}".encode()).hexdigest()[:12]
        taken = key not in self._decline and (verdict.taken or key in self._accept)
        self.lines.append(Line(key, text, verdict.why, verdict.taken, taken))
        if not taken:
            self.kept.append(otherwise)
        return taken

    def _offer_value(self, path: str, row: Tracked, name: str, said: Any, verdict: Verdict) -> bool:
        column, held, what = row.column(name), getattr(row, name), _called(row, name)
        if isinstance(column, models.TextField):
            text = f"{what}: {_excerpt(held)} → {_excerpt(verdict.value)}"
        else:
            text = f"{what}: {in_words(column, held)} → {in_words(column, verdict.value)}"
        return self._offer(path, verdict, text, _staying(row, name, said))

    def _columns(
        self, path: str, row: Tracked, values: dict[str, Any], condition: Collection[str] = ()
    ) -> dict[str, Any]:
        edit = {}
        for name, said in values.items():
            if name in row.gm_only and not self._play.is_gm:
                # The edit refuses it. Comparing first would tell a player the secret.
                edit[name] = said
            elif _reads_the_same(said, getattr(row, name)):
                continue
            elif name in condition or name in row.gm_sets:
                self.fixed.append(_staying(row, name, said))
                self.kept.append(self.fixed[-1])
            else:
                verdict = self._scales.weigh(f"{path}/{name}", row, name, said)
                if self._offer_value(f"{path}/{name}", row, name, said, verdict):
                    edit[name] = verdict.value
                elif verdict.why == FOLLOWS:
                    self._following.add(f"{path}/{name}")
        return edit

    def _systems(self) -> dict[str, Any]:
        held = [system.key for system in systems_of(self._character)]
        wanted = self._file.own.get("systems") or {*held, *self._file.blocks}
        said = [key for key in all_systems() if key in wanted]
        if said == held:
            return {}
        if "systems" in self._file.own:
            verdict = self._scales.weigh("/systems", self._character, "system_keys", said, held)
        elif self._played.changed(self._character, "system_keys"):
            verdict = Verdict(said, False, "The systems were chosen here.")
        else:
            verdict = Verdict(said)
        old, new = (listed([all_systems()[key].name for key in keys]) for keys in (held, said))
        text, otherwise = f"Plays {new}, not {old}", f"Plays {old} here, {new} in the file."
        return {"systems": said} if self._offer("/systems", verdict, text, otherwise) else {}

    def _portrait(self) -> bool:
        said, character = self._file.portrait, self._character
        if not said:
            return False
        held = bytes(character.portrait.image) if character.portrait else None
        if held == said:
            return False
        base = self._scales.base("portrait", said, held)
        if base == mark_of(said):
            verdict = Verdict(said, False, UNCHANGED)
        elif held and base != mark_of(held):
            verdict = Verdict(said, False, UNKNOWN if base is ABSENT else BOTH)
        else:
            verdict = Verdict(said)
        return self._offer("portrait", verdict, "A new portrait", "The portrait stays.")

    def _block(self, key: str, block: Block, values: dict[str, Any]) -> dict[str, Any]:
        sheet = self._character.one(block.model)
        rules = rules_for(sheet)
        columns = {name: one for name, one in values.items() if name not in block.collections}
        edit = self._sheet(key, sheet, columns, rules)
        for name, rows in block.collections.items():
            if name not in values or name in rules.condition:
                continue
            path, count = f"{key}/{name}", len(self.kept) - len(self.lines)
            self.entries += len(self._character.rows(rows.model))
            merged: Any
            if isinstance(rows, RowList):
                merged = self._list(path, rows)
            elif isinstance(rows, RowMap):
                merged = self._map(path, rows, values[name])
            else:
                merged = self._set(path, rows, values[name])
            # Every line that is not taken is kept.
            if len(self.kept) - len(self.lines) < count:
                edit[name] = merged
        stated = [name for name in rules.following if name in values]
        staying = {n: getattr(sheet, n) for n in stated if f"{key}/{n}" not in self._following}
        return staying | edit if edit else {}

    def _sheet(
        self, key: str, sheet: Tracked, values: dict[str, Any], rules: FileUpdates
    ) -> dict[str, Any]:
        condition = rules.condition | {
            name
            for name, is_settled in rules.settled.items()
            if name in values and values[name] != getattr(sheet, name)
            if is_settled(self._character)
        }
        budget = rules.budget
        if budget is None or budget.left not in values:
            return self._columns(key, sheet, values, condition)
        left, said = budget.left, values[budget.left]
        others = {name: one for name, one in values.items() if name != left}
        edit = self._columns(key, sheet, others, condition)
        total = edit.get(budget.total, getattr(sheet, budget.total))
        verdict = self._scales.weigh_spending(key, sheet, budget, values, total)
        if verdict is None:
            return edit | self._columns(key, sheet, {left: said})
        is_news = verdict.value != getattr(sheet, left)
        if is_news and self._offer_value(f"{key}/{left}", sheet, left, said, verdict):
            edit[left] = verdict.value
        return edit

    def _adds(self, path: str, draft: Row, mark: Any = True) -> bool:
        base = self._scales.base(path, mark)
        if base == mark_of(mark):
            verdict = Verdict(True, False, UNCHANGED)
        elif base is ABSENT and self._played.removed(draft):
            verdict = Verdict(True, False, "It was removed here.")
        else:
            verdict = Verdict(True)
        named, figure = _named(draft), draft.headline
        if figure:
            column = draft.column(figure)
            figure = f" ({column.verbose_name} {in_words(column, getattr(draft, figure))})"
        return self._offer(path, verdict, f"Adds {named}{figure}", f"The sheet lacks {named}.")

    def _removes(self, path: str, row: Row, values: dict[str, Any], *, sure: bool = True) -> bool:
        """`values` are the row's, by path. What was improved here is not the file's to remove."""
        own = self.memory.own
        differs = any(own.get(at, ABSENT) != mark_of(one) for at, one in values.items())
        if not sure:
            verdict = Verdict(None, False, "A spreadsheet may only have left it out.")
        elif differs and not self.memory.is_exact and self._played.touched(row):
            verdict = Verdict(None, False, BOTH)
        else:
            verdict = Verdict(None, not (differs and self.memory.is_exact), BOTH * differs)
        return self._offer(path, verdict, f"Removes {_named(row)}", f"It keeps {_named(row)}.")

    def _no_longer_stated(self, path: str) -> Iterator[str]:
        start = f"{path}/"
        return (at for at in self.memory.own if at.startswith(start) and at not in self._file.marks)

    def _map(self, path: str, rows: RowMap, given: dict[str, Any]) -> dict[str, Any]:
        held = {getattr(row, rows.key): row for row in self._character.rows(rows.model)}
        edit = {}
        for key, said in given.items():
            at, row = f"{path}/{key}", held.get(key)
            if row is None:
                if said and self._adds(at, rows.model(**{rows.key: key, rows.value: said}), said):
                    edit[key] = said
            elif said is None:
                if self._removes(at, row, {at: getattr(row, rows.value)}):
                    edit[key] = None
            elif said != getattr(row, rows.value):
                verdict = self._scales.weigh(at, row, rows.value, said)
                if self._offer_value(at, row, rows.value, said, verdict):
                    edit[key] = verdict.value
        if self._sparse and not self.memory.is_exact:
            return edit
        for at in self._no_longer_stated(path):
            self.dropped.append(at)
            row = held.get(key := at.removeprefix(f"{path}/"))
            if row and self._removes(
                at, row, {at: getattr(row, rows.value)}, sure=not self._sparse
            ):
                edit[key] = None
        return edit

    def _set(self, path: str, rows: RowSet, given: list[str]) -> list[str]:
        held = {getattr(row, rows.key): row for row in self._character.rows(rows.model)}
        added = [
            key
            for key in dict.fromkeys(given)
            if key not in held and self._adds(f"{path}/{key}", rows.model(**{rows.key: key}))
        ]
        for at in self._no_longer_stated(path):
            self.dropped.append(at)
            if (key := at.removeprefix(f"{path}/")) in held and self._removes(at, held[key], {}):
                del held[key]
        return [*held, *added]

    def _list(self, path: str, rows: RowList) -> list[dict[str, Any]]:
        """The entries that are new or changed."""
        names, stored = editable(rows.model), self._character.rows(rows.model)
        spare = dict(zip(paths_of(path, stored), stored, strict=True))
        entries, removed = [], self._removed.setdefault(path, set())
        for at, row in _match(self._file.lists[path], spare).items():
            draft, said = self._file.lists[path][at]
            if row is None:
                entries += [said] if self._adds(at, draft) else []
                continue
            if self._sparse and all(getattr(row, name) == one for name, one in said.items()):
                continue
            # A reader leaves out a text that has been emptied.
            emptied = [one for one in names if f"{at}/{one}" in self.memory.own and one not in said]
            if not self._sparse:
                self.dropped += [f"{at}/{name}" for name in emptied]
                said = said | {name: getattr(draft, name) for name in emptied}
            if folded(getattr(draft, "name", "")) != folded(getattr(row, "name", "")):
                naming = {"name", *rules_for(row).name_parts}
                said = {name: one for name, one in said.items() if name not in naming}
            if edit := self._columns(at, row, said):
                entries.append(read_columns(row, ["id", *names], self._play.is_gm) | edit)
        for at in self._no_longer_stated(path):
            if at.rpartition("/")[0] not in self._file.marks:
                self.dropped.append(at)
            if row := spare.get(at):
                values = {
                    f"{at}/{name}": getattr(row, name)
                    for name in names
                    if f"{at}/{name}" in self.memory.own
                    or getattr(row, name) != row.column(name).get_default()
                }
                if self._removes(at, row, values):
                    removed.add(row.pk)
        return entries


def _match(given: dict[str, tuple[Row, Any]], spare: dict[str, Row]) -> dict[str, Row | None]:
    """Takes from `spare` the row that each entry means.

    A cell holds no semicolon, and some files name a skill without its specialisation.
    """
    found = {at: spare.pop(at, None) for at in given}
    for name_of in (str, lambda row: getattr(row, "name", "")):
        named = defaultdict(list)
        for at, row in reversed(spare.items()):
            named[folded(name_of(row)).replace(";", ",")].append(at)
        for at, (draft, _) in given.items():
            if found[at] is None and (paths := named.get(folded(draft))):
                found[at] = spare.pop(paths.pop())
    return found


def _reads_the_same(said: Any, held: Any) -> bool:
    """A Mac may save “é” as two characters."""
    if isinstance(said, str) and isinstance(held, str):
        return normalize("NFC", said) == normalize("NFC", held)
    return bool(said == held)


def _named(row: Row) -> str:
    return f"the {row._meta.verbose_name} “{row}”"


def _called(row: Tracked, name: str) -> str:
    column = row.column(name)
    return f"{row}, {column.verbose_name}" if isinstance(row, Row) else label_of(column)


def _excerpt(value: Any) -> str:
    text = " ".join((listed(value) if isinstance(value, list) else value).split())
    return f"“{text[:60]}{'…' * (len(text) > 60)}”" if text else "none"


def _staying(row: Tracked, name: str, said: Any) -> str:
    column, held = row.column(name), getattr(row, name)
    if isinstance(held, str):
        return f"{_called(row, name)} stays as it is here."
    here, there = in_words(column, held), in_words(column, said)
    return f"{_called(row, name)}: {here} here, {there} in the file."
