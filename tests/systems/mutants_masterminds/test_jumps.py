from itertools import product

import pytest

from tests.tables import Table

HOUR = 3_600
# DC 6 before the hazard, and 96 hours on the chart.
RUN = {"data_age_days": 0, "origin": "outer_rim", "destination": "core"}


def latest(table, by=None):
    return table.events(by=by)[0]["summary"]


@pytest.mark.parametrize(
    ("ages", "base", "hazard_of_a_7", "hazard_of_an_8"),
    [
        ((0, 1), 10, 0, 2),
        ((1.01, 7), 15, 2, 2),
        ((7.01, 30), 20, 4, 4),
        ((30.01, 36_500), 25, 6, 6),
        ((None,), 30, 15, 20),
    ],
)
def test_both_edges_of_each_age_of_data(dace, ages, base, hazard_of_a_7, hazard_of_an_8):
    for days, (die, hazard) in product(ages, [(7, hazard_of_a_7), (8, hazard_of_an_8)]):
        outcome = dace.act("astrogate", data_age_days=days, dice=[die, 10])
        assert (outcome["hazard"], outcome["dc"]) == (hazard, base - 4 + hazard)


@pytest.mark.parametrize(
    ("lowest", "highest", "hazard"),
    [
        ((0, 1), (0, 7), 0),
        ((0, 8), (7, 10), 2),
        ((7, 11), (30, 11), 4),
        ((30, 12), (31, 8), 6),
        ((31, 9), (31, 13), 8),
        ((31, 14), (None, 2), 10),
        ((None, 3), (None, 7), 15),
        ((None, 8), (None, 12), 20),
        ((None, 13), (None, 17), 25),
        ((None, 18), (None, 20), 30),
    ],
)
def test_both_edges_of_each_hazard(dace, lowest, highest, hazard):
    for days, die in (lowest, highest):
        assert dace.act("astrogate", data_age_days=days, dice=[die, 10])["hazard"] == hazard


@pytest.mark.parametrize(("navigation", "dc"), [("computer", 6), ("droid", 8), ("none", 15)])
def test_conditions_add_up(dace, navigation, dc):
    for jury_rigged, holonet in product((False, True), repeat=2):
        ship = {"navigation": navigation, "jury_rigged": jury_rigged, "holonet": holonet}
        outcome = dace.act("astrogate", data_age_days=0, dice=[1, 10], **ship)
        assert outcome["dc"] == dc + 5 * jury_rigged + 5 * (not holonet)


@pytest.mark.parametrize(("saved", "rounds", "result"), [(0, 10, 21), (1, 9, 20), (9, 1, 12)])
def test_each_round_saved_costs_one_on_the_check(dace, saved, rounds, result):
    outcome = dace.act("astrogate", data_age_days=0, rounds_saved=saved, dice=[1, 10])
    assert (outcome["rounds"], outcome["result"], outcome["dc"]) == (rounds, result, 6)


def test_rushing_is_limited_by_ranks_and_by_the_minute(dace):
    assert dace.refusal("astrogate", rounds_saved=10)[0] == 422
    dace.set(skills={"astrogate": 3})
    assert dace.act("astrogate", rounds_saved=3)["rounds"] == 7
    status, reason = dace.refusal("astrogate", rounds_saved=4)
    assert status == 409
    assert "has 3" in reason


def test_astrogate_is_trained_only(table):
    status, reason = table.character(intelligence=30).refusal("astrogate")
    assert status == 409
    assert "trained only" in reason


def test_taking_10_rolls_only_the_hazard_and_never_in_a_rush(dace):
    outcome = dace.act("astrogate", data_age_days=0, take_10=True, dice=[8])
    assert (outcome["result"], outcome["dc"]) == (21, 8)
    assert "rushing" in dace.refusal("astrogate", take_10=True, rounds_saved=1)[1]


@pytest.mark.parametrize(
    ("die", "success", "mishap", "hours"),
    [
        (14, True, False, 96),
        (13, False, False, 105.6),
        (5, False, False, 182.4),
        (4, False, True, None),
    ],
)
def test_a_miss_delays_the_trip_or_ends_in_a_mishap(dace, die, success, mishap, hours):
    wreck = {"navigation": "none", "jury_rigged": True, "holonet": False}
    outcome = dace.act("astrogate", **RUN, **wreck, dice=[1, die])
    assert outcome["dc"] == 25
    assert (outcome["success"], outcome["mishap"], outcome["hours"]) == (success, mishap, hours)


def test_the_campaign_sets_the_delay_and_the_mishap(db):
    table = Table("mutants_masterminds", delay_percent=50, mishap_margin=3, take_10=False)
    kira = table.character(skills={"astrogate": 1})
    assert kira.act("astrogate", **RUN, dice=[1, 3])["hours"] == 192
    assert kira.act("astrogate", **RUN, dice=[1, 2])["mishap"]
    assert "does not allow" in kira.refusal("astrogate", take_10=True)[1]


