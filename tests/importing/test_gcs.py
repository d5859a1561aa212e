import json
from pathlib import Path

import pytest

from tests.importing.uploading import (
    OREN,
    changed,
    columns,
    imported,
    read,
    refused,
    some,
    with_keys,
)

SAMPLES = sorted((Path(__file__).parents[3] / "shared/samples/gcs").glob("*.gcs"))


def test_scores_and_the_points_account(gurps):
    sheet, _ = read(gurps, OREN)
    expected = {
        "st": 11,
        "iq": 13,
        "will": 14,
        "perception": 13,
        "hp_max": 12,
        "hp": 9,
        "fp": 11,
        "basic_speed": 6,
        "move": 7,
        "dodge": 10,
        "points_total": 250,
        # Attributes 127, traits 65 and skills 22. The trait that raises HT is paid for once.
        "points_spent": 214,
    }
    assert some(sheet, expected) == expected


def test_the_force_leaves_the_ordinary_lists(gurps):
    sheet, _ = read(gurps, OREN)
    assert (sheet["force_attuned"], sheet["force_power"]) == (True, 3)
    assert columns(sheet["abilities"], "name", "level", "dark") == [
        ("Move Object", 16, False),
        ("Farseeing", 14, False),
        ("Force Choke", 13, True),
    ]
    assert columns(sheet["skills"], "name", "specialization", "level", "melee") == [
        ("Force Sword", "", 14, True),
        ("Piloting", "Aerospace", 12, False),
        ("Piloting", "Contragravity", 11, False),
    ]


def test_without_force_attuned_they_stay_skills_and_traits(gurps):
    sheet, skipped = read(gurps, changed(OREN, ("Force Attuned", "Luck")))
    assert (sheet["abilities"], sheet["force_power"], len(sheet["skills"])) == ([], 0, 6)
    assert "no Force Attuned" in skipped


def test_containers_are_flattened_and_pass_disabled_down(gurps):
    sheet, skipped = read(gurps, OREN)
    assert columns(sheet["traits"], "name", "points", "notes") == [
        ("Increased Health", 10, ""),
        ("Phobia (Deep water)", -10, "Mild\nSelf-control 12"),
    ]
    assert "switched off were left out: Damage Resistance" in skipped
    assert columns(sheet["gear"], "name", "quantity", "weight", "cost", "carried") == [
        ("Pouch", 2, 0.25, 10, True),
        ("Power cell", 6, 1, 1200.5, True),
        ("Speeder", 1, 1200, 9000, False),
    ]


def test_version_2(gurps):
    document = json.loads(with_keys(OREN, version=2, type="character"))
    del document["traits"]
    document["advantages"] = [
        {"type": "advantage_container", "name": "Empty"},
        {"type": "advantage", "name": "Acute Vision", "levels": "2", "calc": {"points": 4}},
    ]
    document["skills"] = [{"name": "Knife", "categories": ["Melee Combat"], "calc": {"level": 12}}]
    sheet, _ = read(gurps, json.dumps(document).encode())
    assert columns(sheet["traits"], "name", "levels", "points") == [("Acute Vision", 2, 4)]
    assert columns(sheet["skills"], "name", "melee") == [("Knife", True)]


@pytest.mark.parametrize(
    ("swap", "expected", "said"),
    [
        (('"attr_id": "fp"', '"attr_id": "power"'), {"fp_max": 11}, "no FP, so it starts at 11"),
        (('"value": 11', '"value": 11.5'), {"st": 11}, "ST is 11.5 in the file and 11 here"),
        (('"value": 11', '"value": -2'), {"st": 0}, "ST is -2 in the file and 0 here"),
        (('"value": 11', '"value": 340'), {"st": 340}, ""),
        (('"current": 9', '"current": 15'), {"hp": 12}, ""),
        (('"current": 11', '"current": -30'), {"fp": -11}, ""),
        (('"4 oz"', '"self.level * 2"'), {}, "could not be read: Pouch"),
    ],
)
def test_odd_values_do_not_stop_an_import(gurps, swap, expected, said):
    sheet, skipped = read(gurps, changed(OREN, swap))
    assert some(sheet, expected) == expected
    assert said in skipped


def test_notes_and_a_missing_name(gurps):
    [sheet] = imported(gurps, changed(OREN, ('"name": "Oren Tal", ', "")), names=["Oren.gcs"])[
        "characters"
    ]
    assert (sheet["name"], sheet["notes"]) == ("Oren", "Age: 44\n\nHides on Bespin.")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (with_keys(OREN, version=1), "current GCS"),
        (with_keys(OREN, attributes=[{"attr_id": "st", "adj": 1}]), "current GCS"),
        (b'<character version="4"><ST>10</ST></character>', "current GCS"),
        (with_keys(OREN, version=6), "newer GCS"),
        (b'{"version": 5, "rows": []}', "template or library"),
    ],
    ids=["version 1", "no scores", "XML", "newer", "library"],
)
def test_other_gcs_files_get_advice(gurps, content, cause):
    status, error = refused(gurps, content)
    assert status == 422
    assert cause in error


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_real_sheets_keep_the_move_dodge_and_points_that_gcs_gave_them(gurps, path):
    def spent(rows):
        return sum(
            spent(row["children"]) if "children" in row else row.get("points", 0) for row in rows
        )

    file, (sheet, _) = json.loads(path.read_bytes()), read(gurps, path.read_bytes())
    priced = file["attributes"] + (file.get("traits") or file["advantages"])
    points = sum(row.get("calc", {}).get("points", 0) for row in priced) + spent(file["skills"])
    assert (sheet["move"], sheet["dodge"]) == (file["calc"]["move"][0], file["calc"]["dodge"][0])
    assert sheet["points_spent"] == points


def test_what_newer_versions_write(gurps):
    def named(text):
        return {"compare": "is", "qualifier": text}

    skills = [
        {"name": "Biology", "specialization": "Earthlike", "optional_specialization": "Botany"},
        {"name": "Physics", "optional_specialization": "Optics", "tech_level": "9"},
        {"name": "Fanning", "default": {"name": named("Guns"), "specialization": named("Pistol")}},
    ]
    traits = [{"name": "Secret", "local_notes": "Serious", "userdesc": "Was a Jedi."}]
    sheet, _ = read(gurps, with_keys(OREN, skills=skills, traits=traits))
    assert columns(sheet["skills"], "specialization", "notes") == [
        ("Earthlike, Botany", ""),
        ("Optics", "TL 9"),
        ("Guns", "Based on Guns (Pistol)"),
    ]
    assert columns(sheet["traits"], "notes") == ["Serious\nWas a Jedi."]


def test_what_has_no_field_is_noted_or_reported(gurps):
    sanity = {"attr_id": "sanity", "calc": {"value": 12, "current": 9}}
    attributes = [*json.loads(OREN)["attributes"], sanity]
    spells = [{"name": "Fireball", "casting_cost": "1-3", "weapons": [{"usage": "Thrown"}]}]
    reply = imported(gurps, with_keys(OREN, attributes=attributes, spells=spells, pets=["Rex"]))
    [character], skipped = reply["characters"], " ".join(reply["skipped"])
    assert "Sanity: 9 of 12" in character["notes"]
    assert columns(character["gurps"]["spells"], "notes") == ["Cost 1-3"]
    assert "Fireball" in skipped
    assert "pets" in skipped
