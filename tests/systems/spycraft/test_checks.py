import pytest

from forcesheet.rules.spycraft.checks.catalogue import CHECKS
from tests.systems.spycraft.playing import agent, latest, roll

NEEDED = {"target": "Guard", "dc": 15, "feet": 40, "skill": "notice"}


@pytest.mark.parametrize("key", CHECKS)
def test_every_check_has_a_dialog_and_can_be_rolled_by_the_server(table, kira, key):
    params = {name: value for name, value in NEEDED.items() if name in CHECKS[key].parameters}
    if key == "telekinesis_help":
        params["leader"] = agent(table, "Vex").id
    if key == "telekinesis_hurl":
        roll(kira, "telekinesis", 10)
    dialog = table.owner.browser.get(
        f"{kira.path}/actions/spycraft.check",
        {"check": key, **params},
        headers={"HX-Request": "true"},
    )
    assert "to succeed" in dialog.content.decode()
    kira.act("check", check=key, **params)
    outcome = kira.act("settle", by=table.gm)
    assert outcome.keys() >= {"result", "degree", *CHECKS[key].figures}
    assert kira["open_roll"] is None


@pytest.mark.parametrize(
    ("params", "status", "says"),
    [
        ({"check": "flight"}, 422, "no check called “flight”"),
        ({"check": "speed", "dice": [21]}, 422, "cannot show"),
        ({"check": "speed", "dice": [5, 5]}, 422, "Too many dice"),
        ({"check": "stun", "target": "Rancor", "dice": [5]}, 422, "Too few dice"),
        ({"check": "stun", "target": "  "}, 422, "needs a target"),
        ({"check": "skill", "dc": 5}, 422, "Choose the skill"),
        ({"check": "jump", "jump": "sideways"}, 422, "must be one of"),
        ({"check": "maneuver", "preset": "Loop"}, 422, "no preset"),
        ({"check": "telekinesis_help"}, 422, "leader"),
        ({"check": "telekinesis", "weight": 801}, 409, "Power Lift"),
    ],
)
def test_bad_attempts_cost_nothing(kira, params, status, says):
    refusal = kira.refusal("check", **params)
    assert (refusal[0], says in refusal[1]) == (status, True), refusal


def test_names_are_read_in_any_case_or_spacing(kira):
    assert roll(kira, "Force Jump", 10, jump="Standing high")["distance"] == 7
    assert roll(kira, "break a fall", 10, feet=30)["damage"] == 3


def test_one_roll_at_a_time(kira):
    assert kira.refusal("settle")[0] == kira.refusal("boost")[0] == 409
    kira.act("check", check="speed", dice=[10])
    assert kira.refusal("check", check="endurance")[0] == 409
    assert kira.refusal("settle", critical=1)[0] == 409


def test_action_dice_run_out_and_cannot_follow_taking_10(table):
    kira = agent(table, action_dice=1, skills={"acrobatics": 4})
    kira.act("check", check="jump", take=10)
    assert kira.refusal("boost")[0] == 409
    kira.act("settle")
    kira.act("check", check="speed", dice=[20])
    assert kira.refusal("boost", dice=[6])[0] == 422
    kira.act("boost", dice=[5])
    assert kira.refusal("boost")[0] == kira.refusal("settle", critical=1)[0] == 409


def test_only_the_gm_buys_a_critical_failure_and_an_empty_pool_allows_it(table, kira):
    table.act("gm_dice", change=1)
    kira.act("check", check="speed", dice=[1])
    assert kira.refusal("settle", critical=1)[0] == 403
    assert kira.act("settle", by=table.gm, critical=3)["degree"] == "critical_failure"
    assert (table["gm_action_dice"], kira["action_dice"]) == (0, 4)
    assert "gm_action_dice" not in table.read(table.owner)["spycraft"]


@pytest.mark.parametrize(
    ("action_dice", "params", "stays_open"),
    [
        (0, {"check": "speed", "dice": [10]}, False),
        (0, {"check": "speed", "dice": [20]}, False),
        (0, {"check": "speed", "dice": [3]}, False),
        (0, {"check": "speed", "dice": [1]}, True),
        (0, {"check": "sense", "dice": [10]}, True),
        (0, {"check": "falling", "feet": 20, "dice": [10]}, True),
        (1, {"check": "speed", "dice": [10]}, True),
        (1, {"check": "telekinesis", "dice": [10]}, False),
        (1, {"check": "telekinesis", "dice": [20]}, True),
        (1, {"check": "telekinesis", "dice": [3], "modifier": -10}, True),
    ],
)
def test_auto_settle_waits_only_for_a_choice(table, action_dice, params, stays_open):
    kira = agent(table, action_dice=action_dice)
    assert kira.act("check", auto_settle=True, **params)["open"] == stays_open
    assert bool(kira["open_roll"]) == stays_open


def test_the_arithmetic_adds_up_to_the_result(table):
    kira = agent(table, force_ranks=3, dexterity=18)
    kira.act("check", check="speed", dice=[19])
    [line] = table.events()[0]["lines"]
    parts = [
        ("d20", 19),
        ("Force Manipulation ranks", 3),
        ("Dexterity", 4),
        ("Held to the cap", -6),
    ]
    assert [(part["label"], part["amount"]) for part in line["working"]] == parts


