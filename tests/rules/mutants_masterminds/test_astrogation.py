from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from forcesheet.rules.dice import TypedDice
from forcesheet.rules.errors import BadInput, NotAllowed
from forcesheet.rules.modifiers import total
from forcesheet.rules.mutants_masterminds import astrogation, skills
from forcesheet.rules.mutants_masterminds.astrogation import Plot, astrogate, data_of_age
from forcesheet.rules.mutants_masterminds.skills import HouseRules
from forcesheet.rules.mutants_masterminds.travel import REGIONS, Route

CHART = Path(__file__).parents[4] / "shared" / "rules" / "mutants-masterminds.md"


def plot(days=0, ranks=9, **more):
    return Plot(ranks, intelligence=10, data=data_of_age(days), **more)


@pytest.mark.parametrize(
    ("ages", "dc", "hazard"),
    [
        ((0, 1), 10, 2),
        ((1.01, 7), 15, 4),
        ((7.01, 30), 20, 8),
        ((30.01, 9999), 25, 16),
        ((None,), 30, 32),
    ],
)
def test_the_age_of_the_data(ages, dc, hazard):
    assert {(data_of_age(days).dc, data_of_age(days).hazard) for days in ages} == {(dc, hazard)}


@pytest.mark.parametrize(
    ("first", "last", "modifier"),
    [
        (3, 9, 0),
        (10, 14, 2),
        (15, 19, 4),
        (20, 24, 6),
        (25, 29, 8),
        (30, 34, 10),
        (35, 39, 15),
        (40, 44, 20),
        (45, 49, 25),
        (50, 52, 30),
    ],
)
def test_the_hazard_table(first, last, modifier):
    assert astrogation.hazard_modifier(first) == astrogation.hazard_modifier(last) == modifier


def test_the_hazard_modifier_adds_to_the_hazard_die():
    course = astrogate(plot(days=45), TypedDice([19, 10]))
    assert (course.hazard_total, course.hazard, course.check.dc) == (35, 15, 25 - 4 + 15)


@pytest.mark.parametrize(
    ("conditions", "dc"),
    [
        ({"navigation": "computer"}, 6),
        ({"navigation": "droid"}, 8),
        ({"navigation": "none"}, 15),
        ({"jury_rigged": True}, 11),
        ({"holonet": False}, 11),
    ],
)
def test_conditions(conditions, dc):
    assert total(plot(**conditions).dc_parts) == dc


@pytest.mark.parametrize(("saved", "rounds"), [(0, 10), (1, 9), (9, 1)])
def test_rushing_costs_once_and_on_the_check(saved, rounds):
    rushed = plot(rounds_saved=saved)
    check = astrogate(rushed, TypedDice([1, 10])).check
    assert (rushed.rounds, check.dc, check.result) == (rounds, 6, 19 - saved)


@pytest.mark.parametrize(
    ("forbidden", "error"),
    [
        ({"ranks": 0}, NotAllowed),
        ({"ranks": 3, "rounds_saved": 4}, NotAllowed),
        ({"ranks": 15, "rounds_saved": 10}, BadInput),
        ({"take_10": True, "rounds_saved": 1}, NotAllowed),
        ({"take_10": True, "house": HouseRules(take_10=False)}, NotAllowed),
    ],
)
def test_forbidden_plots(forbidden, error):
    with pytest.raises(error):
        plot(**forbidden)


def test_taking_10_still_rolls_the_hazard():
    course = astrogate(plot(take_10=True), TypedDice([8]))
    assert (course.hazard, course.check.result) == (2, 19)


@pytest.mark.parametrize(
    ("die", "hours", "mishap"),
    [
        (14, 96, False),
        (13, Fraction("105.6"), False),
        (5, Fraction("182.4"), False),
        (4, None, True),
    ],
)
def test_delays_and_mishaps(die, hours, mishap):
    trip = plot(ranks=1, navigation="none", route=Route("outer_rim", "core"))
    course = astrogate(trip, TypedDice([1, die]))
    assert (course.hours, course.mishap) == (hours, mishap)


def test_the_house_sets_the_delay_and_the_mishap():
    house = HouseRules(delay_percent=25, mishap_margin=3)
    trip = plot(ranks=1, navigation="none", route=Route("outer_rim", "core"), house=house)
    assert astrogate(trip, TypedDice([1, 12])).hours == 144
    assert astrogate(trip, TypedDice([1, 11])).mishap


def test_travel_time():
    assert Route("core", "deep_core").hours == 24
    assert Route("deep_core", "core", Fraction(1, 2), same_quadrant=True).hours == Fraction(9, 2)


@pytest.mark.skipif(not CHART.exists(), reason="the printed chart is not at hand")
def test_every_cell_of_the_travel_chart():
    rows = [line.strip("| ").split(" | ") for line in CHART.read_text().splitlines()]
    printed = {
        row[0]: [int(cell) for cell in row[1:]]
        for row in rows
        if row[0] in REGIONS and row[1].isdigit()
    }
    assert printed == {start: [Route(start, end).hours for end in REGIONS] for start in REGIONS}


def test_odds_worked_by_hand():
    # DC 15 at +1. The hazard die adds 0 on 7 faces, 2 and 4 on 5 each, and 6 on 3.
    odds = astrogation.odds(plot(ranks=1, navigation="none"))
    assert odds.hazards == {0: Fraction(7, 20), 2: 0.25, 4: 0.25, 6: Fraction(3, 20)}
    assert odds.success == Fraction(7 * 7 + 5 * 5 + 5 * 3 + 3 * 1, 400)
    assert odds.mishap == Fraction(7 * 4 + 5 * 6 + 5 * 8 + 3 * 10, 400)
    assert odds.delay == Fraction(9, 20)


@pytest.mark.parametrize("days", [0, 7, 30, 31, None])
def test_odds_match_every_throw(days):
    rushed = plot(days, ranks=14, rounds_saved=2)
    courses = [astrogate(rushed, TypedDice(faces)) for faces in product(range(1, 21), repeat=2)]
    odds = astrogation.odds(rushed)
    assert odds.success * 400 == sum(course.check.success for course in courses)
    assert odds.mishap * 400 == sum(course.mishap for course in courses)
    assert odds.delay * 400 == sum(course.delay_percent > 0 for course in courses)


@pytest.mark.parametrize(("score", "modifier"), [(1, -5), (9, -1), (10, 0), (11, 0), (14, 2)])
def test_ability_modifiers_round_down(score, modifier):
    assert skills.ability_modifier(score) == modifier


@pytest.mark.parametrize(
    ("die", "dc", "success"), [(11, 15, True), (10, 15, False), (1, 5, True), (20, 25, False)]
)
def test_a_check_meets_the_dc_and_naturals_decide_nothing(die, dc, success):
    parts = skills.bonus_parts(2, "intelligence", 14)
    assert skills.check(parts, dc, TypedDice([die])).success is success


@pytest.mark.parametrize(("ranks", "cost"), [(0, 0), (1, 1), (4, 1), (5, 2)])
def test_four_ranks_cost_a_point(ranks, cost):
    assert skills.skill_cost(ranks) == cost
