import pytest

from forcesheet.rules.modifiers import total
from forcesheet.rules.spycraft import status
from forcesheet.rules.spycraft.checks.disruption import SENSORS
from forcesheet.rules.spycraft.lasting import condition
from tests.rules.spycraft.table import Player, scoring

EDGES = [(15, 20), (21, 30), (31, 40), (41, 50), (51, 60)]


def at_edges(rows):
    return [(result, row) for edges, row in zip(EDGES, rows, strict=True) for result in edges]


@pytest.mark.parametrize(("result", "decrease"), [*at_edges([1, 3, 5, 7, 9]), (80, 9)])
def test_disruption_table(result, decrease):
    outcome = Player(13).roll("disruption", 10, modifier=scoring(result, 13))
    assert (outcome.result, outcome.power_rating_decrease) == (result, decrease)


@pytest.mark.parametrize(("result", "row"), at_edges([(1, 1), (3, 2), (5, 3), (7, 4), (9, 5)]))
def test_endurance_table(result, row):
    kira = Player(13, constitution=11, wounds=11)
    five = ["fatigued", "exhausted", "stunned", "unconscious", "dying"]
    kira.gain(*map(condition, five))
    outcome = kira.roll("endurance", 10, modifier=scoring(result, 13))
    assert (outcome.subdual_bonus, outcome.resistance) == row
    assert total(status.subdual_threshold(kira.agent)) == 11 + row[0]
    assert (status.suppressed(kira.agent), kira.conditions) == (five[: row[1]], five[row[1] :])
    kira.end("scene")
    assert kira.conditions == five


@pytest.mark.parametrize(
    ("result", "row"), at_edges([(1, None, 0), (2, 5, 0), (3, 5, 1), (4, 6, 1), (5, 6, 2)])
)
def test_speed_table(result, row):
    kira = Player(13)
    outcome = kira.roll("speed", 10, modifier=scoring(result, 13))
    assert (outcome.defense_bonus, outcome.run_multiplier, outcome.extra_half_actions) == row
    assert total(status.defense(kira.agent)) == 10 + row[0]


@pytest.mark.parametrize(
    ("check", "cost", "period"),
    [("disruption", 2, 60), ("endurance", 2, 60), ("speed", 4, 60), ("telekinesis", 2, 6)],
)
def test_a_success_runs_until_the_scene_ends_or_another_replaces_it(check, cost, period):
    kira = Player()
    kira.roll(check, 10)
    kira.circumstances["now"] = 3
    kira.roll(check, 12)
    kira.roll(check, 3, modifier=-10)
    running = kira.the("running")
    assert (running.amount, running.upkeep_cost, running.due_at) == (22, cost, 3 + period)
    assert kira.agent.vitality == 200 - 3 * cost
    kira.end("scene")
    assert kira.kinds == []


@pytest.mark.parametrize(("check", "error"), [("endurance", 1), ("speed", 1), ("telekinesis", 2)])
@pytest.mark.parametrize("ending", ["failure", "scene"])
def test_a_threat_widens_the_next_checks(check, error, ending):
    kira = Player()
    kira.roll(check, 20)
    assert kira.roll(check, 19).degree == "threat"
    kira.roll(check, 10)
    assert kira.ranges(check) == (55, 19, error)
    assert kira.ranges("force_jump") == (50, 20, 1)
    kira.end("scene") if ending == "scene" else kira.roll(check, 3, modifier=-10)
    assert kira.ranges(check)[:2] == (50, 20)


@pytest.mark.parametrize(
    ("check", "base", "after"),
    [
        ("disruption", 2, (5, 7)),
        ("disruption_push", 2, (5, 7)),
        ("endurance", 1, (2, 2)),
        ("speed", 1, (4, 6)),
        ("telekinesis", 2, (3, 3)),
    ],
)
@pytest.mark.parametrize("ending", ["success", "scene"])
def test_an_error_does_not_stack_but_a_retry_adds_up(check, base, after, ending):
    kira = Player()
    for error_range in after:
        assert kira.roll(check, 1, modifier=-10).degree == "error"
        assert kira.ranges(check) == (45, 20, error_range)
    kira.end("scene") if ending == "scene" else kira.roll(check, 15)
    assert kira.ranges(check) == (50, 20, base)


