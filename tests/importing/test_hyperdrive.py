import pytest

from tests.importing.uploading import BRAKKA, columns, imported, read, refused, some, with_keys


def test_totals_are_taken_as_given(table):
    sheet, skipped = read(table, BRAKKA)
    expected = {
        "species": "Trandoshan",
        "brawn": 4,
        "presence": 1,
        "wound_threshold_base": 16,
        "strain_threshold_base": 11,
        "wounds": 0,
        "soak": 5,
        "ranged_defense": 1,
        "morality": 44,
        "emotional_weakness": "Arrogance",
        "duty": "Support (5): Feeds the base.",
        "xp": -15,
        "credits": 0,
        "skills": {"ranged_heavy": 2, "lightsaber": 1},
        "career_skills": {"ranged_heavy": True, "stealth": True},
        "skill_characteristics": {"lightsaber": "cunning"},
    }
    assert some(sheet, expected) == expected
    assert "Swoop" in skipped


def test_lists(table):
    sheet, _ = read(table, BRAKKA)
    assert columns(sheet["talents"], "name", "ranks", "force", "description") == [
        ("Toughened", 2, False, ""),
        ("Uncanny Senses", 1, True, "Add [boost] to notice."),
    ]
    assert columns(sheet["force_powers"], "name", "upgrades") == [("Seek", "Magnitude ×2")]
    assert columns(sheet["weapons"], "skill", "damage", "adds_brawn", "range", "qualities") == [
        ("ranged_heavy", 9, False, "long", "Pierce 2"),
        ("brawl", 1, True, "engaged", "Knockdown"),
    ]
    assert columns(sheet["armor"], "name", "soak", "defense") == [("Hides", 1, 0)]
    assert columns(sheet["gear"], "name", "quantity", "encumbrance") == [("Snare", 3, 1)]


def test_a_nameless_character_is_named_after_the_file(table):
    reply = imported(table, with_keys(BRAKKA, Name=""), names=["old_hunter.json"])
    assert reply["characters"][0]["name"] == "Old hunter"


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"Wounds": None}, "has no Wounds"),
        ({"Soak": "tough"}, "Soak must be a number, not “tough”"),
        ({"Characteristics": 4}, "Characteristics must be an object"),
    ],
)
def test_a_broken_file_is_told_why(table, values, cause):
    assert cause in refused(table, with_keys(BRAKKA, **values))[1]


def test_free_ranks_add_to_bought_ones(table):
    def rank_in(key):
        return {"SkillModifiers": {"Key": key, "RankStart": "1"}}

    either = [{"Key": "A", **rank_in("CHARM")}, {"Key": "B", **rank_in("SURV")}]
    species = rank_in("PERC") | {
        "SelectedSkills": "Medicine",
        "OptionChoices": [{"Selected": "B", "Options": either}, {"Options": rank_in("COOL")}],
    }
    free = {"CareerRanks": ["Ranged (Heavy)", "Stealth"], "SpecRanks": "Stealth"}
    sheet, _ = read(table, with_keys(BRAKKA, Species=species, **free))
    ones = dict.fromkeys(("lightsaber", "perception", "medicine", "survival", "cool"), 1)
    assert sheet["skills"] == {"ranged_heavy": 3, "stealth": 2, **ones}
