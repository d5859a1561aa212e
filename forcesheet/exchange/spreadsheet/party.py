"""Makes a character of each row under the header, or of each column beside it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from forcesheet.campaigns.forms import MOST_CHARACTERS
from forcesheet.exchange.incoming import Incoming
from forcesheet.exchange.spreadsheet import cells, delimited, workbook
from forcesheet.exchange.spreadsheet.columns import Columns, columns_for, squeezed
from forcesheet.exchange.spreadsheet.grid import Allowance, Cell, Grid, Row
from forcesheet.exchange.spreadsheet.headers import (
    best_likeness,
    columns_in,
    header_of,
    is_sideways,
    quoted,
    sentence,
)
from forcesheet.exchange.spreadsheet.template import GUIDE
from forcesheet.rules.errors import BadInput, TooLarge

#: Of all of a file's lists.
MOST_LISTED = 100_000
_SUMS = ("total", "totals", "grandtotal", "average")


def read(content: bytes, systems: list[str]) -> list[Incoming] | None:
    columns = columns_for(*systems)
    is_workbook = workbook.is_workbook(content)
    grids = workbook.grids(content) if is_workbook else delimited.grids(content, columns)
    allowance = Allowance()
    grids = [grid for grid in grids if grid.rows and (grid.title != GUIDE or len(grids) == 1)]
    spread = [allowance.spread(grid) for grid in grids]
    fits = [best_likeness((row.cells for row in grid.rows), columns) for grid in spread]
    if not any(fits):
        return None
    sideways = [is_sideways(grid, columns) for grid in grids]
    # Beside a party in rows, a sheet that runs the other way is more likely a key than a party.
    at = max(range(len(grids)), key=lambda one: 1.5 if sideways[one] else fits[one])
    best = allowance.spread(grids[at].turned()) if sideways[at] else spread[at]
    (first, *others), skipped = _Party(best, columns).read()
    skipped += [
        f"The sheet {quoted(grid.title)} was left out: only {quoted(best.title)} was read."
        for place, grid in enumerate(grids)
        if place != at and (fits[place] > 1 or sideways[place])
    ]
    return [replace(first, skipped=skipped), *others]


def _mistake(place: str, reason: str) -> BadInput:
    return BadInput(f"{sentence(place)}: {reason}")


class _Party:
    def __init__(self, grid: Grid, columns: Columns) -> None:
        self._grid, self._columns = grid, columns
        self._header = header_of(grid.rows, columns)
        self._known = columns_in(grid, self._header, columns)
        self._name_at = next(index for index, one in self._known.items() if one is columns.name)
        self._listed = 0

    def read(self) -> tuple[list[Incoming], list[str]]:
        grid, header = self._grid, self._header
        rows = [
            row for row in grid.rows if row.number > header.number and row.cells != header.cells
        ]
        skipped = list(self._unknown_columns(rows))
        skipped += [
            f"{sentence(grid.line(row))} was left out: it comes before the fields’ names."
            for row in grid.rows
            if grid.sideways and row.number < header.number
        ]
        party = []
        for group in self._by_character(rows):
            row = group[0]
            name = row.at(self._name_at)
            if not grid.title and len(row.cells) > header.width:
                raise _mistake(
                    grid.place(row, len(row.cells) - 1),
                    "The row has more cells than the header. Put quotation marks around a cell "
                    "that holds the separator.",
                )
            is_sum = row is rows[-1] and squeezed(str(name)) in _SUMS
            if is_sum or not any(squeezed(str(cell)) for cell in row.cells):
                where = sentence(grid.line(row))
                skipped.append(f"{where} was left out: it is a total or only punctuation.")
            elif any(self._said(group, index) for index in self._known):
                if name == "":
                    raise _mistake(self._place(row, self._name_at), "Each character needs a name.")
                party.append(self._character(group))
            if len(party) > MOST_CHARACTERS:
                raise TooLarge(f"A spreadsheet holds at most {MOST_CHARACTERS} characters.")
        if not party:
            side = "to the right of" if grid.sideways else "under"
            raise BadInput(f"There are no characters {side} the header in {grid.line(header)}.")
        return party, skipped

    def _by_character(self, rows: Sequence[Row]) -> list[list[Row]]:
        """Rows that one name is merged over are one character."""
        ends = {one.top: one.bottom for one in self._grid.merges if one.left == self._name_at + 1}
        groups: list[list[Row]] = []
        for row in rows:
            if groups and row.number <= ends.get(groups[-1][0].number, 0):
                groups[-1].append(row)
            else:
                groups.append([row])
        return groups

    def _unknown_columns(self, rows: Sequence[Row]) -> Iterator[str]:
        used = {index for row in rows for index, cell in enumerate(row.cells) if cell != ""}
        for index in sorted(used - self._known.keys()):
            title, where = self._header.at(index), sentence(self._grid.field(index))
            if not title or not isinstance(title, str):
                yield f"{where} was left out: it has no header."
                continue
            nearest = self._columns.nearest(title)
            hint = f" The nearest is “{nearest}”." if nearest else ""
            yield f"{where}, {quoted(title)}, was left out: it names no field.{hint}"

    def _place(self, row: Row, index: int) -> str:
        return f"{self._grid.place(row, index)} ({quoted(self._header.at(index))})"

    def _said(self, rows: Sequence[Row], index: int) -> list[Cell]:
        given = (row.at(index) for row in rows)
        return [cell for cell in given if not cells.says_nothing(cell, self._known[index].spec)]

    def _character(self, rows: Sequence[Row]) -> Incoming:
        fields: dict[str, Any] = {}
        places = {}
        # A whole map comes before its entries' own columns, which add to it.
        for index, column in sorted(self._known.items(), key=lambda pair: len(pair[1].path)):
            if not (said := self._said(rows, index)):
                continue
            place = places[column.dotted] = self._place(rows[0], index)
            holder = fields
            for name in column.path[:-1]:
                holder = holder.setdefault(name, {})
            try:
                value = cells.value_of(cells.joined(said, column.spec), column)
            except BadInput as mistake:
                raise _mistake(place, mistake.message) from None
            holder[column.path[-1]] = value
            self._listed += len(value) if column.spec.item else 0
            if self._listed > MOST_LISTED:
                raise TooLarge(f"The lists hold more than the limit of {MOST_LISTED:,} entries.")
        return Incoming(fields, "a spreadsheet", where=self._grid.line(rows[0]), places=places)
