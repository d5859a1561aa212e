import re
from datetime import date

import pytest

from tests.exchange.spreadsheet.files import (
    FAD,
    SHEET,
    party,
    read,
    refusal,
    rewritten,
    saved,
    workbook,
    xlsx,
)

KIRA = (["Name", "Brawn"], ["Kira", 3])


def test_cells_of_every_type():
    content = xlsx(
        ["Our party"],
        [],
        [None, "name", "BRAWN", "NPC", "Notes", "Career", "Credits"],
        [None, 2187, 3.0, True, date(2024, 3, 4), 0.1 + 0.2, "1,500"],
    )
    sheet = {"brawn": 3, "career": "0.3", "credits": 1_500}
    assert party(content) == [{"name": "2187", "npc": True, "notes": "2024-03-04", FAD: sheet}]


def test_a_fraction_is_not_taken_for_thousands():
    assert read(xlsx(["Name", "Credits"], ["Kira", 1.234]))[0].fields[FAD] == {"credits": 1.234}


def test_the_fullest_visible_sheet_is_read_and_its_rivals_are_named():
    book = workbook(
        Cover=[["Ashes of Ossus"]],
        Old=[["Name", "Brawn", "Agility", "Soak"], ["Gone", 1]],
        Foes=[["Name", "Brawn"], ["Trooper", 3]],
        Heroes=[["Name", "Brawn", "Agility"], ["Kira", 2]],
    )
    book["Old"].sheet_state = "hidden"
    [kira] = read(saved(book))
    assert kira.fields["name"] == "Kira"
    assert kira.skipped == ["The sheet “Foes” was left out: only “Heroes” was read."]


def test_a_formula_gives_its_saved_result():
    content = xlsx(["Name", "Brawn"], ["Kira", "=1+2"])

    def with_result(kind, result):
        cell = b'<c r="B2" t="%s"><f>1+2</f><v>%s</v></c>' % (kind, result)
        return rewritten(content, SHEET, lambda xml: re.sub(rb'<c r="B2".*?</c>', cell, xml))

    assert party(with_result(b"n", b"3")) == [{"name": "Kira", FAD: {"brawn": 3}}]
    assert party(with_result(b"str", b"")) == [{"name": "Kira"}]
    assert "Row 2, column B (“Brawn”): The formula has no saved result" in refusal(content)
    assert "shows the error #REF!" in refusal(with_result(b"e", b"#REF!"))


def test_an_error_in_a_column_that_is_left_out_does_no_harm():
    assert party(xlsx(["Name", "Ratio"], ["Kira", "#DIV/0!"])) == [{"name": "Kira"}]


def test_a_wrongly_stated_size_loses_no_cells():
    content = rewritten(xlsx(*KIRA), SHEET, lambda xml: xml.replace(b'ref="A1:B2"', b'ref="A1"'))
    assert party(content) == [{"name": "Kira", FAD: {"brawn": 3}}]


def test_only_the_parts_that_are_read_count_toward_the_unpacked_size():
    def padded(part):
        return rewritten(xlsx(*KIRA), part, lambda body: body + b" " * 10 * 2**20)

    assert read(padded("xl/media/image1.png"))
    assert "limit of 10 MB" in refusal(padded(SHEET))


def test_limits_on_rows_and_sheets():
    far = rewritten(xlsx(*KIRA), SHEET, lambda xml: xml.replace(b'row r="2"', b'row r="999999999"'))
    assert "20,000 rows" in refusal(far)
    many = workbook(**{f"S{number}": KIRA for number in range(51)})
    assert "50 sheets" in refusal(saved(many))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (xlsx(*KIRA)[:900], "damaged or cut short"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "old Office file"),
        (xlsx(*KIRA).replace(b"[Content_Types]", b"[Another_Thing]"), "not an .xlsx"),
        (xlsx(["Hero"], ["Kira"]), "a Name column"),
    ],
    ids=["cut", "xls", "another zip", "no header"],
)
def test_refusals_name_their_cause(content, cause):
    assert cause in refusal(content)
