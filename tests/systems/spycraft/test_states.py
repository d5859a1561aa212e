"""What a character can do in each state, and the states that an undo may leave."""

import pytest

from tests.systems.spycraft.playing import agent, latest, roll
from tests.tables import Table

LIGHTNING = {"name": "Lightning", "dc": 15, "cost": 6, "period": "round", "results": "15: Sparks"}


def undo(table, event):
    reply = table.gm.send("POST", table.route("event.undo"), {"event": event})
    return reply.status_code


def test_short_rests_add_up_to_a_wound(table):
    kira = agent(table, wounds=7)
    wounds = []
    for hours in (8, 8, 8, 30, 18):
        kira.act("rest", hours=hours)
        wounds.append(kira["wounds"])
    assert wounds == [7, 7, 8, 9, 10]


def test_rest_is_not_saved_up_for_a_later_wound(table):
    kira = agent(table, wounds=9)
    kira.act("rest", hours=23)
    kira.act("recover", heal="wounds")
    kira.act("rest", hours=23)
    kira.act("damage", amount=61)
    kira.act("rest", hours=23)
    assert kira["wounds"] == 9


def test_the_dead_neither_heal_nor_roll(table):
    kira, vex = agent(table, wounds=-10, vitality=5), agent(table, "Vex", vitality=0)
    for action, params in (
        ("rest", {"hours": 48}),
        ("recover", {"heal": "wounds"}),
        ("save", {}),
        ("check", {"check": "endurance"}),
    ):
        status, why = kira.refusal(action, **params)
        assert (status, "Kira is dead" in why) == (409, True)
    table.act("rest_several", characters=[kira.id, vex.id], hours=48)
    assert (kira["wounds", "vitality"], vex["vitality"]) == ((-10, 5), 60)


@pytest.mark.parametrize(("wounds", "state"), [(0, "unconscious"), (-3, "dying")])
def test_the_unconscious_rest_and_save_but_try_only_endurance(table, wounds, state):
    kira = agent(table, wounds=wounds, force_ranks=13)
    assert kira.refusal("check", check="tumble") == (409, f"Kira is {state}.")
    assert kira.act("save", dice=[15])["success"]
    roll(kira, "endurance", 10, modifier=30)
    assert roll(kira, "tumble", 15)["degree"] == "success"
    assert kira.act("rest", hours=24)["wounds"] == wounds + 1


def test_powers_end_with_death(table):
    kira = agent(table, standard_npc=True)
    roll(kira, "speed", 10)
    kira.act("damage", amount=80)
    assert kira["active"] == []


def test_an_error_waits_for_the_gm_unless_an_action_die_mends_it(table, kira):
    kira.act("check", check="speed", dice=[1])
    assert kira.refusal("settle")[0] == kira.refusal("character.archive", archived=True)[0] == 403
    assert "Keep it" not in table.owner.browser.get(kira.path).content.decode()
    kira.act("boost", dice=[4])
    assert kira.act("settle")["degree"] == "success"


def test_a_jumps_odds_and_verdict_follow_the_distance_needed(table):
    kira = agent(table, skills={"acrobatics": 10})
    jump = {"check": "jump", "across_feet": 20}
    # 5 ft. and 1 for each point over DC 10: 20 ft. takes a result of 25, so a 15 on the die.
    odds = kira.odds("check", **jump)
    assert (odds["success"], odds["chances"]["Meets the DC"]) == (0.3, 1)
    kira.act("check", dice=[11], **jump)
    assert "21 against DC 10, but 4 ft. short" in latest(table)
    assert kira.odds("boost")["success"] == 0.5
    assert (kira.act("settle")["cleared"], "success" in latest(table)) == (False, False)
    assert roll(kira, "jump", 15, across_feet=20)["cleared"] is True


def test_no_action_die_carries_a_jump_past_its_maximum(table):
    kira = agent(table, skills={"acrobatics": 10})
    kira.act("check", check="jump", across_feet=37, dice=[19])
    assert kira.odds("boost")["success"] == 0


