import pytest

from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.modifiers import total
from forcesheet.rules.spycraft.health import shaken_footing
from forcesheet.rules.spycraft.status import defense
from tests.rules.spycraft.table import acrobat

BEAM = {"surface": "hard", "place": "the beam"}


def terms(kira, check, **attempt):
    planned = kira.plan(check, **attempt)
    return planned.dc, planned.error_range


@pytest.mark.parametrize(
    ("attempt", "expected"),
    [
        ({"surface": "flat"}, (5, 1)),
        ({"surface": "easy"}, (15, 1)),
        ({"surface": "moderate"}, (20, 2)),
        ({"surface": "hard"}, (25, 2)),
        ({"surface": "extreme"}, (30, 3)),
        ({"buckled": True}, (10, 1)),
        ({"slippery": True}, (15, 2)),
        ({"pace": "full"}, (10, 1)),
        ({"pace": "over"}, (15, 2)),
    ],
)
def test_balance_table(attempt, expected):
    assert terms(acrobat(), "balance", **attempt) == expected


def test_balancing_distance_and_the_second_check():
    kira = acrobat(speed=35)
    assert [kira.roll("balance", 20, critical=spent).distance for spent in (0, 1)] == [17, 34]
    assert [kira.roll("balance", 10, pace="full").second_check for _ in range(3)] == [
        True,
        False,
        True,
    ]


def test_a_balance_threat_holds_on_that_surface_until_any_failure():
    kira = acrobat()
    kira.roll("balance", 20, **BEAM)
    assert terms(kira, "balance", **BEAM) == (25, 1)
    assert terms(kira, "balance", surface="hard") == (25, 2)
    kira.roll("balance", 3, surface="easy")
    assert terms(kira, "balance", **BEAM) == (25, 2)


def test_a_balance_error_holds_on_that_surface_until_any_success():
    kira = acrobat()
    kira.roll("balance", 2, **BEAM)
    assert (terms(kira, "balance", **BEAM), terms(kira, "balance", surface="hard")) == (
        (30, 2),
        (25, 2),
    )
    kira.roll("balance", 10)
    assert terms(kira, "balance", **BEAM) == (25, 2)


@pytest.mark.parametrize(("ranks", "loses_dexterity"), [(4, True), (5, False)])
def test_being_off_balance(ranks, loses_dexterity):
    kira = acrobat(skills={"acrobatics": ranks}, dexterity=14)
    assert shaken_footing(kira.agent) is None
    assert "attackers gain +2" in kira.roll("balance", 5, **BEAM).text
    assert kira.conditions == ["flat_footed"]
    kira.lose(lambda effect: effect.kind == "condition")
    assert total(defense(kira.agent)) == (10 if loses_dexterity else 12)
    kira.gain(shaken_footing(kira.agent))
    assert [kira.roll("balance", 10).dc for _ in range(2)] == [10, 5]
    kira.wait_until(6)
    assert total(defense(kira.agent)) == 12


@pytest.mark.parametrize(("second", "then", "vitality"), [(15, [], 200), (14, [4, 5, 3], 191)])
def test_a_critical_balance_failure_above_a_drop(second, then, vitality):
    kira = acrobat()
    assert kira.roll("balance", 1, critical=1, drop_feet=20, **BEAM).second_check
    assert kira.conditions == ["flat_footed", "sprawled"]
    outcome = kira.roll("balance", second, then=then)
    assert (outcome.dc, kira.agent.vitality) == (25, vitality)
    assert ("You fall from your perch: right." if then else "You hold on.") in outcome.text
    assert terms(kira, "balance") == (5, 1)


def test_the_gm_may_freeze_a_character_instead():
    kira = acrobat()
    with pytest.raises(NotAllowed):
        kira.roll("balance", 1, critical=1, drop_feet=9, freeze=True, **BEAM)
    outcome = kira.roll("balance", 1, critical=1, drop_feet=10, freeze=True, **BEAM)
    assert (outcome.done.gm_dice, outcome.second_check) == (-3, False)
    assert "frozen" in kira.conditions


def test_a_character_who_fails_to_hold_on_falls_and_cannot_be_frozen():
    kira = acrobat()
    kira.roll("balance", 1, critical=1, drop_feet=10, **BEAM)
    with pytest.raises(NotAllowed):
        kira.roll("balance", 1, critical=1, drop_feet=10, freeze=True, then=[4, 3], **BEAM)
    assert kira.roll("balance", 1, critical=1, drop_feet=10, then=[4, 3], **BEAM).damage == 4


def test_balancing_over_full_speed_is_not_held_to_half_speed_a_check():
    assert "half of your move" in acrobat().roll("balance", 15, pace="over").text


@pytest.mark.parametrize(
    ("adjacent", "occupied", "expected"),
    [
        (1, 0, (15, 1)),
        (3, 0, (25, 1)),
        (0, 1, (25, 2)),
        (1, 1, (25, 2)),
        (2, 2, (35, 3)),
        (0, 4, (40, 5)),
        (0, 5, (45, 5)),
    ],
)
def test_tumble_table(adjacent, occupied, expected):
    assert terms(acrobat(), "tumble", adjacent=adjacent, occupied=occupied) == expected


