import pytest

from tests.exchange.spreadsheet.files import FAD, party, read, refusal

PARTY = [
    {"name": "Réva", FAD: {"force_rating": 2, "morality": 64}},
    {"name": "Vex, the Bold", FAD: {"force_rating": 1, "morality": 25}},
]
CLEAN = 'Name,Force Rating,Morality\nRéva,2,64\n"Vex, the Bold",1,25\n'
SEMICOLONS = "Name;Force Rating;Morality\nRéva;2;64\nVex, the Bold;1;25\n"
SAVED_AS = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "Windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "a separator line": "sep=;\n" + SEMICOLONS,
    "a title with commas": "Our party, year 2, by name\n\n" + SEMICOLONS,
    "a title that says Name": "Name:,Ashes of Ossus\n" + CLEAN,
    "empty rows": ",,\n\n" + CLEAN.replace("64\n", "64\n,,\n \n") + ",,\n" * 2_000,
    "an empty first column": "".join(f";{line}\n" for line in SEMICOLONS.splitlines()),
    "spaces": SEMICOLONS.replace(";", " ;\u00a0"),
    "all quoted": '"' + SEMICOLONS.strip().replace(";", '";"').replace("\n", '"\n"') + '"',
    "keys": CLEAN.replace("Name,Force Rating", "CHARACTER NAME,force_rating"),
    "no spaces": CLEAN.replace("Force Rating", "ForceRating"),
    "prefixes": CLEAN.replace("Force Rating,Morality", f"F&D: Force rating,{FAD}.morality"),
    "decimal places": SEMICOLONS.replace("2;64", "2,00;64.0"),
    "the header again": CLEAN.replace("64\n", "64\nName,Force Rating,Morality\n"),
    "wide digits": CLEAN.replace("64", "６４"),
    "a ruled line": CLEAN.replace("64\n", "64\n-----,---,---\n") + "```\n",
    "a wrapped name": CLEAN.replace("Vex, the", "Vex,\r\nthe"),
    "a sum at the foot": CLEAN + "Total,3,89\n",
}


@pytest.mark.parametrize("text", SAVED_AS.values(), ids=SAVED_AS)
def test_the_ways_that_a_party_is_saved(text):
    assert party(text) == PARTY


def test_an_empty_cell_sets_nothing_and_none_clears():
    assert party("Name,Morality,Brawn\nA,,-\nB,None\n") == [
        {"name": "A"},
        {"name": "B", FAD: {"morality": None}},
    ]


def test_text_keeps_its_lines_and_loses_the_guard_against_formulas():
    [kira] = party('Name,Notes\n\'=Kira,"One, ""two""\r\nthree"\n')
    assert kira == {"name": "=Kira", "notes": 'One, "two"\nthree'}


@pytest.mark.parametrize(
    ("typed", "value"), [("Yes", True), ("x", True), ("TRUE", True), ("n", False), ("0", False)]
)
def test_yes_and_no(typed, value):
    assert party(f"Name,NPC\nA,{typed}\n")[0]["npc"] is value


def test_skills_come_in_their_own_columns_or_in_one():
    [kira] = party(
        "Name,Ranged - Light,Knowledge (Lore),Cool ranks,Skills,"
        "Career skills,Skill characteristics\n"
        'Kira,1,2,3,"Athletics 2, Sabacc: 1",Cool; Lore,Lightsaber: Willpower\n'
    )
    assert kira[FAD] == {
        "skills": {"ranged_light": 1, "lore": 2, "cool": 3, "athletics": 2, "sabacc": 1},
        "career_skills": {"cool": True, "lore": True},
        "skill_characteristics": {"lightsaber": "willpower"},
    }


def test_lists_take_ranks_and_quantities():
    [kira] = party(
        "Name\tTalents\tGear\tWeapons\n"
        "Kira\tParry 2, Grit (3), Sense (far, near)\tRope, 50 m; Stimpack x3; Comlink Mk 2\tDL 44\n"
    )
    assert kira[FAD] == {
        "talents": [
            {"name": "Parry", "ranks": 2},
            {"name": "Grit", "ranks": 3},
            {"name": "Sense (far, near)"},
        ],
        "gear": [
            {"name": "Rope, 50 m"},
            {"name": "Stimpack", "quantity": 3},
            {"name": "Comlink Mk 2"},
        ],
        "weapons": [{"name": "DL 44"}],
    }


def test_a_mixed_party():
    systems = ("spycraft", "gurps", "mutants_masterminds")
    [kira] = party(
        "Name;Spycraft Strength;M&M Strength;Height;Focuses;Max HP;GURPS skills;Jedi Lore;Notes\n"
        "Kira;12;18;5,5;Mind Trick, speed;11;Stealth 13;4;Shy\n",
        *systems,
    )
    assert kira == {
        "name": "Kira",
        "notes": "Shy",
        "spycraft": {"strength": 12, "height": 5.5, "focuses": ["mind_trick", "speed"]},
        "gurps": {"hp_max": 11, "skills": [{"name": "Stealth", "level": 13}]},
        "mutants_masterminds": {"strength": 18, "skills": {"jedi_lore": 4}},
    }
    assert "“Spycraft: Strength” or “M&M: Strength”" in refusal("Name,Strength\nA,9\n", *systems)


def test_what_is_left_out_is_listed_once():
    kira, vex = read("Name,Snack,,Wound threshold,Unused\nKira,figs,?,12\nVex,nuts\n")
    assert kira.skipped == [
        "Column B, “Snack”, was left out: it names no field.",
        "Column C was left out: it has no header.",
        "Column D, “Wound threshold”, was left out: it names no field. "
        "The nearest is “Base wound threshold”.",
    ]
    assert not vex.skipped


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Name,Brawn\n\n,3\n", "Row 3, column A (“Name”): Each character needs a name"),
        ("Name,Brawn,BRAWN\nA,1,2\n", "column C: “BRAWN” gives Brawn again, after column B"),
        ("Name,Brawn\nVex, the Bold,3\n", "Row 2, column C: The row has more cells"),
        ('Name,Notes\nA,fine\nB,"open\nC,lost\n', "Row 3 has a quotation mark"),
        ("Name,Skills\nA,Cool\n", "Row 2, column B (“Skills”): “Cool” needs its value"),
        ("Name,Skills\nA,Cool 1; cool 2\n", "“cool” is listed twice"),
        ("Title\nName,Brawn\n", "no characters under the header in row 2"),
        ("Hero,Brawn\nA,3\n", "a Name column"),
        ("Name\nRéva\n".encode("cp1252"), "CSV UTF-8"),
        ("Name\nRéva\n".encode("utf-16"), "CSV UTF-8"),
    ],
)
def test_refusals_name_their_cause(content, cause):
    assert cause in refusal(content)


@pytest.mark.parametrize(
    ("make", "most"),
    [
        (lambda count: "Name\n" + "A\n" * count, 100),
        (lambda count: "Name\nA\n" + "\n" * (count - 2), 20_000),
        (lambda count: "Name,Brawn" + ",x" * (count - 2) + "\nA\n", 500),
        (lambda count: "Name,Brawn\nA,1\n" + "," * (count - 5), 1_000_000),
        (lambda count: "Name,Gear\nA," + "x;" * count, 5_000),
    ],
    ids=["characters", "rows", "columns", "cells", "entries"],
)
def test_both_sides_of_each_limit(make, most):
    assert read(make(most))
    assert f" {most:,} " in refusal(make(most + 1))
