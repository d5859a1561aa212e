"""Small spreadsheets, and what the reader makes of them."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from forcesheet.campaigns.editing.edits import NewCharacter
from forcesheet.campaigns.forms import parse
from forcesheet.exchange.formats import read_characters
from forcesheet.rules.errors import Refusal

FAD = "force_and_destiny"
SHEET = "xl/worksheets/sheet1.xml"


def read(content, *systems):
    content = content.encode() if isinstance(content, str) else content
    return read_characters(content, list(systems or [FAD]))


def party(content, *systems):
    """Each character's fields, once the form has checked them."""
    return [
        parse(NewCharacter, one.fields).model_dump(exclude_unset=True)
        for one in read(content, *systems)
    ]


def refusal(content, *systems):
    with pytest.raises(Refusal) as refused:
        read(content, *systems)
    return refused.value.message


def saved(book):
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def xlsx(*rows):
    return saved(workbook(Party=rows))


def rewritten(content, part, change):
    """The workbook with one of its parts changed, or added."""
    file = BytesIO()
    with ZipFile(BytesIO(content)) as old, ZipFile(file, "w", ZIP_DEFLATED) as new:
        parts = {name: old.read(name) for name in old.namelist()}
        for name, body in (parts | {part: change(parts.get(part, b""))}).items():
            new.writestr(name, body)
    return file.getvalue()
