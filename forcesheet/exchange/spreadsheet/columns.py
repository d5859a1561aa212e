"""The columns that a party's spreadsheet can have, taken from each system's own form."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache

from forcesheet.campaigns.blocks import RowList, RowMap
from forcesheet.campaigns.editing.edits import CharacterEdit
from forcesheet.campaigns.forms.from_models import editable
from forcesheet.campaigns.forms.schemas import FieldSpec, spec_of
from forcesheet.campaigns.forms.spellings import Spellings, spellings_of
from forcesheet.campaigns.models import Character
from forcesheet.campaigns.systems import System, all_systems
from forcesheet.rules.names import key_form

LONGEST_HEADER = 200


def squeezed(text: str) -> str:
    """The same for "Force Rating", "force_rating" and "FORCERATING"."""
    return key_form(unicodedata.normalize("NFKC", text)).replace("_", "")


@dataclass(frozen=True, eq=False)
class Column:
    """`path` leads to its value in a character's form. `aliases` are other headers for it."""

    path: tuple[str, ...]
    spec: FieldSpec
    aliases: tuple[str, ...] = ()
    system: System | None = None
    gm_only: bool = False
    #: For a list, the field of an entry that a number after its name sets.
    counted: str = ""

    @property
    def dotted(self) -> str:
        return ".".join(self.path)

    @property
    def spellings(self) -> Spellings:
        return spellings_of(self.system.key if self.system else "")

    @property
    def header(self) -> str:
        """What files call it, however its label is reworded."""
        return self.spellings.header(*self.path[1 if self.system else 0 :])

    @property
    def full_header(self) -> str:
        return f"{_prefix(self.system)}: {self.header}" if self.system else self.header


def _prefix(system: System) -> str:
    return spellings_of(system.key).prefix or system.key


def _own_columns() -> Iterator[Column]:
    for name in editable(Character):
        aliases = (name, "character", "character name") if name == "name" else (name,)
        spec = spec_of(CharacterEdit).fields[name]
        yield Column((name,), spec, aliases, gm_only=name in Character.gm_only)


def _export_columns() -> list[Column]:
    return [
        Column(("systems",), spec_of(CharacterEdit).fields["systems"], ("systems",)),
        Column(("version",), FieldSpec("string", "Sheet version")),
    ]


def _system_columns(system: System) -> Iterator[Column]:
    block = system.sheet
    for name, spec in spec_of(CharacterEdit).fields[system.key].fields.items():
        aliases = (name, f"max {name.removesuffix('_max')}") if name.endswith("_max") else (name,)
        column = Column((system.key, name), spec, aliases, system, name in block.model.gm_only)
        rows = block.collections.get(name)
        if isinstance(rows, RowList) and spec.item:
            if "name" in spec.item.fields:
                yield replace(column, counted=_counted(rows, spec.item))
            continue
        yield column
        if isinstance(rows, RowMap) and spec.item:
            for key, label in rows.usual_keys.items():
                words = (key, label, column.spellings.header(name, key))
                names = (
                    key,
                    *(f"{name} {one}" for one in words),
                    *(f"{one} {rows.value}" for one in words),
                )
                yield Column((*column.path, key), replace(spec.item, label=label), names, system)


def _counted(rows: RowList, entry: FieldSpec) -> str:
    numbers = [name for name, one in entry.fields.items() if one.type in ("integer", "number")]
    return next(
        (name for name in (rows.model.headline, "ranks", "quantity") if name in numbers), ""
    )


class Columns:
    """Those of a campaign that plays these systems."""

    def __init__(self, systems: tuple[str, ...]) -> None:
        own = list(_own_columns())
        self.name = next(column for column in own if column.path == ("name",))
        self.all = list(own)
        #: The party's export has these too. They are read, but no template offers them.
        self.exported = _export_columns()
        own += self.exported
        self._systems = [all_systems()[key] for key in systems]
        self._named: dict[str, list[Column]] = {}
        for system in self._systems:
            columns = list(_system_columns(system))
            self.all += columns
            kept = (system.key, _prefix(system), spellings_of(system.key).cell(system.key))
            prefixes = {"", *map(squeezed, (*kept, system.name, system.short_name))}
            for header, column in _by_header(columns).items():
                for prefix in prefixes:
                    self._named.setdefault(prefix + header, []).append(column)
        self._named |= {header: [column] for header, column in _by_header(own).items()}

    def named(self, header: str) -> list[Column]:
        """More than one when several systems have a field of that name."""
        if len(header) > LONGEST_HEADER:
            return []
        return self._named.get(squeezed(header)) or self._entries_named(header)

    def _entries_named(self, header: str) -> list[Column]:
        """A map may know other spellings of its keys."""
        found = []
        for system in self._systems:
            for name, rows in system.sheet.collections.items():
                if isinstance(rows, RowMap) and rows.usual:
                    with suppress(ValueError):
                        if (key := rows.tidy(header)) in rows.usual:
                            found += self._named[squeezed(f"{system.key} {name} {key}")]
        return found

    def header(self, column: Column) -> str:
        """The shortest header that a person cannot take for another column."""
        if len(self._systems) == 1 and self.named(column.header) == [column]:
            return column.header
        return column.full_header if column in self.named(column.full_header) else column.dotted

    def nearest(self, header: str) -> str:
        labels = {squeezed(column.spec.label): column for column in self.all}
        close = get_close_matches(squeezed(header[:LONGEST_HEADER]), labels, 1, cutoff=0.8)
        return self.header(labels[close[0]]) if close else ""


def _by_header(columns: list[Column]) -> dict[str, Column]:
    """A header wins over another column's alias, and that over a label, which may change."""
    labelled = {squeezed(column.spec.label): column for column in columns}
    aliased = {squeezed(alias): column for column in columns for alias in column.aliases}
    return labelled | aliased | {squeezed(column.header): column for column in columns}


@cache
def columns_for(*systems: str) -> Columns:
    return Columns(systems)