@pytest.mark.parametrize(
    ("check", "kinds"),
    [
        ("disruption", ["retry"]),
        ("disruption_push", ["retry"]),
        ("endurance", []),
        ("speed", ["condition", "retry"]),
        ("telekinesis", []),
    ],
)
def test_a_plain_failure(check, kinds):
    kira = Player()
    assert kira.roll(check, 3, modifier=-10).degree == "failure"
    assert kira.kinds == kinds


@pytest.mark.parametrize(
    ("check", "full", "cheap"), [("endurance", 2, 1), ("speed", 4, 2), ("telekinesis", 2, 1)]
)
def test_a_critical_success_is_cheaper_in_place_of_the_threat(check, full, cheap):
    kira = Player()
    assert kira.roll(check, 20, critical=1).cost == full
    assert (kira.the("running").upkeep_cost, kira.plan(check).cost) == (cheap, cheap)
    assert kira.ranges(check)[:2] == (50, 20)
    kira.end("scene")
    assert kira.plan(check).cost == full


def test_disruption_sensors_and_concentration():
    chosen = ("heat", "x_ray", "noise")
    success, threat, critical = (
        Player().roll("disruption", natural, critical=critical, sensor_types=chosen)
        for natural, critical in ((10, 0), (20, 0), (20, 1))
    )
    assert [(each.sensors, each.concentration) for each in (success, threat, critical)] == [
        (2, True),
        (3, True),
        (2, False),
    ]
    assert "heat sensor, x-ray sensor; invisible to Constructs" in success.text
    assert "x-ray sensor, noise sensor" in threat.text
    assert len(SENSORS) == 8


@pytest.mark.parametrize(
    ("natural", "critical", "then", "expected"),
    [(13, 0, [], (21, 1)), (20, 0, [3], (25, 3)), (20, 1, [4, 2], (25, 6)), (4, 0, [], (None, 0))],
)
def test_disruption_with_force_push(natural, critical, then, expected):
    kira = Player()
    outcome = kira.roll("disruption_push", natural, critical=critical, then=then)
    assert (outcome.will_dc, outcome.rounds) == expected
    assert "running" not in kira.kinds


@pytest.mark.parametrize(
    ("failed", "other"), [("disruption", "disruption_push"), ("disruption_push", "disruption")]
)
def test_the_two_disruptions_share_penalties_but_not_bans(failed, other):
    kira = Player()
    kira.roll(failed, 1)
    kira.roll(other, 1)
    assert kira.ranges(other) == (45, 20, 7)
    kira.roll(failed, 1, critical=1)
    assert "until the scene ends" in kira.barred(failed)
    assert kira.barred(other) == ""
    kira.end("scene")
    assert kira.barred(failed) == ""


def test_a_critical_endurance_failure():
    kira = Player()
    kira.roll("endurance", 1, critical=1)
    assert (kira.conditions, total(status.subdual_threshold(kira.agent))) == (["fatigued"], 8)
    assert kira.ranges("endurance") == (50, 20, 1)
    kira.end("scene")
    assert (kira.conditions, total(status.subdual_threshold(kira.agent))) == (["fatigued"], 10)


def test_a_critical_speed_failure_outlasts_success_scene_and_mission():
    kira = Player()
    kira.roll("speed", 1, critical=1)
    kira.roll("speed", 15)
    kira.end("mission")
    assert kira.ranges("speed") == (45, 20, 2)
    kira.end("session")
    assert kira.ranges("speed") == (50, 20, 1)


def test_telekinesis_dc():
    sizes = {"nuisance": 21, "fine": 13, "diminutive": 9, "tiny": 7, "small": 6, "medium": 5}
    sizes |= {"large": 4, "huge": 3, "gargantuan": 1, "colossal": -3, "enormous": -11, "vast": -27}
    kira = Player()
    assert {size: kira.plan("telekinesis", size=size).dc for size in sizes} == sizes
    assert kira.plan("telekinesis", state="moving").dc == 10
    assert kira.plan("telekinesis", state="carried", holder_defense=17, size="tiny").dc == 19
    assert kira.plan("telekinesis", one_handed=True).bonus == 6


