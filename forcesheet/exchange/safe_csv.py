"""CSV that a spreadsheet opens without running anyone's text as a formula."""

import csv
import re
from collections.abc import Iterable
from io import StringIO
from typing import Any

from forcesheet.exchange.download import Download

# A spreadsheet that expects semicolons ignores the quotes around a cell, so for it a new cell also
# starts after each semicolon, tab or line break. There, a dash with no call in it is a list's.
_FORMULA = r"""(?=['\s"]*[-=+@＝＋－＠])"""
_INNER_FORMULA = r"""(?='*[ "]*(?:[=＝]|[-+@＋－＠][^;\r\n]*[(|!]))"""
_INSIDE = r"(?<=[;\t\r\n])"
_UNSAFE = re.compile(f"^{_FORMULA}|{_INSIDE}{_INNER_FORMULA}")
_GUARD = re.compile(f"^'{_FORMULA}|{_INSIDE}'{_INNER_FORMULA}")


def guarded(text: str) -> str:
    return _UNSAFE.sub("'", text)


def unguarded(text: str) -> str:
    """The text as it was before `guarded`."""
    return _GUARD.sub("", text)


def _cell(value: Any) -> Any:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return guarded(value) if isinstance(value, str) else value


def as_csv(title: str, rows: Iterable[Iterable[Any]]) -> Download:
    text = StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    # Excel reads UTF-8 only after a byte order mark.
    return Download(title, "csv", "text/csv; charset=utf-8", text.getvalue().encode("utf-8-sig"))
