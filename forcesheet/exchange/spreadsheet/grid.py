"""A sheet's cells, whichever kind of file held them, and the limits on their number."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from openpyxl.utils import get_column_letter

from forcesheet.rules.errors import TooLarge

#: Rows and cells count whether or not they are empty, and over all of a workbook's sheets.
MOST_ROWS = 20_000
MOST_CELLS = 1_000_000
MOST_COLUMNS = 500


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
class Grid:
    """Only the rows that hold something. `title` is empty for a text file."""

    rows: Sequence[Row]
    title: str = ""


def letter(index: int) -> str:
    return get_column_letter(index + 1)


def too_many_cells() -> TooLarge:
    return TooLarge(f"The spreadsheet has more than the limit of {MOST_CELLS:,} cells.")


class Allowance:
    """Counts one file's rows and cells as they are read."""

    def __init__(self) -> None:
        self._rows = self._cells = 0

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
            cells = [cell.strip() if isinstance(cell, str) else cell for cell in given]
            while cells and cells[-1] == "":
                cells.pop()
            if len(cells) > MOST_COLUMNS:
                raise TooLarge(f"Row {number} has more than the limit of {MOST_COLUMNS} columns.")
            if cells:
                kept.append(Row(number, cells, len(given)))
        return kept
