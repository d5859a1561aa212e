"""Reads text whose cells are set apart by commas, semicolons or tabs."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO, StringIO, TextIOWrapper

from forcesheet.exchange.safe_csv import unguarded
from forcesheet.exchange.spreadsheet.columns import Columns
from forcesheet.exchange.spreadsheet.grid import (
    LONGEST_CELL,
    MOST_CELLS,
    Allowance,
    Grid,
    too_many_cells,
)
from forcesheet.exchange.spreadsheet.headers import best_likeness
from forcesheet.rules.errors import BadInput

SEPARATORS = ",;\t"
# The header is looked for in this many characters.
_OPENING = 100_000

csv.field_size_limit(LONGEST_CELL)


def grids(content: bytes, columns: Columns) -> list[Grid]:
    try:
        opening = content.decode("utf-8-sig")[:_OPENING]
    except UnicodeDecodeError:
        raise BadInput(
            "This is not a character file, or it is a spreadsheet that is not UTF-8 text. "
            "Save a spreadsheet as “CSV UTF-8” or as .xlsx."
        ) from None
    fits = {separator: _fit(opening, separator, columns) for separator in SEPARATORS}
    separator = max(fits, key=fits.__getitem__)
    if not fits[separator]:
        return []
    # One endless row would be built whole before its cells could be counted.
    if content.count(separator.encode()) > MOST_CELLS:
        raise too_many_cells()
    return [Grid(Allowance().filled(_rows(content, separator)))]


def _fit(opening: str, separator: str, columns: Columns) -> int:
    """The right separator is the one that gives the best header."""
    rows = []
    with suppress(csv.Error):
        for row in csv.reader(
            StringIO(opening, newline=""), delimiter=separator, skipinitialspace=True
        ):
            if "".join(row).strip():
                rows.append(row)
    return best_likeness(rows, columns)


def _rows(content: bytes, separator: str) -> Iterator[list[str]]:
    # Without `strict`, a quotation mark that is never closed swallows the rows after it.
    lines = TextIOWrapper(BytesIO(content), "utf-8-sig", newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for row in reader:
            yield [cell and unguarded(cell) for cell in row]
            number += 1
    except csv.Error:
        raise BadInput(
            f"Row {number} has a quotation mark that does not pair up, or a cell past the limit "
            f"of {csv.field_size_limit():,} characters. Save the file again from a spreadsheet."
        ) from None
