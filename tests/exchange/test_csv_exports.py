"""The party and the history, for a spreadsheet."""

import codecs
import csv
import random
from io import StringIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forcesheet.campaigns.systems import all_systems
from forcesheet.exchange.safe_csv import as_csv, guarded, unguarded
from tests.exchange.archives import download, imported
from tests.exchange.sheets import random_character
from tests.exchange.stories import story
from tests.tables import Table

FORMULAS = ["=1+1", "+cmd|' /C calc'!A0", "-2+SUM(A1)", "@SUM(A1)", "\t=1", " =1", "＝1+1"]


def cells(content, **dialect):
    assert content.startswith(codecs.BOM_UTF8)
    return list(csv.reader(StringIO(content.decode("utf-8-sig"), newline=""), **dialect))


def records(table, name):
    header, *rows = cells(download(table.gm, f"{table.path}/{name}.csv"))
    return [dict(zip(header, row, strict=True)) for row in rows]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("formula", FORMULAS)
def test_no_cell_is_a_formula_whichever_separator_the_spreadsheet_expects(formula, separator):
    texts = [formula, *(f"Kira{between}{formula}" for between in (";", ",", "\n", "\t", ';"'))]
    for row in cells(as_csv("party", [texts, texts[::-1]]).content, delimiter=separator):
        assert not any(cell.lstrip().startswith(tuple("=+-@＝")) for cell in row)


def test_numbers_and_lists_are_left_as_they_are():
    row = [-3, 1.5, 2.0, True, None, "Needs:\n- rope\n- luck"]
    assert cells(as_csv("party", [row]).content) == [["-3", "1.5", "2", "yes", "", row[-1]]]


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.text("=-+@'\";\n\t (a", max_size=10))
def test_the_guard_comes_off_again(text):
    assert unguarded(guarded(text)) == text


@pytest.mark.django_db
def test_the_party_has_a_row_for_each_character_in_play():
    table = Table("force_and_destiny")
    table.character("=Kira", morality=64, skills={"discipline": 2}, gear=[{"name": "Rope, long"}])
    table.character("Gone").act("character.archive")
    [kira] = records(table, "party")
    assert (kira["Name"], kira["Morality"]) == ("'=Kira", "64")
    assert (kira["Skills"], kira["Gear"]) == ("Discipline: 2", "Rope, long ×1;")


@pytest.mark.django_db
@pytest.mark.parametrize("systems", [*zip(all_systems()), tuple(all_systems())], ids="+".join)
def test_the_party_imports_again(systems):
    here, there = Table(*systems), Table(*systems)
    rng = random.Random(len(systems[0]))
    for system in (*systems, systems[0]):
        random_character(here, system, rng)
    reply = imported(there, download(here.gm, f"{here.path}/party.csv"))
    assert (len(reply["characters"]), reply["skipped"]) == (len(systems) + 1, [])
    new, old = (
        [row | {"Sheet version": ""} for row in records(one, "party")] for one in (there, here)
    )
    assert new == old


@pytest.mark.django_db
def test_the_history_has_a_row_for_each_line_with_its_dice():
    rows = records(story(), "history")
    assert rows[0]["Text"] == "gm begins the campaign Test."
    [save] = [row for row in rows if row["Dice"] == "d20: 12"]
    wanted = ("Session", "By", "Character", "Physical dice", "Seen by", "Undone")
    assert [save[name] for name in wanted] == ["1", "owner", "Kira Réva", "yes", "Everyone", "no"]
    assert [row["Character"] for row in rows if row["Undone"] == "yes"] == ["Vex"]


@pytest.mark.django_db
def test_a_name_stays_text_in_the_name_of_the_file():
    table = Table("gurps")
    table.act("campaign.edit", name='../"Réva"; a=b\\')
    disposition = table.gm.send("GET", f"{table.path}/party.csv")["Content-Disposition"]
    assert disposition.startswith("attachment; filename*=utf-8''r%C3%A9va-ab-party-20")