@pytest.mark.parametrize(
    ("natural", "critical", "distance", "conditions", "attacks"),
    [
        (20, 1, 30, [], 0),
        (20, 0, 25, [], 0),
        (10, 0, 20, [], 0),
        (9, 0, 0, ["flat_footed"], 0),
        (1, 0, 0, ["flat_footed", "sprawled"], 0),
        (1, 1, 0, ["flat_footed", "sprawled"], 2),
    ],
)
def test_tumble_at_each_outcome(natural, critical, distance, conditions, attacks):
    kira = acrobat(dexterity=12)
    outcome = kira.roll("tumble", natural, critical=critical, adjacent=2, modifier=-1)
    assert (outcome.distance, kira.conditions, outcome.final_attacks) == (
        distance,
        conditions,
        attacks,
    )
    kira.lose(lambda effect: effect.kind == "condition")
    assert total(defense(kira.agent)) == (11 if distance else 10)
    kira.wait_until(6)
    assert total(defense(kira.agent)) == 11


SWOOP = {"dc": 25, "error_increase": 2, "vehicle": "Swoop"}


def test_the_two_kinds_of_maneuver_relief():
    kira = acrobat()
    kira.roll("maneuver", 20, **SWOOP)
    kira.roll("maneuver", 15, **SWOOP | {"vehicle": ""})
    assert terms(kira, "maneuver", **SWOOP | {"vehicle": ""}) == (25, 3)
    assert terms(kira, "maneuver", **SWOOP) == (25, 2)
    kira.roll("maneuver", 15, **SWOOP)
    assert terms(kira, "maneuver", **SWOOP) == (25, 3)

    kira.roll("maneuver", 20, critical=1, **SWOOP)
    kira.roll("maneuver", 20, **SWOOP)
    assert terms(kira, "maneuver", **SWOOP) == (25, 1)
    kira.roll("maneuver", 15, **SWOOP)
    kira.roll("maneuver", 5, then=[1], **SWOOP | {"vehicle": "Skiff"})
    assert terms(kira, "maneuver", **SWOOP) == (25, 2)
    kira.roll("maneuver", 5, then=[1], **SWOOP)
    assert terms(kira, "maneuver", **SWOOP) == (25, 3)


@pytest.mark.parametrize(
    ("natural", "critical", "damage"), [(4, 0, 0), (3, 0, 15), (3, 1, 30), (3, 4, 45)]
)
@pytest.mark.parametrize(("face", "direction"), [(3, "right"), (4, None), (6, None), (7, "left")])
def test_a_failed_maneuver(natural, critical, damage, face, direction):
    outcome = acrobat().roll("maneuver", natural, critical=critical, then=[face], **SWOOP)
    assert (outcome.vehicle_damage, outcome.direction, outcome.spins) == (
        damage,
        direction,
        not direction,
    )


def test_maneuver_needs_the_vehicle_and_its_focus():
    assert acrobat().roll("maneuver", 20, dc=5, has_vehicle=False).degree == "failure"
    unfocused = acrobat().plan("maneuver", dc=5, vehicle_focus=False, one_handed=True)
    assert (unfocused.bonus, unfocused.error_range) == (1, 3)


@pytest.mark.parametrize(
    ("natural", "critical", "then", "harm", "deviation", "sprawled"),
    [
        (20, 1, [], (0, 0, 0), 0, False),
        (20, 0, [4, 3, 4, 1], (0, 4, 2), 3, False),
        (10, 0, [4, 3, 4, 1], (0, 4, 2), 7, False),
        (9, 0, [6, 3, 4, 1], (6, 0, 25), 7, False),
        (5, 0, [6, 3, 4, 1], (6, 0, 25), 7, False),
        (4, 0, [6, 5, 3, 4, 1], (11, 0, 25), 7, False),
        (3, 0, [6, 5, 3, 4, 1], (11, 0, 25), 14, True),
        (3, 1, [6, 5, 1, 1, 3, 4, 1], (13, 0, 25), 21, True),
    ],
)
def test_skydiving_at_each_outcome(natural, critical, then, harm, deviation, sprawled):
    kira = acrobat()
    outcome = kira.roll(
        "skydiving", natural, critical=critical, then=then, dc=20, feet=2500, deviation_dice="2d6"
    )
    assert (outcome.damage, kira.agent.subdual, kira.agent.stress) == harm
    assert (outcome.deviation, "sprawled" in kira.conditions) == (deviation, sprawled)


def test_buying_off_deviation():
    dive = {
        "dc": 5,
        "deviation_dice": "3d6x10",
        "dice_bought": 2,
        "direction": "left",
        "spot_dc": 18,
    }
    outcome = acrobat().roll("skydiving", 15, then=[1, 4], dive="halo", **dive)
    assert (outcome.dc, outcome.deviation, outcome.direction) == (25, 40, "left")
    assert "Notice or Search at DC 18" in outcome.text


def test_a_dive_without_a_parachute_is_a_fall():
    outcome = acrobat().roll("skydiving", 20, then=[2] * 20, dc=10, feet=900, has_parachute=False)
    assert (outcome.degree, outcome.damage) == ("failure", 40)
