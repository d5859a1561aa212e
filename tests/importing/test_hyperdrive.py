import pytest

from tests.catalogue.stocking import sample, stock
from tests.importing.uploading import (
    BRAKKA,
    arrive,
    columns,
    imported,
    read,
    refused,
    some,
    with_keys,
)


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


def test_what_is_switched_off_stays_out_and_is_named(table):
    burdens = [
        {"Name": "Debt", "Total": 10, "Toggle": False},
        {"Name": "", "Total": 20, "Toggle": True},
    ]
    armor = [{"Name": "Hides", "Equipped": True}, {"Name": "Plate", "Equipped": False}]
    off = {"Toggle": False, "Score": 50}
    sheet, skipped = read(table, with_keys(BRAKKA, Morality=off, Obligations=burdens, Armor=armor))
    assert (sheet["morality"], sheet["obligation"]) == (None, "Obligation (20)")
    assert columns(sheet["armor"], "worn") == [True, False]
    assert "switched off was left out: Debt (10)" in skipped
    assert "Morality is switched off" in skipped


def test_talents_and_gear_bring_their_effects(table):
    technique = {"SkillChars": {"SkillChar": {"SkillKey": "LTSABER", "CharKey": "AG"}}}
    insight = {"ChooseCareerSkills": {"NewSkills": {"Key": ["DISC", "PERC"]}}}
    talents = [
        {"count": 1, "data": {"Name": "Ataru Technique", **technique}},
        {"count": 1, "data": {"Name": "Insight", **insight}},
    ]
    eyes = [{"Key": "VIGIL", "Count": "1"}, {"Key": "ENCTADD", "Count": 4}, {"Key": "ZORP"}]
    gear = [
        {"Name": "Eyes", "Equipped": True, "BaseMods": eyes},
        {"Name": "Spare", "BaseMods": {"Key": "COOL", "Count": 1}},
    ]
    summed = {"Skills": {"VIGIL": 1}}
    file = with_keys(BRAKKA, BoughtTalents=talents, Gear=gear, Modifiers=summed)
    sheet, skipped = read(table, file)
    assert sheet["skill_characteristics"] == {"lightsaber": "agility"}
    assert {"discipline", "perception"} <= sheet["career_skills"].keys()
    assert sheet["skills"] == {"ranged_heavy": 2, "lightsaber": 1, "vigilance": 1}
    assert sheet["gear"][0]["description"] == "Vigilance +1.\nEncumbrance threshold +4.\nZorp."
    assert "rename them on the sheet: Zorp" in skipped


def test_a_species_brings_talents_and_abilities(table):
    species = {
        "TalentModifiers": [{"Key": "ENDUR", "RankAdd": "1"}, {"Key": "TOUGH", "RankAdd": "1"}],
        "OptionChoices": {"Options": {"Name": "Keen nose", "Description": "Remove [SE]."}},
    }
    tough = {"count": 2, "data": {"Key": "TOUGH", "Name": "Toughened", "Ranked": "true"}}
    reply = imported(table, with_keys(BRAKKA, Species=species, BoughtTalents=tough, Ally="Bo"))
    [character] = reply["characters"]
    talents = columns(character[table.system]["talents"], "name", "ranks")
    assert talents == [("Toughened", 3), ("Enduring", 1)]
    assert character["notes"] == "Species abilities:\nKeen nose: Remove [setback]."
    assert "no place on the sheet: Ally." in " ".join(reply["skipped"])


def with_power(key, grid):
    basic = {"Key": f"{key}BASIC", "Name": "Basic", "Power": key.capitalize()}
    return with_keys(BRAKKA, ForcePowers={key: grid}, BoughtPowers=[{"data": basic, "count": 1}])


def test_a_powers_flags_count_boxes_and_not_columns(table):
    """Sense's second row is two boxes, each two columns wide."""
    sheet, _ = read(table, with_power("SENSE", {"0": [True], "1": [False, True]}))
    assert columns(sheet["force_powers"], "key", "boxes") == [("SENSE", "1.1 2.3")]


def test_an_unknown_power_gets_no_box_that_could_be_the_wrong_one(table):
    sheet, _ = read(table, with_power("HUM", {"0": [True], "1": [False, True, False, False]}))
    assert columns(sheet["force_powers"], "key", "boxes") == [("HUM", "1.1 2.2")]
    sheet, skipped = read(table, with_power("HUM", {"0": [True], "1": [False, True]}))
    assert columns(sheet["force_powers"], "key", "boxes") == [("", "")]
    assert "link the sheet: Hum" in skipped


def test_a_real_file_marks_the_same_boxes_before_and_after_its_data_set(table):
    file = sample("hyperdrive/mandalorian-warrior.json")
    early = arrive(table, file)
    stock(table, sample("catalogues/oggdude-data.zip"))
    early.act("link")
    for one in (early, arrive(table, file)):
        assert columns(one["force_powers"], "boxes") == ["1.1 2.1", "1.1 2.3"]
        assert one["talent_trees"][0]["boxes"] == "1.3 1.4 2.4 3.3 3.4 4.3 5.3"
