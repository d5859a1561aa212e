"""The odds shown first, against the actions themselves on every total of the dice."""

from collections import Counter
from itertools import product

import pytest
from django.db import transaction

from tests.systems.gurps.playing import adept, throw, wait

WAYS = Counter(map(sum, product(range(1, 7), repeat=3)))


def outcome_of(character, action, params, *totals):
    with transaction.atomic():
        body = params | {"dice": throw(*totals)}
        reply = character.by.ok("POST", character.route(action), body)
        transaction.set_rollback(True)
    return reply["outcome"]


def check_odds(character, action, params, success=lambda outcome: outcome["success"], **chances):
    shown = character.by.ok("POST", character.route(action, "odds"), params)
    outcomes = {total: outcome_of(character, action, params, total) for total in WAYS}

    def share(counts):
        ways = sum(WAYS[total] for total, outcome in outcomes.items() if counts(outcome))
        return pytest.approx(ways / 216, abs=1e-12)

    assert shown["success"] == (share(success) if success else None)
    assert shown["chances"] == {
        label.replace("_", " "): share(counts) for label, counts in chances.items()
    }


CRITICALS = {
    "Critical_success": lambda outcome: outcome["critical"] and outcome["success"],
    "Critical_failure": lambda outcome: outcome["critical"] and not outcome["success"],
}


def resisted(outcome):
    return outcome["resisted"]


@pytest.mark.parametrize(
    ("action", "params"),
    [
        ("use", {"ability": "Force Choke", "fatigue": 2, "modifier": -4, "dark_side": True}),
        ("skill", {"skill": "Lightsaber", "dark_side": True}),
        ("attribute", {"attribute": "dodge"}),
        ("detect", {"miles": 40}),
        ("maintain", {"ability": "Move Object", "by": "roll", "fatigue": 1}),
    ],
)
def test_a_single_roll(table, action, params):
    kira = adept(table, dark_side_points=19, fp=3)
    kira.act("use", ability="Move Object", dice=throw(10))
    wait(table, 60)
    check_odds(kira, action, params, **CRITICALS)


def test_seduction(table):
    kira = adept(table, dark_side_points=25)
    check_odds(kira, "resist_seduction", {}, Giving_in=lambda outcome: not outcome["success"])


def test_a_call_shows_the_chance_of_giving_in_that_follows_it(table):
    kira = adept(table, dark_side_points=19)
    [forecast] = kira.odds("call_dark_side")["chances"].values()
    kira.act("call_dark_side")
    assert forecast == kira.odds("resist_seduction")["chances"]["Giving in"] == 0.5


def test_resisting_a_margin_a_hold_and_as_a_target_without_a_sheet(table, kira, vex):
    kira.act("use", ability="Force Choke", target=vex.id, dice=throw(9, 18))
    kira.act("use", ability="Move Object", resistance=12, dice=throw(13, 18))
    wait(table, 1)
    check_odds(vex, "resist", {"against": 3, "modifier": -1}, resisted)
    check_odds(vex, "resist", {"hold": vex["holds"][0]["id"]}, resisted)
    check_odds(kira, "target_resists", {"ability": "Move Object"}, None, Breaking_free=resisted)


def test_a_contest_between_two_characters(kira, vex):
    params = {"ability": "Move Object", "target": vex.id, "modifier": -8}
    ways = Counter()
    for attack, defence in product(range(3, 9), WAYS):
        outcome = outcome_of(kira, "use", params, attack, defence)
        ways[outcome["resisted"]] += WAYS[attack] * WAYS[defence]
    assert not outcome_of(kira, "use", params, 9)["success"]
    shown = kira.odds("use", **params)
    assert shown["success"] == pytest.approx(ways[False] / 216**2)
    assert shown["chances"]["Resisted"] == pytest.approx(ways[True] / 216**2)
