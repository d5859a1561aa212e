from itertools import product

import pytest

from forcesheet.rules.dice import TypedDice
from forcesheet.rules.errors import BadInput
from forcesheet.rules.force_and_destiny import dice as d
from forcesheet.rules.force_and_destiny.checks import (
    Pool,
    Symbols,
    build_pool,
    require_possible,
    roll_pool,
    weapon_hit,
)
from forcesheet.rules.force_and_destiny.skills import SKILLS, skill_key
from forcesheet.rules.modifiers import total
from forcesheet.rules.odds import distribution


@pytest.mark.parametrize(
    ("die", "faces"),
    [
        (d.BOOST, "- - S SA AA A"),
        (d.SETBACK, "- - F F T T"),
        (d.ABILITY, "- S S SS A A SA AA"),
        (d.DIFFICULTY, "- F FF T T T TT FT"),
        (d.PROFICIENCY, "- S S SS SS A SA SA SA AA AA R"),
        (d.CHALLENGE, "- F F FF FF T T FT FT TT TT E"),
        (d.FORCE, "D D D D D D DD L L LL LL LL"),
    ],
)
def test_faces(die, faces):
    assert " ".join(face or "-" for face in die.faces) == faces


@pytest.mark.parametrize(
    ("characteristic", "keys"),
    [
        ("brawn", "athletics brawl lightsaber melee resilience"),
        (
            "agility",
            "coordination gunnery piloting_planetary piloting_space ranged_heavy ranged_light "
            "stealth",
        ),
        (
            "intellect",
            "astrogation computers mechanics medicine core_worlds education lore outer_rim "
            "underworld warfare xenology",
        ),
        ("cunning", "deception perception skulduggery streetwise survival"),
        ("willpower", "coercion discipline vigilance"),
        ("presence", "charm cool leadership negotiation"),
    ],
)
def test_skills_by_characteristic(characteristic, keys):
    found = {key for key, skill in SKILLS.items() if skill.characteristic == characteristic}
    assert found == set(keys.split())


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        (" Ranged - LIGHT ", "ranged_light"),
        ("Knowledge (Outer Rim)", "outer_rim"),
        ("Knowledge (Cooking)", "knowledge_cooking"),
        ("Überleben", "überleben"),
    ],
)
def test_a_skill_is_found_however_it_is_typed(typed, key):
    assert skill_key(typed) == key


@pytest.mark.parametrize(
    ("characteristic", "ranks", "upgrades", "ability", "proficiency"),
    [
        (3, 0, 0, 3, 0),
        (3, 2, 0, 1, 2),
        (2, 5, 0, 3, 2),
        (3, 3, 0, 0, 3),
        (3, 2, 1, 0, 3),
        (3, 2, 2, 1, 3),
        (3, 2, 3, 0, 4),
        (0, 0, 1, 1, 0),
    ],
)
def test_a_skills_pool(characteristic, ranks, upgrades, ability, proficiency):
    pool = build_pool(characteristic, ranks, upgrades=upgrades)
    assert pool == Pool(ability=ability, proficiency=proficiency)


@pytest.mark.parametrize(
    ("dice", "upgrades", "difficulty", "challenge"),
    [(2, 0, 2, 0), (2, 1, 1, 1), (2, 2, 0, 2), (2, 3, 1, 2), (0, 1, 1, 0), (0, 2, 0, 1)],
)
def test_difficulty_upgrades(dice, upgrades, difficulty, challenge):
    pool = build_pool(0, 0, difficulty=dice, difficulty_upgrades=upgrades, boost=1, setback=2)
    assert pool == Pool(difficulty=difficulty, challenge=challenge, boost=1, setback=2)


@pytest.mark.parametrize(
    ("symbols", "successes", "words"),
    [
        (Symbols(), 0, "fails"),
        (Symbols(success=1), 1, "succeeds with 1 success"),
        (Symbols(success=1, failure=1, advantage=2), 0, "fails with 2 advantages"),
        (Symbols(triumph=1), 1, "succeeds with 1 success and 1 Triumph"),
        (Symbols(triumph=1, despair=1), 0, "fails with 1 Triumph and 1 Despair"),
        (Symbols(failure=1, despair=1), -2, "fails with 1 Despair"),
        (
            Symbols(success=3, despair=1, advantage=1, threat=2),
            2,
            "succeeds with 2 successes, 1 threat and 1 Despair",
        ),
    ],
)
def test_symbols_cancel(symbols, successes, words):
    assert symbols.net_successes == total(symbols.success_terms()) == successes
    assert symbols.in_words() == words


def test_a_pool_rolls_its_good_dice_first():
    dice = TypedDice(["R", "SA", "", "E", "FT", "T"])
    assert roll_pool(Pool(1, 1, 1, 1, 1, 1), dice) == Symbols(1, 1, 1, 1, 2, 1)


def test_typed_symbols_are_accepted_exactly_when_some_roll_shows_them():
    pool = Pool(proficiency=1, boost=1, difficulty=1)
    accepted = set()
    for counts in product(range(5), range(6), range(3), range(4), range(4), range(2)):
        try:
            require_possible(pool, Symbols(*counts))
        except BadInput:
            continue
        accepted.add(Symbols(*counts))
    assert accepted == set(distribution(lambda dice: roll_pool(pool, dice)))


def test_impossible_symbols_are_named():
    with pytest.raises(BadInput, match=r"\(2 ability\) cannot show 1 triumph"):
        require_possible(Pool(ability=2), Symbols(triumph=1))


@pytest.mark.parametrize(
    ("symbols", "rating", "damage", "critical"),
    [
        (Symbols(success=2, advantage=2), 3, 7, False),
        (Symbols(success=2, advantage=3), 3, 7, True),
        (Symbols(triumph=1), 3, 6, True),
        (Symbols(success=1, advantage=4), 0, 6, False),
    ],
)
def test_a_hit_adds_net_successes(symbols, rating, damage, critical):
    hit = weapon_hit(symbols, damage=2, brawn=3, critical_rating=rating)
    assert (total(hit.damage), hit.critical) == (damage, critical)


def test_a_miss_deals_nothing():
    assert weapon_hit(Symbols(triumph=1, failure=1), 6, 0, 2) is None
