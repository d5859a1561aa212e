"""Reads the visible sheets of an xlsx workbook, as last calculated."""

from collections.abc import Iterator
from datetime import datetime
from io import BytesIO
from itertools import tee
from typing import Any

from openpyxl.reader.excel import ExcelReader

from forcesheet.exchange.spreadsheet.grid import Allowance, Cell, Grid, Merge, Unreadable
from forcesheet.exchange.spreadsheet.package import Package
from forcesheet.rules.errors import BadInput, Refusal, TooLarge

MOST_SHEETS = 50

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def grids(content: bytes) -> list[Grid]:
    if content.startswith(_OLD_EXCEL):
        raise BadInput(
            "This is an old Office file, or one with a password. Save a spreadsheet as .xlsx "
            "with no password, or as “CSV UTF-8”."
        )
    try:
        return _grids(content)
    except Refusal:
        raise
    except Exception:
        # openpyxl meets a damaged workbook with errors of every kind.
        raise BadInput(
            "The workbook is damaged or cut short. Save it again as .xlsx, or as “CSV UTF-8”."
        ) from None


def _grids(content: bytes) -> list[Grid]:
    if "[Content_Types].xml" not in Package(content).namelist():
        raise BadInput(
            "This zip file is not an .xlsx workbook. Save a spreadsheet as .xlsx or “CSV UTF-8”, "
            "unpack character files first, and restore a whole campaign from the home page."
        )
    allowance = Allowance()
    sheets = _sheets(content, data_only=True)
    # Only a formula reads differently as typed, and reading is slow.
    has_formulas = any(_package(sheet).has_formulas for sheet in sheets)
    pairs = zip(sheets, _sheets(content, data_only=False) if has_formulas else sheets, strict=True)
    return [
        Grid(allowance.filled(_rows(shown, typed)), shown.title, _merges(shown))
        for shown, typed in pairs
    ]


def _package(sheet: Any) -> Package:
    package: Package = sheet.parent._archive
    return package


def _merges(sheet: Any) -> list[Merge]:
    """A sheet that is read row by row does not know them, but its package saw them."""
    return [Merge(*bounds) for bounds in _package(sheet).merges[sheet._worksheet_path]]


def _sheets(content: bytes, *, data_only: bool) -> list[Any]:
    reader = ExcelReader(BytesIO(content), read_only=True, data_only=data_only, keep_links=False)
    reader.archive = Package(content)
    reader.read()
    sheets: list[Any] = [one for one in reader.wb.worksheets if one.sheet_state == "visible"]
    if len(sheets) > MOST_SHEETS:
        raise TooLarge(f"The workbook has more than the limit of {MOST_SHEETS} sheets.")
    for sheet in sheets:
        # Some programs state a sheet's size wrongly, which would cut it short.
        sheet.reset_dimensions()
    return sheets


def _rows(shown: Any, typed: Any) -> Iterator[list[Cell]]:
    rows = tee(shown.iter_rows()) if typed is shown else (shown.iter_rows(), typed.iter_rows())
    for results, sources in zip(*rows, strict=True):
        yield [_cell(result, source) for result, source in zip(results, sources, strict=True)]


def _cell(result: Any, source: Any) -> Cell:
    value = result.value
    if result.data_type == "e":
        return Unreadable(f"The cell shows the error {str(value)[:20]}.")
    if value is None:
        # A formula that worked out to no text is marked "str".
        if source.data_type == "f" and result.data_type != "str":
            return Unreadable("The formula has no saved result. Open the workbook and save it.")
        return ""
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return value if isinstance(value, int | float) else str(value)
