import json

import pytest

from tests.systems.gurps.playing import SWORD, adept, refused_edit, strike, wait

BLASTER = {"name": "Blaster", "level": 12, "damage": "3d(5) burn"}


@pytest.fixture
def kira(table):
    return adept(table, weapons=[SWORD])


def test_the_order_is_speed_then_dx_and_a_round_is_a_second(table, kira):
    quick = table.character("Quick", npc=True, dx=12, ht=12)
    deft = table.character("Deft", npc=True, dx=11, ht=9)
    table.act("encounter.start", characters=[kira.id, deft.id, quick.id])
    fight = table.read(table.owner)["encounter"]
    assert [slot["character"] for slot in fight["order"]] == [quick.id, deft.id, kira.id]
    assert "6.00" not in json.dumps(fight)
    for _ in range(3):
        table.act("encounter.next")
    assert table.read()["clock"] == 1


def test_the_dark_side_helps_only_melee(table, kira, vex):
    assert strike(kira, vex, dark_side=True)["effective"] == 18
    kira.set(weapons=[BLASTER])
    assert strike(kira, vex)["effective"] == 12


def test_defences(table, kira, vex):
    vex.set(weapons=[BLASTER, SWORD | {"parry": 0}, SWORD | {"name": "Staff", "level": 13}])
    strike(kira, vex)
    odds = vex.odds("take_hit", defense="parry")
    assert odds["success"] == pytest.approx(81 / 216)
    assert vex.act("take_hit", defense="parry", dice=[9])["defended"]
    strike(vex, kira)
    assert "melee" in kira.refusal("take_hit", defense="parry")[1]
    strike(kira, vex, roll=4)
    assert "critical" in vex.refusal("take_hit", defense="dodge")[1]
    assert vex.act("take_hit", dice=[1, 1]) == {
        "defended": False,
        "injury": 4,
        "major_wound": False,
    }
    assert strike(kira, vex, roll=15)["success"] is False
    assert vex["hits", "hp", "shock"] == ([], 6, 4)
    wait(table, 2)
    assert vex["shock"] == 0


def test_wounds_offer_their_rolls(table, kira, vex):
    strike(kira, vex)
    vex.act("take_hit", defense="none", dice=[6, 6])
    assert vex["hp", "rolls_due", "move"] == (-9, ["major_wound", "collapse"], 3)
    assert vex.act("wound_roll", dice=[12])["wound_state"] == "stunned"
    assert vex["dodge", "defeated"] == (0, False)
    assert vex.act("wound_roll", against="stun", dice=[10])["wound_state"] == ""
    vex.act("adjust", hp=-1)
    assert vex.act("wound_roll", dice=[10])["against"] == "death"
    assert vex.act("wound_roll", dice=[10])["effective"] == 9
    assert vex["wound_state", "defeated", "rolls_due"] == ("unconscious", True, [])
    assert "unconscious" in vex.refusal("skill", skill="Stealth")[1]
    vex.act("recover")
    vex.act("adjust", hp=-40)
    assert vex["wound_states", "defeated"] == (["dead"], True)


def test_reeling_halves_on_top_of_fatigue(table):
    assert adept(table, hp=3, fp=3)["move", "dodge"] == (2, 2)


def test_players_learn_nothing_of_a_seen_sheet(table, kira):
    def watched(**fields):
        guard = table.character("Guard", npc=True, **fields)
        assert kira.refusal("attack", weapon=kira["weapons"][0]["id"], target=guard.id)[0] == 404
        table.act("encounter.start", characters=[kira.id, guard.id])
        odds = kira.odds("attack", weapon=kira["weapons"][0]["id"], target=guard.id)
        outcome = strike(kira, guard)
        guard.act("take_hit", dice=[16, 9])
        lines = [event["lines"] for event in table.events(by=table.owner)[:2]]
        table.act("encounter.end", put_away=[guard.id])
        return odds, outcome, json.dumps(lines).replace(f": {guard.id},", "")

    assert watched(dr=9, hp_max=30, dx=14) == watched(dr=0, hp_max=12)


def test_an_unseen_attacker_is_not_named_when_a_seen_target_is_hurt(table, kira):
    guard, sniper = (
        table.character(name, npc=True, weapons=[BLASTER]) for name in ("Guard", "Sniper")
    )
    table.act("encounter.start", characters=[kira.id, guard.id, sniper.id], unseen=[sniper.id])
    strike(sniper, guard)
    guard.act("take_hit", defense="none", dice=[3])
    heard = json.dumps(table.events(by=table.owner))
    assert "Guard takes the hit" in heard
    assert "Sniper" not in heard


def test_a_weapon_needs_damage_that_can_be_rolled(kira):
    assert "2d cutt" in refused_edit(kira, weapons=[SWORD | {"damage": "2d cutt"}])
