"""Spreadsheets through the upload route, to stored sheets."""

import pytest

from tests.exchange.spreadsheet.files import FAD, xlsx
from tests.importing.uploading import arrive, imported, refused, some
from tests.tables import Table, stored

ROWS = {
    FAD: (
        {"Species": "Mirialan", "Force rating": 2, "Lightsaber": 3, "Base wound threshold": 12},
        {"species": "Mirialan", "force_rating": 2, "wound_threshold": 12},
    ),
    "spycraft": (
        {"Level": 6, "Max vitality": 41, "Focuses": "Mind Trick", "Acrobatics": 5},
        {"vitality": 41, "action_dice": 4, "focuses": ["mind_trick"], "skills": {"acrobatics": 5}},
    ),
    "gurps": (
        {"ST": 12, "IQ": 13, "Force Attuned": "yes", "Force Power": 2},
        {"hp": 12, "will": 13, "force_attuned": True, "force_power": 2},
    ),
    "mutants_masterminds": (
        {"Power level": 8, "Astrogate": 9, "Other skills": "Pilot 3", "Feats": "Luck 2"},
        {"power_level": 8, "skills": {"astrogate": 9}, "points_spent": 5},
    ),
}


@pytest.mark.parametrize("system", ROWS)
def test_a_row_makes_a_sheet_in_each_system(db, system):
    cells, expected = ROWS[system]
    content = xlsx(["Name", *cells], ["Kira", *cells.values()])
    [kira] = imported(Table(system), content)["characters"]
    assert some(kira[system], expected) == expected


@pytest.mark.parametrize(
    ("system", "header", "cell", "reason"),
    [
        (FAD, "morality", "lots", "Morality must be a whole number"),
        (FAD, "Morality", "101", "at most 100"),
        (FAD, "Credits", "1.5", "whole number"),
        (FAD, "Ranged (Light)", "99", "at most"),
        (FAD, "Skills", "Cool 99", "at most"),
        (FAD, "Talents", "Grit 0", "at least 1"),
        (FAD, "Notes", "a\0b", "null character"),
        ("spycraft", "Focuses", "Juggling", "not “Juggling”"),
        ("spycraft", "Height", "1,234", "write 1234 or 1.234"),
        ("spycraft", "Heavy load", "maybe", "true or false"),
        ("gurps", "HP", "11", "more than the full 10"),
    ],
)
def test_a_bad_cell_names_its_place_and_imports_nobody(db, system, header, cell, reason):
    text = f"Our party\n\nName;{header}\nKira\n\nVex;{cell}\n"
    status, error = refused(Table(system), text.encode())
    assert status == 422
    assert error.startswith(f"Row 6, column B (“{header}”): ")
    assert reason in error


def test_a_party_is_one_event_that_can_be_undone(db):
    table = Table(FAD)
    before = stored(in_play=True)
    reply = imported(table, b"Name,Brawn\nKira,3\nVex,4\n")
    assert [one["name"] for one in reply["characters"]] == ["Kira", "Vex"]
    assert table.undo(reply["event"]).status_code == 200
    assert stored(in_play=True) == before


def test_an_update_keeps_what_a_cell_cannot_say(db):
    table = Table(FAD)
    kira = arrive(table, b"Name,Brawn,Agility,Talents\nKira,3,4,Grit\n")
    kira.set(talents=[{"name": "Grit", "description": "Mine"}])
    imported(table, b"Name,Brawn,Agility,Talents\nKira,5,,Grit 2\n", character=kira.id)
    [grit] = kira["talents"]
    assert (*kira["brawn", "agility"], grit["ranks"], grit["description"]) == (5, 4, 2, "Mine")
