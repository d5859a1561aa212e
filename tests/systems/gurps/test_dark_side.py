"""Calling on the Dark Side, its seduction, its disadvantages and its table."""

import pytest

from tests.systems.gurps.playing import adept, latest, refused_edit, throw, wait


def effective(character, action, **params):
    return character.act(action, **params)["effective"]


def states(character):
    return {one["name"]: one["state"] for one in character["disadvantages"]}


@pytest.mark.parametrize(
    ("before", "bonus"),
    [(0, 4), (8, 4), (9, 3), (18, 3), (19, 2), (28, 2), (29, 1), (38, 1), (39, 1), (99, 1)],
)
def test_a_call_adds_a_point_and_takes_the_bonus_of_the_new_total(table, before, bonus):
    kira = adept(table, dark_side_points=before)
    assert kira.act("call_dark_side") == {"bonus": bonus}
    assert kira["dark_side_points", "dark_side_bonus"] == (before + 1, bonus)


def test_the_bonus_helps_abilities_and_melee_and_nothing_else(kira):
    kira.act("call_dark_side")
    assert effective(kira, "use", ability="Move Object") == 16 + 4
    assert effective(kira, "skill", skill="Lightsaber") == 12 + 4
    assert effective(kira, "skill", skill="Stealth") == 12
    assert effective(kira, "attribute", attribute="dodge") == 8
    assert effective(kira, "detect") == 14
    assert effective(kira, "resist") == 15
    assert effective(kira, "resist_seduction") == 12


def test_the_bonus_lasts_a_minute_and_a_new_call_replaces_it(table):
    kira = adept(table, dark_side_points=8)
    kira.act("call_dark_side")
    wait(table, 30)
    kira.act("call_dark_side")
    assert kira["dark_side_bonus"] == 3
    wait(table, 59)
    assert kira["dark_side_bonus"] == 3
    wait(table, 1)
    assert kira["dark_side_bonus", "dark_side_points"] == (0, 10)


def test_a_call_made_with_a_melee_roll_follows_the_sources_example(table):
    kira = adept(table, dark_side_points=18)
    kira.act("call_dark_side")
    assert effective(kira, "skill", skill="Lightsaber", dark_side=True) == 12 + 2
    assert kira["dark_side_points", "dark_side_bonus"] == (20, 2)
    assert "Stealth is not one" in kira.refusal("skill", skill="Stealth", dark_side=True)[1]


def test_a_call_made_with_a_dark_ability_warns_of_both_points(table):
    kira = adept(table, dark_side_points=8)
    params = {"ability": "Force Choke", "dark_side": True}
    assert kira.odds("use", **params)["warnings"] == [
        "Dark Side points go from 8 to 10. "
        "That crosses a threshold: 10 points of disadvantages will be owed."
    ]
    assert effective(kira, "use", **params) == 15 + 4
    assert kira["dark_side_points", "disadvantage_points_owed"] == (10, 10)


@pytest.mark.parametrize(
    ("action", "params"),
    [
        ("call_dark_side", {}),
        ("use", {"ability": "Force Choke"}),
        ("resist_seduction", {"dice": throw(18)}),
    ],
)
def test_crossing_a_threshold_is_told_at_once_and_only_once(table, action, params):
    kira = adept(table, dark_side_points=9)
    kira.act(action, **params)
    for person in (table.owner, table.gm):
        assert "must take 10 points of disadvantages" in latest(table, by=person)
    kira.act(action, **params)
    assert "threshold" not in latest(table)
    assert kira["disadvantage_points_owed"] == 10


@pytest.mark.parametrize(
    ("points", "penalty", "owed"),
    [
        (0, 0, 0), (9, 0, 0), (10, -1, 10), (19, -1, 10), (20, -2, 20), (29, -2, 20),
        (30, -3, 30), (39, -3, 30), (40, -4, 40), (500, -4, 40),
    ],
)  # fmt: skip
def test_both_edges_of_each_row(table, points, penalty, owed):
    kira = adept(table, dark_side_points=points)
    assert kira["seduction_penalty", "disadvantage_points_owed"] == (penalty, owed)
    assert effective(kira, "resist_seduction") == 12 + penalty


def test_points_outlast_everything_and_only_a_gm_lowers_them(table, kira):
    kira.set(by=table.owner, dark_side_points=12)
    assert "must take 10 points" in latest(table)
    for ending in ("session.start", "scene.end", "session.end", "mission.end"):
        table.act(ending)
    assert kira["dark_side_points", "disadvantage_points_owed"] == (12, 10)
    assert "Only a GM" in refused_edit(kira, by=table.owner, dark_side_points=11)
    kira.set(dark_side_points=9)
    assert kira["disadvantage_points_owed"] == 0


def test_a_stressful_moment_asks_one_or_all_of_those_present(table, kira, vex):
    villain = adept(table, "Villain", npc=True)
    table.act("stressful_moment", characters=[vex.id], reason="Combat begins")
    assert (kira["tempted"], vex["tempted"]) == (False, True)
    assert "Combat begins" in latest(table, by=table.teammate)
    table.act("stressful_moment")
    assert (kira["tempted"], vex["tempted"], villain["tempted"]) == (True, True, False)
    assert table.refusal("stressful_moment", by=table.owner)[0] == 403


