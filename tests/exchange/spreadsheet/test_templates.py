import csv
from io import BytesIO

import pytest
from openpyxl import load_workbook

from forcesheet.campaigns.systems import all_systems
from forcesheet.exchange.spreadsheet.columns import columns_for
from tests.exchange.spreadsheet.files import FAD, read, refusal, saved
from tests.tables import Table

CAMPAIGNS = [*((key,) for key in all_systems()), tuple(all_systems())]


def download(table, person, kind):
    reply = person.browser.get(f"{table.path}/spreadsheet?format={kind}")
    assert f".{kind}" in reply["Content-Disposition"]
    return reply.content


def csv_header(table, person):
    [header] = csv.reader(download(table, person, "csv").decode("utf-8-sig").splitlines())
    return header


@pytest.mark.parametrize("systems", CAMPAIGNS, ids="+".join)
def test_every_column_is_found_by_its_header_and_by_its_path(systems):
    columns = columns_for(*systems)
    for column in columns.all:
        assert columns.named(columns.header(column)) == [column]
        assert columns.named(column.dotted) == [column]


@pytest.mark.parametrize("systems", CAMPAIGNS, ids="+".join)
def test_a_template_that_is_filled_in_loses_no_column(db, systems):
    table = Table(*systems)
    empty = download(table, table.gm, "xlsx")
    assert "no characters under the header" in refusal(empty, *systems)
    book = load_workbook(BytesIO(empty))
    header = [cell.value for cell in book["Party"][1]]
    assert header == csv_header(table, table.gm) == [cell.value for cell in book["Guide"]["A"][1:]]
    book["Party"].append(["a: 1"] * len(header))
    [filled] = read(saved(book), *systems)
    assert (len(filled.places), filled.skipped) == (len(header), [])
    assert filled.fields.keys() >= set(systems)


def test_a_players_template_has_no_columns_of_the_gms(db):
    table = Table(FAD)
    theirs = set(csv_header(table, table.gm)) - set(csv_header(table, table.owner))
    assert theirs == {"GM notes", "Triggered Morality"}