def test_the_drive_multiplies_and_one_quadrant_halves(dace):
    outcome = dace.act("astrogate", **RUN, hyperdrive=0.75, same_quadrant=True, dice=[1, 10])
    assert outcome["hours"] == 36


def test_half_a_route_is_refused(dace):
    status, reason = dace.refusal("astrogate", origin="core")
    assert status == 422
    assert "destination" in reason


def test_a_named_jump_goes_into_the_history(table, dace):
    dace.act("astrogate", **RUN | {"destination": "wild_space"}, name="Kessel", dice=[8, 10])
    told = latest(table, by=table.teammate)
    assert "“Kessel” from the Outer Rim to Wild Space in 10 rounds: 21 against DC 8" in told
    assert "It takes 1 day." in told


def test_the_gm_advances_the_clock_by_the_latest_course_once(table, dace):
    dace.act("astrogate", **RUN, dice=[1, 10])
    dace.act("astrogate", **RUN, hyperdrive=2, dice=[1, 10])
    assert dace.refusal("travel")[0] == 403
    assert table.read()["clock"] == 0
    dace.act("travel", by=table.gm)
    flown = dace.last_event
    assert table.read()["clock"] == 192 * HOUR
    assert dace.refusal("travel", by=table.gm)[0] == 409
    table.undo(flown)
    assert (table.read()["clock"], dace["trip"]["seconds"]) == (0, 192 * HOUR)


def test_after_a_mishap_the_gm_gives_the_hours(table, dace):
    dace.act("astrogate", **RUN | {"data_age_days": None}, dice=[20, 1])
    assert "mishap" in latest(table)
    assert "how many hours" in dace.refusal("travel", by=table.gm)[1]
    dace.act("travel", by=table.gm, hours=1.5)
    assert table.read()["clock"] == 1.5 * HOUR


def test_a_course_that_is_given_up_takes_no_time(table, dace):
    dace.act("astrogate", **RUN)
    dace.act("abandon")
    assert (dace["trip"], table.read()["clock"]) == (None, 0)


def test_players_do_not_see_a_hidden_pilots_course(table):
    hunter = table.character("Hunter", npc=True, skills={"astrogate": 9})
    hunter.act("astrogate", **RUN, name="Ambush")
    assert b"Ambush" in table.gm.browser.get(table.path).content
    assert b"Ambush" not in table.owner.browser.get(table.path).content


def test_the_odds_count_the_hazard(dace):
    # +5 against DC 18. The hazard adds 0, 2, 4 or 6 on five faces each.
    odds = dace.odds(
        "astrogate", data_age_days=7, navigation="droid", holonet=False, rounds_saved=6
    )
    assert odds["success"] == (8 + 6 + 4 + 2) * 5 / 400
    assert odds["chances"] == {"A hazard": 0.75, "Delay": 0.45, "Mishap": (3 + 5 + 7 + 9) * 5 / 400}


def test_the_odds_match_every_throw_when_taking_10(dace):
    plot = {"data_age_days": 31, "take_10": True, "modifier": 6}
    outcomes = [dace.act("astrogate", **plot, dice=[die]) for die in range(1, 21)]
    odds = dace.odds("astrogate", **plot)
    assert odds["success"] == sum(one["success"] for one in outcomes) / 20 == 8 / 20
    assert odds["chances"]["Mishap"] == sum(one["mishap"] for one in outcomes) / 20 == 0


def test_a_mishap_waits_for_the_gm(table, dace):
    dace.act("astrogate", **RUN | {"data_age_days": None}, dice=[20, 1])
    assert "waits for the GM" in dace.refusal("abandon")[1]
    assert "waits for the GM" in dace.refusal("astrogate", **RUN)[1]
    assert "mishap" in dace.odds("astrogate", by=table.gm, **RUN)["warnings"][0]
    dace.act("abandon", by=table.gm)
    assert dace["trip"] is None


def test_only_a_plot_with_regions_replaces_the_course_and_says_so(table, dace):
    dace.act("astrogate", **RUN, name="Kessel", dice=[1, 10])
    dace.act("astrogate", data_age_days=0)
    assert dace["trip"]["seconds"] == 96 * HOUR
    assert "“Kessel”" in dace.odds("astrogate", **RUN)["warnings"][0]
    dace.act("astrogate", **RUN)
    assert "replaces the jump “Kessel”" in latest(table)


def test_a_course_given_up_does_not_return_beside_a_new_one(table, dace):
    dace.act("astrogate", **RUN, dice=[1, 10])
    dace.act("abandon")
    given_up = dace.last_event
    dace.act("astrogate", **RUN)
    assert table.undo(given_up).status_code == 409
