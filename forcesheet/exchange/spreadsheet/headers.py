"""Finds the header row, and the field that each of its cells stands for."""

from collections.abc import Iterable, Sequence
from itertools import islice

from forcesheet.exchange.spreadsheet.columns import Column, Columns
from forcesheet.exchange.spreadsheet.grid import MOST_COLUMNS, Cell, Row, letter
from forcesheet.rules.errors import BadInput

#: The header is among this many rows that are not empty.
HEADER_WITHIN = 20


def likeness(cells: Sequence[Cell], columns: Columns) -> int:
    """How many cells name a column; 0 unless one is Name."""
    found = [columns.named(cell) for cell in cells[:MOST_COLUMNS] if cell and isinstance(cell, str)]
    return sum(map(bool, found)) if [columns.name] in found else 0


def best_likeness(rows: Iterable[Sequence[Cell]], columns: Columns) -> int:
    return max((likeness(cells, columns) for cells in islice(rows, HEADER_WITHIN)), default=0)


def header_of(rows: Sequence[Row], columns: Columns) -> Row:
    """A title may say "Name" too, so the row that names most columns wins."""
    return max(rows[:HEADER_WITHIN], key=lambda row: likeness(row.cells, columns))


def quoted(cell: Cell) -> str:
    text = " ".join(str(cell).split())
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"


def columns_in(header: Row, columns: Columns) -> dict[int, Column]:
    known: dict[Column, int] = {}
    for index, cell in enumerate(header.cells):
        found = columns.named(cell) if isinstance(cell, str) else []
        place = f"Row {header.number}, column {letter(index)}"
        if len(found) > 1:
            choices = " or ".join(f"“{column.full_header}”" for column in found)
            raise BadInput(
                f"{place}: {quoted(cell)} is in more than one of this campaign’s rule systems. "
                f"Head the column {choices}."
            )
        for column in found:
            if column in known:
                raise BadInput(
                    f"{place}: {quoted(cell)} gives {column.shape.label} again, after column "
                    f"{letter(known[column])}. Remove or rename one of them."
                )
            known[column] = index
    return {index: column for column, index in known.items()}
