"""Makes a character of each row under the header."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from forcesheet.campaigns.forms import MOST_CHARACTERS
from forcesheet.exchange.incoming import Incoming
from forcesheet.exchange.spreadsheet import cells, delimited, workbook
from forcesheet.exchange.spreadsheet.columns import Column, Columns, columns_for, squeezed
from forcesheet.exchange.spreadsheet.grid import Grid, Row, letter
from forcesheet.exchange.spreadsheet.headers import best_likeness, columns_in, header_of, quoted
from forcesheet.rules.errors import BadInput, TooLarge

_SUMS = ("total", "totals", "grandtotal", "average")


def read(content: bytes, systems: list[str]) -> list[Incoming] | None:
    columns = columns_for(*systems)
    is_workbook = workbook.is_workbook(content)
    grids = workbook.grids(content) if is_workbook else delimited.grids(content, columns)
    fits = [best_likeness((row.cells for row in grid.rows), columns) for grid in grids]
    if not any(fits):
        return None
    best = grids[fits.index(max(fits))]
    (first, *others), skipped = _party(best, columns)
    skipped += [
        f"The sheet {quoted(grid.title)} was left out: only {quoted(best.title)} was read."
        for grid, fit in zip(grids, fits, strict=True)
        if fit > 1 and grid is not best
    ]
    return [replace(first, skipped=skipped), *others]


def _party(grid: Grid, columns: Columns) -> tuple[list[Incoming], list[str]]:
    header = header_of(grid.rows, columns)
    known = columns_in(header, columns)
    name_at = next(index for index, column in known.items() if column is columns.name)
    rows = [row for row in grid.rows if row.number > header.number and row.cells != header.cells]
    skipped = list(_unknown_columns(header, known, rows, columns))
    party = []
    for row in rows:
        if not grid.title and len(row.cells) > header.width:
            raise BadInput(
                f"Row {row.number}, column {letter(len(row.cells) - 1)}: The row has more cells "
                "than the header. Put quotation marks around a cell that holds the separator."
            )
        is_sum = row is rows[-1] and squeezed(str(row.at(name_at))) in _SUMS
        is_rule = not any(squeezed(str(cell)) for cell in row.cells)
        if is_sum or is_rule:
            skipped.append(f"Row {row.number} was left out: it is a total or only punctuation.")
        elif any(not cells.says_nothing(row.at(index), one.shape) for index, one in known.items()):
            if row.at(name_at) == "":
                raise _mistake(_place(header, row, name_at), "Each character needs a name.")
            party.append(_character(header, row, known))
        if len(party) > MOST_CHARACTERS:
            raise TooLarge(f"A spreadsheet holds at most {MOST_CHARACTERS} characters.")
    if not party:
        raise BadInput(f"There are no characters under the header in row {header.number}.")
    return party, skipped


def _unknown_columns(
    header: Row, known: Mapping[int, Column], rows: Sequence[Row], columns: Columns
) -> Iterator[str]:
    used = {index for row in rows for index, cell in enumerate(row.cells) if cell != ""}
    for index in sorted(used - known.keys()):
        title = header.at(index)
        if not title or not isinstance(title, str):
            yield f"Column {letter(index)} was left out: it has no header."
            continue
        nearest = columns.nearest(title)
        hint = f" The nearest is “{nearest}”." if nearest else ""
        yield f"Column {letter(index)}, {quoted(title)}, was left out: it names no field.{hint}"


def _place(header: Row, row: Row, index: int) -> str:
    return f"row {row.number}, column {letter(index)} ({quoted(header.at(index))})"


def _mistake(place: str, reason: str) -> BadInput:
    return BadInput(f"{place[0].upper()}{place[1:]}: {reason}")


def _character(header: Row, row: Row, known: Mapping[int, Column]) -> Incoming:
    fields: dict[str, Any] = {}
    places = {}
    # A whole map comes before its entries' own columns, which add to it.
    for index, column in sorted(known.items(), key=lambda pair: len(pair[1].path)):
        if cells.says_nothing(row.at(index), column.shape):
            continue
        place = places[column.dotted] = _place(header, row, index)
        holder = fields
        for name in column.path[:-1]:
            holder = holder.setdefault(name, {})
        try:
            holder[column.path[-1]] = cells.value_of(row.at(index), column)
        except BadInput as mistake:
            raise _mistake(place, mistake.message) from None
    return Incoming(fields, "a spreadsheet", where=f"row {row.number}", places=places)