@pytest.mark.parametrize(("rolled", "points", "bonus"), [(10, 25, 0), (11, 26, 2)])
def test_failing_the_will_roll_makes_one_call(table, rolled, points, bonus):
    kira = adept(table, dark_side_points=25)
    table.act("stressful_moment")
    kira.act("resist_seduction", dice=throw(rolled))
    assert kira["tempted", "dark_side_points", "dark_side_bonus"] == (False, points, bonus)


def test_a_will_too_low_to_roll_gives_in(table):
    kira = adept(table, will=6, dark_side_points=40)
    assert kira.act("resist_seduction") == {"effective": 2, "success": False, "bonus": 1}


def test_an_unanswered_moment_passes_with_the_scene(table, kira):
    table.act("stressful_moment")
    table.act("scene.end")
    assert kira["tempted", "dark_side_points"] == (False, 0)


def test_disadvantages_total_the_threshold_and_give_no_points(table):
    kira = adept(table, dark_side_points=19)
    unspent = kira["points_unspent"]
    assert kira.act("take_disadvantage", name="Overconfidence") == {"owed": 5}
    assert kira.act("take_disadvantage", name="callous") == {"owed": 0}
    assert "No disadvantage points" in kira.refusal("take_disadvantage", name="Bully")[1]
    kira.act("call_dark_side")
    upgrade = kira.act("take_disadvantage", name="Megalomania", replaces="Overconfidence")
    assert upgrade == {"owed": 5}
    assert states(kira) == {"Overconfidence": "upgraded", "Callous": "held", "Megalomania": "held"}
    assert kira["points_unspent"] == unspent


def test_choosing_what_is_already_an_ordinary_trait_warns(table):
    kira = adept(table, dark_side_points=10, traits=[{"name": "jealousy", "points": -10}])
    assert "already among" in kira.odds("take_disadvantage", name="Jealousy")["warnings"][0]
    assert kira.odds("take_disadvantage", name="Bully")["warnings"] == []


def test_a_habit_needs_its_worth_and_can_worsen(table):
    kira, habit = adept(table, dark_side_points=20), "Odious Personal Habit"
    assert "−5 or −10 or −15" in kira.refusal("take_disadvantage", name=habit)[1]
    kira.act("take_disadvantage", name=habit, points=-5)
    assert kira.act("take_disadvantage", name=habit, points=-15, replaces=habit) == {"owed": 5}


@pytest.mark.parametrize(
    ("way", "cost", "state"), [("points", 10, "bought_off"), ("roleplay", 0, "played_off")]
)
def test_one_that_is_bought_off_still_counts_and_cannot_return(table, way, cost, state):
    kira = adept(table, dark_side_points=19)
    kira.act("take_disadvantage", name="Bully")
    unspent = kira["points_unspent"]
    kira.by.ok("POST", kira.route("buy_off"), {"name": "Bully", "by": way})
    assert states(kira) == {"Bully": state}
    assert kira["points_unspent", "disadvantage_points_owed"] == (unspent - cost, 0)
    assert "does not have" in kira.refusal("buy_off", name="Bully")[1]
    kira.act("call_dark_side")
    assert "taken already" in kira.refusal("take_disadvantage", name="Bully")[1]


def test_the_gms_own_table_rules_every_sheet(table):
    kira = adept(table, dark_side_points=4)
    table.act("dark_side_table.add", points=5, bonus=3, penalty=-1)
    assert kira["next_threshold"] == 5
    assert kira.act("call_dark_side") == {"bonus": 3}
    assert kira["seduction_penalty", "disadvantage_points_owed"] == (-1, 5)


@pytest.mark.parametrize(
    ("verb", "row", "fields", "reason"),
    [
        ("remove", 0, {}, "must start at 0"),
        ("edit", 0, {"points": 1}, "must start at 0"),
        ("edit", 2, {"points": 10}, "must rise"),
        ("edit", 2, {"bonus": 4}, "cannot grow from +3 to +4 at 20"),
        ("edit", 2, {"penalty": 0}, "cannot ease"),
        ("edit", 4, {"bonus": -1}, "cannot be negative"),
        ("edit", 1, {"penalty": 1}, "such as −1"),
        ("edit", 4, {"points": 251}, "never be paid"),
    ],
)
def test_a_senseless_table_is_refused_with_the_reason(table, verb, row, fields, reason):
    row_id = table["dark_side_table"][row]["id"]
    assert reason in table.refusal(f"dark_side_table.{verb}", id=row_id, **fields)[1]


def test_a_whole_table_is_checked_and_replaced_at_once(table):
    assert "start at 0" in refused_edit(table, dark_side_table=[])
    table.set(dark_side_table=[{"points": 0, "bonus": 2, "penalty": -1}])
    kira = adept(table, dark_side_points=50)
    assert kira["next_threshold", "seduction_penalty", "disadvantage_points_owed"] == (None, -1, 0)


def test_players_cannot_edit_the_table(table):
    assert table.refusal("dark_side_table.add", by=table.owner, points=50)[0] == 403
