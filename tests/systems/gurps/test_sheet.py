"""Buying into the Force, the account of points, and the pools."""

import pytest

from tests.systems.gurps.playing import adept, latest, latest_notes, refused_edit
from tests.tables import Table


def levels(character):
    return {ability["name"]: ability["level"] for ability in character["abilities"]}


def test_a_sheet_on_defaults_is_average_and_has_spent_nothing(table):
    dace = table.character("Dace")
    assert dace["st", "will", "hp", "fp", "force_fp"] == (10, 10, 10, 10, 0)
    assert dace["basic_speed", "move", "dodge"] == (5, 5, 8)
    assert dace["points_spent", "force_cost", "force_attuned"] == (0, 0, False)


def test_secondary_scores_start_from_their_attributes(table):
    dace = table.character("Dace", st=12, iq=14, ht=11)
    assert dace["hp", "will", "perception", "fp"] == (12, 14, 14, 11)
    assert dace["points_spent"] == 20 + 80 + 10


def test_the_account_adds_up_every_kind_of_spending(table):
    kira = adept(
        table,
        points_total=200,
        force_fp_max=4,
        traits=[{"name": "Combat Reflexes", "points": 15}, {"name": "Honesty", "points": -10}],
        skills=[{"name": "Stealth", "level": 12, "points": 8}],
        spells=[{"name": "Light", "points": 1}],
        extra_speed=0.25,
        extra_move=1,
        other_points=2,
    )
    force = 20 + 3 * 15 + (8 + 4 + 4) + 11
    spent = 60 - 5 - 10 + force + 15 - 10 + 8 + 1 + 5 + 5 + 2
    assert kira["force_cost", "points_spent", "points_unspent"] == (force, spent, 200 - spent)


def test_an_award_counts_once_however_it_is_spent(table):
    dace = table.character("Dace", points_total=0)
    dace.act("award", points=20)
    dace.act("skills.add", name="Stealth", points=5)
    assert dace["points_total", "points_unspent"] == (20, 15)


def test_points_are_awarded_as_a_session_ends(table, kira, vex):
    table.act("session.start")
    table.act("session.end", characters={kira.id: {"character_points": 3}})
    assert (kira["points_total"], vex["points_total"]) == (153, 150)
    assert "Kira is awarded +3 in character points (session 1)" in latest(table)


def test_changing_attributes_shows_the_cost_and_carries_the_scores_that_follow(kira):
    before = kira["points_spent"]
    assert kira.odds("set_attributes", iq=14, ht=12)["facts"]["Cost"] == "40"
    kira.act("set_attributes", iq=14, ht=12)
    assert kira["will", "perception", "fp_max", "fp"] == (13, 12, 12, 12)
    assert kira["points_spent"] == before + 40
    assert levels(kira)["Move Object"] == 17


@pytest.mark.parametrize(
    ("options", "cost"),
    [
        ({}, 20 + 2 * 15),
        ({"force_attuned_cost": 5, "force_power_cost": 20}, 5 + 2 * 20),
        ({"detect_force": False}, 20 + 2 * 12),
        ({"detect_force": False, "force_attuned_cost": 5, "force_power_cost": 10}, 5 + 2 * 10),
    ],
)
def test_the_force_is_bought_at_the_campaigns_prices(db, options, cost):
    dace = Table("gurps", **options).character("Dace", force_attuned=True, force_power=2)
    assert dace["force_cost"] == cost


def test_force_attuned_is_the_first_purchase_and_the_last_to_go(table, kira):
    dace = table.character("Dace")
    assert "Force Attuned" in refused_edit(dace, force_power=1)
    assert "Force Attuned" in dace.refusal("abilities.add", name="Move Object")[1]
    assert "Force Attuned" in refused_edit(kira, force_attuned=False)


def test_force_power_raises_every_ability(kira):
    kira.set(force_power=4)
    assert levels(kira) == {"Move Object": 17, "Force Choke": 16, "Inflict Pain": 16}


def test_an_offered_ability_comes_with_the_campaigns_terms(table):
    table.act("offered_abilities.add", name="Rage", dark=True, duration=10)
    dace = table.character("Dace", force_attuned=True)
    for name in ("Move Object", "mind trick", "Force Choke", "Inflict Pain", "Rage", "Own Trick"):
        dace.act("abilities.add", name=name)
    assert [(one["dark"], one["duration"]) for one in dace["abilities"]] == [
        (False, 60), (False, 60), (True, 60), (True, 1), (True, 10), (False, 60),
    ]  # fmt: skip


def test_a_prerequisite_must_come_first_and_stay(kira):
    refusal = kira.refusal("abilities.add", name="Storm", prerequisites=["Lightning"])
    assert "Storm needs Lightning" in refusal[1]
    lightning = kira.act("abilities.add", name="Lightning")["id"]
    kira.act("abilities.add", name="Storm", prerequisites=["Lightning"])
    assert "Storm needs Lightning" in kira.refusal("abilities.remove", id=lightning)[1]


def test_the_minimum_spend_binds_new_spending_only(table, kira):
    table.gm.ok("PATCH", table.path, {"options": {"minimum_ability_points": 8}})
    assert "at least 8" in kira.refusal("abilities.add", name="Mind Trick", points=7)[1]
    kira.act("abilities.add", name="Mind Trick", points=8)
    assert levels(kira) == {
        "Move Object": 16, "Force Choke": 15, "Inflict Pain": 15, "Mind Trick": 16,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("fp", "conditions", "move", "dodge"),
    [
        (4, [], 5, 8),
        (3, ["very_tired"], 3, 4),
        (1, ["very_tired"], 3, 4),
        (0, ["very_tired", "exhausted"], 3, 4),
        (-9, ["very_tired", "exhausted"], 3, 4),
        (-10, ["very_tired", "exhausted", "unconscious"], 3, 4),
    ],
)
def test_low_fatigue_shows_on_the_sheet(table, fp, conditions, move, dodge):
    assert adept(table, fp=fp)["conditions", "move", "dodge"] == (conditions, move, dodge)


def test_losing_fp_below_0_costs_hp_and_stops_at_unconsciousness(table):
    kira = adept(table, fp=1)
    kira.act("adjust", fp=-3)
    assert kira["fp", "hp"] == (-2, 8)
    assert "Will roll" in latest_notes(table)
    kira.act("adjust", fp=-50)
    assert kira["fp", "hp"] == (-10, 0)


def test_healing_stops_at_full_and_harm_passes_0(kira):
    kira.act("adjust", hp=5, fp=5, force_fp=5)
    assert kira["hp", "fp", "force_fp"] == (10, 10, 0)
    kira.act("adjust", hp=-14)
    assert kira["hp"] == -4


def test_harm_past_what_a_sheet_can_hold_is_refused(table):
    assert "HP" in adept(table, hp=-999_990).refusal("adjust", hp=-1)[1]


def test_rest_restores_ordinary_fp_first_and_leaves_the_clock(table):
    kira = adept(table, fp=8, force_fp_max=4, force_fp=0)
    assert kira.odds("rest")["facts"]["A full recovery takes"] == "60 minutes"
    assert kira.act("rest", minutes=39) == {"fp": 10, "force_fp": 1}
    assert "Force-only FP 0 → 1, FP 8 → 10" in latest(table)
    assert table.read()["clock"] == 0


@pytest.mark.parametrize("fields", [{"fp": 11}, {"fp": -11}, {"hp": 11}, {"force_fp": 1}])
def test_a_pool_stays_within_its_limits(kira, fields):
    assert "cannot" in refused_edit(kira, **fields)
