"""A file that would swell in memory is refused before it does."""

import json
import tracemalloc

import pytest

from forcesheet.exchange import limits
from forcesheet.rules.errors import Refusal, TooLarge
from tests.exchange.spreadsheet.files import SHEET, read, rewritten, xlsx

MANY = 400_000


def in_workbook(part, after, text):
    return rewritten(xlsx(["Name"], ["A"]), part, lambda old: old.replace(after, after + text, 1))


SWELLING = {
    "objects": lambda: b'{"a":[' + b"{}," * MANY + b"{}]}",
    "elements": lambda: b"<a>" + b"<b/>" * 2 * MANY + b"</a>",
    "attributes": lambda: b"<a " + b" ".join(b'a%d=""' % n for n in range(MANY)) + b"/>",
    "namespace": lambda: (
        b'<a xmlns="'
        + b"u" * 50_000
        + b'">'
        + b"".join(b"<b%d/>" % n for n in range(999))
        + b"</a>"
    ),
    "defaults": lambda: (
        b'<!DOCTYPE a [<!ATTLIST b c CDATA "' + b"u" * 50_000 + b'">]><a>' + b"<b/>" * 999 + b"</a>"
    ),
    "styles": lambda: in_workbook("xl/styles.xml", b'<cellXfs count="1">', b"<xf/>" * MANY),
    "one row": lambda: in_workbook(SHEET, b'<row r="2">', b"<c/>" * MANY),
}


@pytest.mark.parametrize("kind", SWELLING)
def test_it_is_refused_within_a_few_times_its_size(kind):
    content = SWELLING[kind]()
    read("Name\nA")
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match=r"limit|declares"):
            read(content)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 12 * 2**20


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_values_are_counted_exactly_whatever_texts_hold(monkeypatch, encoding):
    document = {"a,[": [{}, [], 'x\\",{{', "\\"], "b": {"c": ",,,,"}}
    content = json.dumps(document, indent=1).encode(encoding)
    monkeypatch.setattr(limits, "MOST_PARTS", 7)
    assert limits.load_json(content) == document
    monkeypatch.setattr(limits, "MOST_PARTS", 6)
    with pytest.raises(TooLarge):
        limits.load_json(content)


def with_rows(row):
    return rewritten(
        xlsx(["Name"], ["A"]),
        SHEET,
        lambda old: old.replace(b"</sheetData>", row * 2_000 + b"</sheetData>"),
    )


def test_empty_cells_that_end_a_row_are_never_built(monkeypatch):
    monkeypatch.setattr("forcesheet.exchange.spreadsheet.package.MOST_BUILT", 2)
    assert read(with_rows(b"<row>" + b'<c/><c s="0"/>' * 240 + b"</row>")) == read(
        xlsx(["Name"], ["A"])
    )


def test_other_cells_are_counted_before_any_is_built():
    with pytest.raises(TooLarge, match="300,000 cells"):
        read(with_rows(b"<row>" + b"<c/>" * 480 + b"<c><v>1</v></c></row>"))
