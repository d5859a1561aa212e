import base64
import re

import pytest

from forcesheet.campaigns.models import Character
from forcesheet.exchange.oggdude.catalogue import Namer, names, other_books, skill_of
from forcesheet.exchange.oggdude.mods import mods_of, qualities
from forcesheet.rules.force_and_destiny.skills import SKILLS
from forcesheet.systems.force_and_destiny.catalogue import WEAPONS
from tests.actions.examples.core import png
from tests.importing.uploading import SELA, changed, columns, imported, read, refused, some


def test_ledgers_are_summed_and_keys_become_names(table):
    sheet, _ = read(table, SELA)
    expected = {
        "brawn": 3,
        "agility": 3,
        "willpower": 7,
        "soak": 4,
        "melee_defense": 1,
        "ranged_defense": 0,
        "wound_threshold_base": 13,
        "strain_threshold_base": 17,
        "force_rating": 2,
        "morality": 62,
        "xp_total": 150,
        "xp": 5,
        "credits": 1250,
        "species": "Twi’lek",
        "career": "Guardian",
        "specializations": "Soresu Defender",
        "emotional_strength": "Bravery",
        "emotional_weakness": "Anger",
        "motivation": "Ambition (Friendship)",
        "obligation": "Debt (10): Owes a Hutt.",
        "appearance": "Age: 31\nA burnt sleeve.",
        "story": "She left Ryloth\nin a hurry.",
        "skills": {"lightsaber": 2, "ranged_light": 2, "sabacc": 1},
        "career_skills": {"lightsaber": True},
        "skill_characteristics": {"lightsaber": "intellect"},
    }
    assert some(sheet, expected) == expected


def test_only_what_was_bought_comes_in(table):
    sheet, _ = read(table, SELA)
    assert columns(sheet["talents"], "name", "ranks", "force", "description") == [
        ("Dedication", 1, False, "Chosen: Willpower."),
        ("Moonwalk", 1, False, ""),
        ("Parry", 2, False, ""),
        ("Reflect (Improved)", 1, True, ""),
    ]
    assert columns(sheet["force_powers"], "name", "upgrades") == [("Move", "Range ×2\nControl")]


def test_stock_and_crafted_equipment(table):
    sheet, _ = read(table, SELA)
    figures = ("name", "skill", "damage", "adds_brawn", "critical", "qualities", "quantity")
    assert columns(sheet["weapons"][:2], *figures) == [
        ("Old Faithful", "ranged_light", 6, False, 3, "Stun Setting", 2),
        ("Her mother’s hilt", "lightsaber", 8, False, 1, "Breach 1, Sunder", 1),
    ]
    assert columns(sheet["armor"], "name", "soak", "worn") == [("Heavy Clothing", 1, True)]
    assert columns(sheet["gear"], "name", "quantity") == [("Stimpack", 3), ("Datapad", 1)]


@pytest.mark.parametrize(
    "pattern",
    ["Vehicles.*Late Heron", "Companions.*R9-B0", "no figures.*: Zapper", "code.*Moonwalk"],
)
def test_it_says_what_it_left_out(table, pattern):
    assert re.search(pattern, read(table, SELA)[1])


def test_force_talents_do_not_stop_a_character_without_a_rating(table):
    sheet, _ = read(table, changed(SELA, ("<TalentRanks>2</TalentRanks></ForceR", "</ForceR")))
    assert (sheet["force_rating"], len(sheet["talents"])) == (0, 4)


def test_an_omitted_morality_is_zero_only_for_someone_who_uses_it(table):
    without_score = changed(SELA, ("<MoralityValue>62</MoralityValue>", ""))
    assert read(table, without_score)[0]["morality"] == 0
    assert (
        read(table, re.sub(b"<MoralityPairs>.*</MoralityPairs>", b"", without_score))[0]["morality"]
        == 50
    )


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbf" + SELA,
        SELA.replace(b"\n", b"\r\n"),
        SELA.decode().replace("utf-8", "utf-16").encode("utf-16"),
        SELA.decode().replace("utf-8", "windows-1252").encode("cp1252"),
        changed(SELA, ("<Key>BR<", "<Key> br <"), (">true</Purchased", ">True</Purchased")),
        changed(SELA, (">1250<", ">1,250<")),
    ],
    ids=["byte order mark", "CRLF", "UTF-16", "Windows code page", "case", "thousands"],
)
def test_the_way_it_was_saved_makes_no_difference(table, content):
    def without_ids(sheet):
        return re.sub(r"'id': \d+", "", str(sheet))

    clean, other = imported(table, SELA, content)["characters"]
    assert without_ids(other) == without_ids(clean)


@pytest.mark.parametrize(
    ("swap", "cause"),
    [
        ((">1250<", ">lots<"), "Credits must be a number, not “lots”"),
        ((">1250<", ">1.250<"), "Credits must be a whole number"),
        ((">62<", ">162<"), "Morality must be at most 100"),
        (("<Key>CUN<", "<Key>LUCK<"), "no Cunning"),
        (("</Character>", ""), "cut short"),
        (("<Character ", '<!DOCTYPE a [<!ENTITY b "c">]><Character '), "entities"),
    ],
)
def test_a_broken_file_is_told_why(table, swap, cause):
    status, error = refused(table, changed(SELA, swap))
    assert status == 422
    assert cause in error


def test_another_programs_character_is_told_so(table):
    assert "not saved by OggDude" in refused(table, b"<Character><Brawn>3</Brawn></Character>")[1]


def test_a_long_story_is_cut_and_says_so(table):
    sheet, skipped = read(table, changed(SELA, ("She left", "x" * 25_000)))
    assert len(sheet["story"]) == 20_000
    assert "story was cut to 20,000" in skipped


@pytest.mark.parametrize(
    ("text", "kept"),
    [(base64.encodebytes(png()).decode(), True), ("bm90IGFuIGltYWdl", False), ("a", False)],
)
def test_a_portrait_comes_in_or_is_reported(table, text, kept):
    _, skipped = read(table, changed(SELA, ("<Portrait>", f"<Portrait>{text}")))
    assert (bool(Character.objects.get().portrait), "portrait" not in skipped) == (kept, kept)


def test_the_catalogue_uses_only_known_skills_and_qualities():
    assert {skill_of(key) for key in names()["skills"]} == SKILLS.keys()
    for key in [*other_books()["weapons"], *WEAPONS.built_in]:
        weapon = Namer().stock(WEAPONS, key)
        assert weapon.skill in SKILLS
        assert qualities(mods_of(weapon.qualities)) == weapon.qualities