def test_a_power_and_an_open_roll_follow_their_checks_new_name(table, kira):
    made = table.act("checks.add", **LIGHTNING)
    roll(kira, "lightning", 10)
    kira.act("check", check="lightning", dice=[10])
    table.act("checks.edit", id=made["id"], name="Storm")
    assert kira["active"] == ["storm"]
    assert kira.act("settle")["effect"] == "Sparks"
    table.act("time.advance", seconds=6)
    assert kira["active", "vitality"] == (["storm"], 42)
    table.act("checks.remove", id=made["id"])
    assert kira["active"] == []


@pytest.mark.parametrize(("changes", "active"), [({}, ["storm"]), ({"dc": 20}, [])])
def test_a_list_that_changes_only_a_checks_name_keeps_its_power(table, kira, changes, active):
    table.set(checks=[LIGHTNING])
    roll(kira, "lightning", 10)
    table.set(checks=[LIGHTNING | {"name": "Storm"} | changes])
    assert kira["active"] == active


def test_help_ends_when_the_helper_is_archived(table, kira):
    vex = agent(table, "Vex")
    roll(vex, "telekinesis_help", 10, leader=kira.id)
    vex.act("character.archive", archived=True)
    assert roll(kira, "telekinesis", 10)["result"] == 20


def test_time_passes_while_the_system_is_off(db):
    table = Table("spycraft", "gurps")
    kira = agent(table, vitality=9)
    roll(kira, "endurance", 10)
    table.gm.ok("PATCH", table.path, {"systems": ["gurps"]})
    table.act("time.advance", hours=1)
    table.gm.ok("PATCH", table.path, {"systems": ["spycraft", "gurps"]})
    assert kira["vitality", "active"] == (1, [])


def test_a_character_of_another_system_is_offered_nothing_of_this_one(db):
    table = Table("spycraft", "gurps")
    kira, dai = agent(table), agent(table, "Dai Blackthorn", action_dice=1)
    table.gm.ok("PATCH", dai.path, {"systems": ["gurps"]})
    table.act("session.start")
    assert dai["action_dice"] == 1
    for path in (
        f"{kira.path}/actions/spycraft.check?check=telekinesis_help",
        f"{table.path}/actions/spycraft.rest_several",
        f"{table.path}/actions/spycraft.check_call",
    ):
        dialog = table.gm.browser.get(path, headers={"HX-Request": "true"})
        assert (dialog.status_code, "Blackthorn" in dialog.content.decode()) == (200, False), path


@pytest.mark.parametrize("then", ["scene", "a minute", "again", "death", "archived"])
def test_a_dropped_power_returns_only_where_it_could_have_run_on(table, kira, then):
    roll(kira, "speed", 10)
    kira.act("drop", check="speed")
    dropped = kira.last_event
    {
        "scene": lambda: table.act("scene.end"),
        "a minute": lambda: table.act("time.advance", seconds=60),
        "again": lambda: roll(kira, "speed", 12),
        "death": lambda: kira.act("damage", amount=99),
        "archived": lambda: kira.act("character.archive", archived=True),
    }[then]()
    assert undo(table, dropped) == 409


def test_a_drop_can_be_undone_within_the_minute_paid_for(table, kira):
    roll(kira, "speed", 10)
    kira.act("drop", check="speed")
    dropped = kira.last_event
    table.act("time.advance", seconds=59)
    assert (undo(table, dropped), kira["active"]) == (200, ["speed"])


def test_a_roll_is_not_reopened_in_a_later_scene(table, kira):
    roll(kira, "skill", 10, skill="notice", dc=5)
    settled = kira.last_event
    table.act("scene.end")
    assert undo(table, settled) == 409


def test_a_boon_cannot_be_undone_from_under_a_roll_that_used_it(table, kira):
    roll(kira, "stun", 20, 15, target="Guard", then=[1])
    settled = kira.last_event
    roll(kira, "stun", 10, 20, target="Rancor", opposing_bonus=5)
    assert undo(table, settled) == 409


def test_the_light_and_dark_filter_finds_a_changed_rating(table, kira):
    kira.set(dark_side_rating=2)
    kira.set(strength=12)
    [found] = table.events("?kind=morality")
    assert "Dark Side rating" in found["summary"]
