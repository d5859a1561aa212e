import json

import pytest

from forcesheet.rules.mutants_masterminds.combat import Track, harm

BLASTER = {"name": "Blaster", "bonus": 1, "damage": 5, "lethal": True}


@pytest.fixture
def dace(table):
    return table.character(
        "Dace", attack=4, hero_points=3, weapons=[BLASTER], skills={"astrogate": 5}
    )


@pytest.fixture
def vex(table):
    return table.character("Vex", by=table.teammate, defense=5, toughness=4)


def aim(attacker, target):
    return {"weapon": attacker["weapons"][0]["id"], "target": target.id}


def shoot(attacker, target, die=15):
    return attacker.act("attack", **aim(attacker, target), dice=[die])


@pytest.mark.parametrize(
    ("before", "miss", "lethal", "after", "stunned"),
    [
        (Track(), 4, False, Track(bruises=1), False),
        (Track(), 5, True, Track(bruises=1, injuries=1), True),
        (Track(), 10, False, Track(staggered=True), True),
        (Track(), 14, True, Track(staggered=True, disabled=True), True),
        (Track(), 15, False, Track(unconscious=True), False),
        (Track(), 15, True, Track(unconscious=True, dying=True), False),
        (Track(staggered=True), 1, True, Track(staggered=True, unconscious=True), False),
        (Track(0, 0, True, True), 1, True, Track(0, 0, True, True, True, True), False),
    ],
)
def test_the_damage_track(before, miss, lethal, after, stunned):
    result = harm(before, miss, lethal=lethal, minion=False)
    assert (result.track, result.stunned) == (after, stunned)


def test_natural_rolls_and_odds(dace, vex):
    assert dace.odds("attack", **aim(dace, vex))["success"] == pytest.approx(11 / 20)
    assert not dace.act("attack", **aim(dace, vex), modifier=30, dice=[1])["success"]
    assert shoot(dace, vex, 20)["critical"]
    vex.set(defense=30, bruises=3, injuries=1)
    assert shoot(dace, vex, 20) == {"result": 25, "dc": 40, "success": True, "critical": False}
    assert vex.act("take_hit", dice=[20]) == {"result": 23, "dc": 25, "success": False}
    assert vex.odds("take_hit")["success"] == pytest.approx(3 / 20)


def test_minions_and_the_impervious(table, dace, vex):
    droid = table.character("Droid", npc=True, minion=True, impervious=6)
    table.act("encounter.start", characters=[dace.id, droid.id])
    shoot(dace, droid)
    assert droid["hits"] == []
    dace.act("reroll", dice=[20])
    assert droid.act("take_hit", modifier=4, dice=[20])["dc"] == 25
    assert droid["defeated"]
    vex.set(impervious=6)
    shoot(dace, vex)
    assert vex.act("take_hit") == {"result": None, "dc": 20, "success": True}


def test_a_stun_costs_one_turn(table, dace, vex):
    table.act("encounter.start", characters=[dace.id, vex.id])
    vex.act("initiative", dice=[12])
    dace.act("initiative", dice=[11])
    table.act("encounter.next")
    shoot(dace, vex)
    vex.act("take_hit", dice=[10])
    table.act("encounter.next")
    assert vex["conditions"] == ["stunned"]
    table.act("encounter.next")
    assert vex["conditions"] == []


def test_rerolling_an_attack(dace, vex):
    shoot(dace, vex, 1)
    assert dace.act("reroll", dice=[10]) == {
        "result": 25,
        "dc": 15,
        "success": True,
        "critical": False,
    }
    assert "already" in dace.refusal("reroll")[1]
    shoot(dace, vex)
    assert dace.act("reroll", dice=[20])["critical"]
    assert [vex.act("take_hit", dice=[20])["dc"] for _ in vex["hits"]] == [20, 25]
    shoot(dace, vex)
    vex.act("take_hit", dice=[20])
    assert "taken" in dace.refusal("reroll")[1]


def test_rerolling_a_save_replaces_its_damage_and_is_undone_whole(table, dace, vex):
    shoot(dace, vex)
    vex.act("take_hit", dice=[2])
    saved, hurt = vex.last_event, ["stunned", "staggered", "disabled"]
    assert vex["conditions"] == hurt
    assert vex.odds("reroll")["success"] == pytest.approx(1 / 2)
    assert vex.act("reroll", dice=[3])["result"] == 17
    assert vex["conditions", "injuries", "hero_points"] == ([], 1, 0)
    assert table.undo(saved).status_code == 409
    assert table.undo(vex.last_event).status_code == 200
    assert vex["conditions", "injuries", "hero_points"] == (hurt, 0, 1)


def test_rerolling_a_jump_mends_its_course(dace):
    route = {"origin": "core", "destination": "colonies", "navigation": "none"}
    assert dace.act("astrogate", data_age_days=1, **route, dice=[10, 1])["mishap"]
    again = dace.act("reroll", dice=[1])
    assert (again["dc"], again["result"], again["delay_percent"]) == (17, 16, 10)
    assert dace["trip"]["seconds"] == 24 * 3_600 * 11 // 10


def test_rerolling_initiative_changes_who_begins(table, dace, vex):
    table.act("encounter.start", characters=[dace.id, vex.id])
    vex.act("initiative", dice=[12])
    dace.act("initiative", dice=[2])
    dace.act("reroll", dice=[5])
    fight = table.read()["encounter"]
    assert ([slot["character"] for slot in fight["order"]], fight["turn"]) == ([dace.id, vex.id], 0)
    table.act("encounter.next")
    assert "first turn" in vex.refusal("reroll")[1]


def test_what_cannot_be_rerolled(table, dace):
    dace.act("check", check="will", dice=[18])
    first, last = dace.last_event, dace["last_roll"]
    dace.act("check", by=table.gm, check="reflex", secret=True)
    assert dace["last_roll"] == last
    assert dace.act("reroll", dice=[1])["result"] == 18
    assert table.undo(dace.last_event).status_code == 200
    dace.act("check", check="wisdom", take_10=True)
    assert "10 taken" in dace.refusal("reroll")[1]
    assert table.undo(first).status_code == 200
    dace.act("check", check="will")
    table.act("time.advance", seconds=1)
    assert "clock" in dace.refusal("reroll")[1]
    dace.act("check", check="will")
    dace.set(hero_points=0)
    assert "no hero point" in dace.refusal("reroll")[1]


def test_players_learn_only_the_dc_of_a_seen_sheet(table, dace):
    def watched(**fields):
        guard = table.character("Guard", npc=True, **fields)
        table.act("encounter.start", characters=[dace.id, guard.id])
        odds = dace.odds("attack", **aim(dace, guard))
        shoot(dace, guard)
        guard.act("take_hit", dice=[9])
        lines = [event["lines"] for event in table.events(by=table.teammate)[:2]]
        table.act("encounter.end", put_away=[guard.id])
        return odds, json.dumps(lines).replace(f": {guard.id},", "")

    assert watched(defense=7, toughness=9, impervious=2) == watched(injuries=1)