def test_odds_before_the_roll_and_before_an_action_die(kira):
    odds = kira.odds("check", check="speed")
    assert (odds["success"], odds["chances"]) == (0.8, {"Threat": 0.05, "Error": 0.05})
    assert odds["facts"]["Vitality lasts"] == "15 minutes"
    kira.act("check", check="speed", dice=[2])
    assert kira.odds("boost")["success"] == pytest.approx(4 / 6)


def test_a_helper_pays_and_the_leader_gains(table, kira):
    vex = agent(table, "Vex", by=table.teammate)
    assert vex.refusal("check", check="telekinesis_help", leader=vex.id)[0] == 422
    roll(vex, "telekinesis_help", 5, leader=kira.id)
    assert (vex["vitality"], roll(kira, "telekinesis", 10)["result"]) == (58, 21)
    assert roll(kira, "telekinesis", 10)["result"] == 20


def test_a_target_keeps_its_disposition_bonus_and_bans_through_a_new_name(table, kira):
    kira.act("disposition", by=table.gm, target="Officer", disposition="helpful")
    [target] = table["targets"]
    table.act("targets.edit", id=target["id"], opposing_bonus=7, secret=False)
    outcome = roll(kira, "mind_trick", 15, 3, target="officer")
    assert (outcome["dc"], outcome["disposition"], outcome["fondness_bonus"]) == (10, "helpful", 1)
    assert (
        roll(kira, "mind_trick", 1, 9, critical=1, target="Officer")["disposition"] == "supportive"
    )
    table.act("targets.edit", id=target["id"], name="Captain Dray")
    refusal = kira.refusal("check", by=table.gm, check="mind_trick", target="captain dray")
    assert "No Mind Trick on Captain Dray ever again" in refusal[1]
    assert table.refusal("targets.add", name="CaptainDray")[0] == 422


def test_a_preset_fills_in_a_dive(table, kira):
    dive = {"kind": "skydiving", "dc": 20, "error_increase": 1, "time": "9 rounds"}
    assert table.refusal("presets.add", name="HALO", deviation_dice="many", **dive)[0] == 422
    table.act("presets.add", name="HALO", deviation_dice="2d6", **dive)
    kira.set(skills={"acrobatics": 10})
    outcome = roll(kira, "skydiving", 15, preset="halo", then=[1, 2, 3, 5])
    assert [outcome[name] for name in ("dc", "error_range", "deviation")] == [20, 4, 5]
    assert "9 rounds" in str(table.events()[1])


def test_house_jumps_can_be_edited(table, kira):
    kira.set(skills={"acrobatics": 10})
    table.set(standing_jump_minimum=4, standing_jump_interval=0.1, standing_jump_maximum=9)
    assert roll(kira, "jump", 3, jump="standing")["distance"] == 34


LIGHTNING = {
    "name": "Force Lightning",
    "focus": "lightning",
    "dc": 15,
    "cost": 6,
    "period": "round",
}


def test_a_check_of_the_gms_making(table, kira):
    table.act("checks.add", dark_side_minimum=2, results="15: Sparks\n25: A bolt", **LIGHTNING)
    assert "Dark Side rating of 2" in kira.refusal("check", check="force_lightning")[1]
    assert (
        table.owner.send("PATCH", kira.path, {"spycraft": {"dark_side_rating": 2}}).status_code
        == 403
    )
    kira.set(dark_side_rating=2)
    assert roll(kira, "force_lightning", 15)["effect"] == "A bolt"
    table.act("time.advance", seconds=6)
    assert kira["vitality", "active"] == (48, ["force_lightning"])
    kira.act("drop", check="Force Lightning")
    assert "it was dropped" in latest(table)


@pytest.mark.parametrize(
    "change", [{"name": "Mind trick"}, {"name": "!!"}, {"opposed": True}, {"results": "Sparks"}]
)
def test_a_senseless_definition_is_refused(table, change):
    assert table.refusal("checks.add", **LIGHTNING | change)[0] == 422


def test_a_roll_outlives_the_removal_of_its_check(table, kira):
    made = table.act("checks.add", **LIGHTNING)
    kira.act("check", check="force_lightning", dice=[10])
    table.act("checks.remove", id=made["id"])
    table.act("scene.end")
    assert "Force Lightning: 20 against DC 15, a success" in latest(table)


def test_a_disruption_threat_waits_for_its_third_sensor(table):
    kira = agent(table, action_dice=0)
    chosen = {"check": "disruption", "sensor_types": ["Heat sensor", "x-ray"]}
    assert kira.act("check", dice=[20], auto_settle=True, **chosen)["open"]
    assert kira.refusal("settle", extra_sensor="heat")[0] == 422
    kira.act("settle", extra_sensor="noise")
    assert "for heat sensor, x-ray sensor, noise sensor;" in latest(table)
    kira.act("check", dice=[10], **chosen)
    assert kira.refusal("settle", extra_sensor="noise")[0] == 409


@pytest.mark.parametrize(
    ("condition", "check", "warned"),
    [
        ("blinded", "tumble", True),
        ("blinded", "endurance", False),
        ("deafened", "balance", True),
        ("deafened", "tumble", False),
    ],
)
def test_a_lost_sense_is_a_warning_on_the_checks_that_need_it(kira, condition, check, warned):
    kira.act("condition", condition=condition, present=True)
    assert (condition in " ".join(kira.odds("check", check=check)["warnings"])) == warned
