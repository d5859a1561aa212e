import re

import pytest
from django.db import transaction

from tests.systems.force_and_destiny.playing import latest
from tests.tables import without_digest

SABRE = {"name": "Sabre", "skill": "lightsaber", "damage": 6, "critical": 2}


def test_a_check_builds_its_pool_from_the_sheet_and_the_form(table):
    kira = table.character(willpower=3, skills={"discipline": 1})
    extras = {"boost": 1, "setback": 2, "upgrades": 1, "difficulty_upgrades": 1}
    assert kira.act("check", skill="Discipline", difficulty=2, **extras)["pool"] == {
        "ability": 1,
        "proficiency": 2,
        "boost": 1,
        "difficulty": 1,
        "challenge": 1,
        "setback": 2,
        "force": 0,
    }


def test_a_skill_can_change_its_characteristic_and_change_back(table):
    kira = table.character(brawn=1, willpower=4)
    for characteristic, dice in (("willpower", 4), ("brawn", 1)):
        kira.act("skill", skill="lightsaber", characteristic=characteristic)
        assert kira.act("check", skill="lightsaber")["pool"]["ability"] == dice
    assert kira["skill_characteristics"] == {}


def test_a_custom_skill_rolls_once_it_is_on_the_sheet(table):
    kira = table.character(cunning=3)
    assert kira.refusal("check", skill="Sabacc")[1] == "Kira has no skill called “Sabacc”."
    kira.act("skill", skill="Sabacc", ranks=1, characteristic="cunning")
    pool = kira.act("check", skill="sabacc")["pool"]
    assert (pool["ability"], pool["proficiency"]) == (2, 1)


def test_typed_symbols_cancel_and_must_fit_the_pool(table):
    kira = table.character(skills={"cool": 1})
    symbols = {"triumph": 1, "advantage": 2, "failure": 1, "threat": 1}
    outcome = kira.act("check", skill="cool", difficulty=1, symbols=symbols)
    assert (outcome["success"], outcome["advantages"], outcome["triumphs"]) == (False, 1, 1)
    assert "cannot show" in kira.refusal("check", skill="cool", symbols={"triumph": 2})[1]


@pytest.mark.parametrize(
    ("weapon", "symbols", "damage", "critical"),
    [
        (SABRE, {"success": 2, "advantage": 1}, 8, False),
        (SABRE, {"success": 1, "advantage": 2}, 7, True),
        (SABRE | {"damage": 1, "adds_brawn": True}, {"success": 1}, 5, False),
        (SABRE, {"advantage": 4}, 0, False),
    ],
)
def test_a_weapon_rolls_its_skill_and_counts_its_damage(table, weapon, symbols, damage, critical):
    kira = table.character(brawn=3, weapons=[weapon])
    outcome = kira.act("check", weapon=kira["weapons"][0]["id"], symbols=symbols)
    assert (outcome["damage"], outcome["critical"]) == (damage, critical)
    assert "Lightsaber check with Sabre" in latest(table)


def test_another_characters_weapon_cannot_be_rolled(table):
    sabre = table.character("Vex", weapons=[SABRE])["weapons"][0]["id"]
    assert table.character().refusal("check", weapon=sabre)[1] == "Kira has no such weapon."


def test_a_combined_check_leaves_its_force_dice_open(table):
    kira = table.character(force_rating=2)
    assert "Only 2" in kira.refusal("check", skill="cool", force_dice=3)[1]
    outcome = kira.act("check", skill="cool", force_dice=2, symbols={}, dice=["LL", "D"])
    assert (outcome["light"], outcome["dark"]) == (2, 1)
    assert kira["open_roll"] == {"light": 2, "dark": 1}


def test_the_odds_of_one_ability_die_against_one_difficulty_die(table):
    # One success (3 faces) beats the 5 faces with no failure, and two (1 face) beat 7.
    kira = table.character(presence=1)
    assert kira.odds("check", skill="cool", difficulty=1)["success"] == (3 * 5 + 7) / 64


@pytest.mark.parametrize("roller", ["gm", "owner"])
def test_a_secret_check_looks_the_same_to_a_player_whatever_it_shows(table, roller):
    kira = table.character(skills={"vigilance": 2})
    browser, views = table.owner.browser, []
    for symbols in ({"triumph": 2}, {"success": 1}, {"failure": 2, "threat": 2}):
        with transaction.atomic():
            by = getattr(table, roller)
            outcome = kira.act(
                "check", by=by, skill="vigilance", difficulty=2, secret=True, symbols=symbols
            )
            assert re.search("Vigilance check (succeeds|fails)", latest(table))
            seen = [str(outcome) if by is table.owner else ""]
            seen += [str(kira.read(table.owner)), str(table.events(by=table.owner))]
            for path in (table.path, f"{table.path}/screen", kira.path, f"{kira.path}?tab=log"):
                seen.append(without_digest(browser.get(path).text))
            transaction.set_rollback(True)
        # Times, CSRF tokens and, on PostgreSQL, ids differ between runs.
        changing = r"\d{4}-\d\d-\d\dT[\d:.+Z]+|\d\d:\d\d|\w{64}|(event[-=]|events/|\'id\': )\d+"
        views.append([re.sub(changing, "", text) for text in seen])
    assert views[0] == views[1] == views[2]


def test_the_gm_can_reveal_a_secret_check(table):
    kira = table.character()
    kira.act("check", by=table.gm, skill="cool", secret=True, symbols={"success": 1})
    assert "Cool" not in latest(table, table.owner)
    table.act("event.reveal", event=kira.last_event)
    assert "Cool check succeeds" in latest(table, table.owner)
