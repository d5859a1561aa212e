"""Finds the header row, and the field that each of its cells stands for."""

from collections.abc import Iterable, Sequence
from itertools import islice

from forcesheet.exchange.spreadsheet.columns import Column, Columns
from forcesheet.exchange.spreadsheet.grid import MOST_COLUMNS, Cell, Grid, Row
from forcesheet.rules.errors import BadInput
from forcesheet.rules.wording import single_spaced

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


def is_sideways(grid: Grid, columns: Columns) -> bool:
    """Whether the fields are named down a column, and the characters across."""

    def fields(cells: Iterable[Cell]) -> set[Column]:
        found = (columns.named(cell) for cell in cells if cell and isinstance(cell, str))
        return {named[0] for named in found if named} - {columns.name, *columns.exported}

    across = len(fields(header_of(grid.rows, columns).cells))
    for place, row in enumerate(grid.rows[:HEADER_WITHIN]):
        for index, cell in enumerate(row.cells[:HEADER_WITHIN] if row.cells[1:] else []):
            if isinstance(cell, str) and columns.named(cell) == [columns.name]:
                others = (one.at(index) for one in grid.rows[:MOST_COLUMNS] if one is not row)
                labels = [label for label in others if label != ""]
                down = len(fields(labels))
                # One character in a party may well be called Will.
                if down > across and (down > 1 or len(labels) - place == 1):
                    return True
    return False


def sentence(place: str) -> str:
    return place[:1].upper() + place[1:]


def quoted(cell: Cell) -> str:
    text = single_spaced(str(cell))
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"


def _meant(found: list[Column], systems: set[str]) -> list[Column]:
    """The one column that does not yield, unless the other headers are all of other `systems`."""
    firm = [one for one in found if one.path[-1] not in one.spellings.yielding]
    return firm if len(firm) == 1 and (not systems or firm[0].path[0] in systems) else found


def columns_in(grid: Grid, header: Row, columns: Columns) -> dict[int, Column]:
    known: dict[Column, int] = {}
    named = [columns.named(cell) if isinstance(cell, str) else [] for cell in header.cells]
    systems = {found[0].system.key for found in named if len(found) == 1 and found[0].system}
    for index, cell in enumerate(header.cells):
        found, place = _meant(named[index], systems), sentence(grid.place(header, index))
        if len(found) > 1:
            choices = " or ".join(f"“{column.full_header}”" for column in found)
            raise BadInput(
                f"{place}: {quoted(cell)} is in more than one of this campaign’s rule systems. "
                f"Head the column {choices}."
            )
        for column in found:
            if column in known:
                raise BadInput(
                    f"{place}: {quoted(cell)} gives {column.spec.label} again, after "
                    f"{grid.field(known[column])}. Remove or rename one of them."
                )
            known[column] = index
    return {index: column for column, index in known.items()}