def test_telekinesis_weight_and_power_lift():
    kira = Player()
    assert kira.roll("telekinesis", 10, weight=800).strength == 20
    assert "800 lb. off the ground" in kira.barred("telekinesis", weight=801)
    assert kira.roll("telekinesis", 20, critical=1, weight=801, power_lift=True).cost == 6
    assert kira.the("running").upkeep_cost == 3


def test_a_critical_telekinesis_failure_bans_every_telekinesis_check():
    kira = Player()
    kira.roll("telekinesis", 1, critical=1, modifier=-10)
    uses = ["telekinesis", "telekinesis_help", "telekinesis_disarm"]
    assert all("No Telekinesis checks until the scene ends" in kira.barred(use) for use in uses)
    kira.end("scene")
    assert not any(map(kira.barred, uses))


@pytest.mark.parametrize("check", ["telekinesis_help", "telekinesis_disarm"])
@pytest.mark.parametrize(
    ("natural", "critical", "kinds"),
    [
        (20, 1, ["cost"]),
        (20, 0, ["boon"]),
        (6, 0, []),
        (3, 0, []),
        (2, 0, ["setback"]),
        (2, 1, ["ban"]),
    ],
)
def test_helping_and_disarming_leave_what_lifting_does(check, natural, critical, kinds):
    kira, opposed = Player(), check == "telekinesis_disarm"
    outcome = kira.roll(check, natural, *[15] * opposed, critical=critical)
    assert (outcome.degree.succeeded, outcome.cost, kira.kinds) == (natural > 3, 2, kinds)


def test_helpers_add_synergy_once_and_a_critical_failure_ruins_the_lift():
    kira = Player(skills={"athletics": 10})
    for name, natural in (("Vex", 5), ("Vex", 6), ("Oru", 5), ("Tam", 4)):
        kira.gain(*Player(name=name).roll("telekinesis_help", natural).done.for_leader)
    assert [kira.plan("telekinesis", helpers=count).bonus for count in (0, 1, 2)] == [14, 15, 15]
    kira.gain(*Player().roll("telekinesis_help", 1, critical=1).done.for_leader)
    assert kira.roll("telekinesis", 20).degree == "failure"
    assert kira.roll("telekinesis", 10).result == 22


def test_disarming_uses_ranks_alone_against_the_better_resistance():
    kira = Player(dexterity=18, skills={"athletics": 10})
    assert kira.roll("telekinesis_disarm", 10, 10, opposing_bonus=9, opposing_ranks=3).disarmed
    outcome = kira.roll("telekinesis_disarm", 10, 10, opposing_bonus=3, opposing_ranks=11)
    assert (outcome.result, outcome.dc, outcome.disarmed) == (20, 21, False)


def test_a_critical_disarm_cheapens_a_lift_already_running():
    kira = Player()
    kira.roll("telekinesis", 10, power_lift=True)
    kira.roll("telekinesis_disarm", 20, 1, critical=1)
    assert kira.the("running").upkeep_cost == 3


@pytest.mark.parametrize(
    ("natural", "critical", "damage"),
    [(20, 1, 9), (20, 0, 9), (5, 0, 9), (4, 0, None), (1, 0, None), (1, 1, None)],
)
def test_hurling_needs_a_held_object_and_lets_go_of_it(natural, critical, damage):
    kira = Player()
    assert "Pick something up" in kira.barred("telekinesis_hurl", dc=15)
    kira.roll("telekinesis", 10)
    then = [4] if damage else []
    outcome = kira.roll(
        "telekinesis_hurl", natural, critical=critical, then=then, dc=15, damage_dice="1d6"
    )
    assert (outcome.damage_bonus, outcome.damage, outcome.cost, kira.kinds) == (5, damage, 0, [])
