"""A sheet's cells, whichever kind of file held them, and the limits on their number."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from openpyxl.utils import get_column_letter

from forcesheet.exchange.limits import MOST_BYTES
from forcesheet.rules.errors import TooLarge

#: Rows and cells count whether or not they are empty, and over all of a workbook's sheets.
MOST_ROWS = 20_000
MOST_CELLS = 1_000_000
MOST_COLUMNS = 500
#: Holds the longest list of any sheet.
LONGEST_CELL = 1_000_000
#: A workbook stores a text once, however many cells show it.
MOST_TEXT = MOST_BYTES


@dataclass(frozen=True)
class Unreadable:
    """A cell that is a mistake only if it is needed."""

    reason: str


Cell = str | float | bool | Unreadable


@dataclass(frozen=True)
class Row:
    """`cells` ends at the last one that is filled; `width` counts the empty ones too."""

    number: int
    cells: Sequence[Cell]
    width: int

    def at(self, index: int) -> Cell:
        return self.cells[index] if index < len(self.cells) else ""


@dataclass(frozen=True)
class Merge:
    """Counted from 1, with both ends."""

    left: int
    top: int
    right: int
    bottom: int


@dataclass(frozen=True)
class Grid:
    """Only the rows that hold something. `title` is empty for a text file."""

    rows: Sequence[Row]
    title: str = ""
    merges: Sequence[Merge] = ()
    #: Its rows are the file's columns.
    sideways: bool = False

    def turned(self) -> "Grid":
        height = self.rows[-1].number
        if height > MOST_COLUMNS:
            raise TooLarge(
                f"A spreadsheet with a column for each character has at most {MOST_COLUMNS} rows."
            )
        by_number = {row.number: row for row in self.rows}
        every = [by_number.get(number, Row(number, (), 0)) for number in range(1, height + 1)]
        width = max(len(row.cells) for row in self.rows)
        rows = Allowance().filled([row.at(index) for row in every] for index in range(width))
        merges = [Merge(one.top, one.left, one.bottom, one.right) for one in self.merges]
        return Grid(rows, self.title, merges, sideways=True)

    def line(self, row: Row) -> str:
        """Where the file has a character or the header: "row 4"."""
        return f"column {letter(row.number - 1)}" if self.sideways else f"row {row.number}"

    def field(self, index: int) -> str:
        """Where the file has a field: "column C"."""
        return f"row {index + 1}" if self.sideways else f"column {letter(index)}"

    def place(self, row: Row, index: int) -> str:
        parts = [self.line(row), self.field(index)]
        return ", ".join(reversed(parts) if self.sideways else parts)


def letter(index: int) -> str:
    return get_column_letter(index + 1)


def too_many_cells() -> TooLarge:
    return TooLarge(f"The spreadsheet has more than the limit of {MOST_CELLS:,} cells.")


class Allowance:
    """Counts one file's rows and cells as they are read."""

    def __init__(self) -> None:
        self._rows = self._cells = self._text = 0

    def filled(self, rows: Iterable[Sequence[Cell]]) -> list[Row]:
        kept = []
        for number, given in enumerate(rows, 1):
            self._rows += 1
            self._cells += len(given)
            if self._rows > MOST_ROWS:
                raise TooLarge(
                    f"The spreadsheet has more than the limit of {MOST_ROWS:,} rows, counting "
                    "empty ones. Copy the party into a new one."
                )
            if self._cells > MOST_CELLS:
                raise too_many_cells()
            self._count_text(number, given)
            cells = [cell.strip() if isinstance(cell, str) else cell for cell in given]
            while cells and cells[-1] == "":
                cells.pop()
            if len(cells) > MOST_COLUMNS:
                raise TooLarge(f"Row {number} has more than the limit of {MOST_COLUMNS} columns.")
            if cells:
                kept.append(Row(number, cells, len(given)))
        return kept

    def _count_text(self, number: int, cells: Sequence[Cell]) -> None:
        lengths = [len(cell) for cell in cells if isinstance(cell, str)]
        self._text += sum(lengths)
        if max(lengths, default=0) > LONGEST_CELL:
            raise TooLarge(
                f"Row {number} has a cell past the limit of {LONGEST_CELL:,} characters."
            )
        if self._text > MOST_TEXT:
            raise TooLarge(f"The spreadsheet has more than the limit of {MOST_TEXT:,} characters.")

    def spread(self, grid: Grid) -> Grid:
        """A cell that is merged over several characters belongs to each of them."""
        numbers = [row.number for row in grid.rows]
        cells = {row.number: list(row.cells) for row in grid.rows}
        for merge in grid.merges:
            first = cells.get(merge.top, [])
            if merge.left > len(first) or (value := first[merge.left - 1]) == "":
                continue
            below = numbers[bisect_right(numbers, merge.top) : bisect_right(numbers, merge.bottom)]
            for number in below:
                padding: list[Cell] = [""] * (merge.left - len(cells[number]))
                self._cells += max(1, len(padding))
                if self._cells > MOST_CELLS:
                    raise too_many_cells()
                self._count_text(number, [value])
                cells[number] += padding
                cells[number][merge.left - 1] = value
        return replace(grid, rows=[replace(row, cells=cells[row.number]) for row in grid.rows])
