"""Parties that are not one plain row for each character."""

import pytest

from tests.exchange.spreadsheet.files import FAD, party, read, refusal, saved, workbook, xlsx

UPRIGHT = "Name,Brawn,Agility\nTovi,3,2\nOska,1,\n"


def merged(rows, *ranges):
    book = workbook(Party=rows)
    for cells in ranges:
        book["Party"].merge_cells(cells)
    return saved(book)


@pytest.mark.parametrize(
    "content",
    [
        "Name,Tovi,Oska\nBrawn,3,1\nAgility,2,\n",
        "Our party;;\n;;\nName;Tovi;Oska\nSCORES\nBrawn;3;1\n\nAgility;2\n",
        "Player,Ann,Bo\nBrawn,3,1\nName,Tovi,Oska\nAgility,2,\n",
        ",Name,Tovi,Oska,Total\n,Brawn,3,1,4\n,Agility,2,,2\n",
        xlsx(["Name", "Tovi", "Oska"], ["Brawn", 3, 1], ["Agility", 2]),
        merged(
            [["Name", "Scores"], [None, "Brawn", "Agility"], ["Tovi", 3, 2], ["Oska", 1]],
            "A1:A2",
            "B1:C1",
        ),
    ],
    ids=["sideways", "titled", "name later", "indented", "xlsx", "two-row header"],
)
def test_other_layouts_give_the_same_party(content):
    assert party(content) == party(UPRIGHT)


def test_a_sideways_party_is_told_of_its_own_rows_and_columns():
    [tovi] = read("Name,Tovi\nBrawn,3\nAgility,2\nHomeworld,Ord Mantell\n")
    assert tovi.place_of(f"{FAD}.agility") == "row 3, column B (“Agility”)"
    assert tovi.skipped == ["Row 4, “Homeworld”, was left out: it names no field."]
    assert refusal("Name,Tovi\nBrawn,3,1\n").startswith("Row 1, column C (“Name”): Each")
    assert "to the right of the header in column B" in refusal("Tovi,Name\n3,Brawn\n")
    assert read("Tovi,Name,Oska\n3,Brawn,1\n")[0].skipped[0].startswith("Column A was left out")


@pytest.mark.parametrize("content", ["Name,Player\nWill,Ann\nKira,Bo\n", "Name\nWill\nKira\n"])
def test_a_character_may_be_called_after_a_field(content):
    assert [one["name"] for one in party(content, "gurps")] == ["Will", "Kira"]


@pytest.mark.parametrize(
    "content",
    [
        merged([["Name", "Species"], ["A", "Human"], ["B"], ["C"], ["D"]], "B2:B4"),
        merged([["Name", "A", "B", "C", "D"], ["Species", "Human"]], "B2:D2"),
    ],
    ids=["down", "across"],
)
def test_a_merged_cell_belongs_to_each_character_that_it_covers(content):
    species = [one.get(FAD, {}).get("species") for one in party(content)]
    assert species == ["Human", "Human", "Human", None]


def test_rows_under_one_merged_name_are_one_character():
    rows = [["Name", "Brawn", "Gear"], ["A", 3, "Rope, Lamp"], [None, None, "Stimpack x2"], ["B"]]
    assert party(merged(rows, "A2:A3")) == party("Name,Brawn,Gear\nA,3,Rope;Lamp;Stimpack x2\nB\n")
    rows[2][1] = 4
    assert "give different values" in refusal(merged(rows, "A2:A3"))


def test_brackets_give_a_specialization_only_where_there_is_one():
    [one] = party(
        "Name,Skills,Traits\nA,Guns (Pistol (heavy)): 12; Climbing (11),Duty (Navy)\n", "gurps"
    )
    assert one["gurps"]["skills"] == [
        {"name": "Guns", "specialization": "Pistol (heavy)", "level": 12},
        {"name": "Climbing", "level": 11},
    ]
    assert one["gurps"]["traits"] == [{"name": "Duty (Navy)"}]


def test_the_longest_list_of_a_sheet_fits_in_a_cell():
    spells = "; ".join(f"{'Long ' * 30}spell {number}: 12" for number in range(1_500))
    [one] = party(f"Name,Spells\nA,{spells}\n", "gurps")
    assert len(one["gurps"]["spells"]) == 1_500
