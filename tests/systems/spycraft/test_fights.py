import json

import pytest

from forcesheet.campaigns.history.rolls import open_rolls
from forcesheet.campaigns.models import Character
from forcesheet.campaigns.registry import ACTIONS
from tests.exchange.archives import download, export, imported, restore, send_character
from tests.importing import uploading
from tests.systems.spycraft.playing import agent, latest, roll
from tests.tables import Subject, Table

BLADE = {"name": "Blade", "damage": "2d6", "threat_range": 19}
RIFLE = {"name": "Rifle", "damage": "3d6+1", "ranged": True, "bonus": 1, "armor_piercing": 2}


@pytest.fixture
def kira(table):
    """Blade +7 for 2d6+2, and Rifle +9 for 3d6+1."""
    return agent(table, base_attack=5, strength=14, dexterity=16, weapons=[BLADE, RIFLE])


def npc(table, name="Guard", **fields):
    plain = {"defense_base": 15, "vitality_max": 30, "weapons": [BLADE]}
    return table.character(name, npc=True, **plain | fields)


def fight(table, *characters, **more):
    table.act("encounter.start", characters=[one.id for one in characters], **more)


def aim(attacker, target, weapon=0):
    return {"weapon": attacker["weapons"][weapon]["id"], "target": target.id}


def hit(attacker, target, d20, *damage, weapon=0, critical=0, by=None):
    attacker.act("attack", by=by, dice=[d20], **aim(attacker, target, weapon))
    return attacker.act("settle", by=by, dice=damage, critical=critical)


def told(table, by):
    return " ".join(event["summary"] for event in table.events(by=by))


def test_initiative_ties_go_to_the_higher_bonus(table, kira):
    guard, slow = npc(table, initiative_base=5), npc(table, "Slow", dexterity=8)
    fight(table, kira, guard, slow)
    rolled = [
        one.act("initiative", dice=[d20]) for one, d20 in ((slow, 16), (kira, 12), (guard, 10))
    ]
    assert rolled == [{"result": 15}] * 3
    order = table.read()["encounter"]["order"]
    assert [slot["character"] for slot in order] == [guard.id, kira.id, slow.id]
    [line] = open_rolls(campaign=table.id)
    assert (line.character_id, line.detail["verdict"]["figure"]) == (kira.id, "15")


@pytest.mark.parametrize(
    ("weapon", "reduction", "dice", "dealt", "lost"),
    [(0, 3, (4, 5), 11, 8), (1, 3, (1, 2, 3), 7, 6), (1, 1, (1, 2, 3), 7, 7), (0, 9, (1, 1), 4, 0)],
)
def test_damage_less_the_reduction_that_piercing_leaves(
    table, kira, weapon, reduction, dice, dealt, lost
):
    guard = npc(table, damage_reduction=reduction)
    fight(table, kira, guard)
    assert hit(kira, guard, 10, *dice, weapon=weapon)["damage"] == dealt
    assert guard["vitality", "hits"] == (30 - lost, [])


def test_an_attack_has_no_cap_and_the_weapons_own_ranges(table, kira):
    guard = table.character("Guard")
    guard.set(defense_base=18)
    kira.set(base_attack=60)
    assert kira.act("attack", dice=[2], **aim(kira, guard))["result"] == 64
    kira.act("settle")
    kira.set(base_attack=5, weapons=[BLADE | {"error_range": 2}])
    odds = kira.odds("attack", **aim(kira, guard))
    assert (odds["success"], odds["chances"]) == (0.5, {"Threat": 0.1, "Error": 0.1})


def test_an_action_die_turns_a_miss_and_one_undo_reverses_an_attack(table, kira):
    guard = npc(table)
    fight(table, kira, guard)
    assert kira.act("attack", dice=[5], **aim(kira, guard))["degree"] == "failure"
    assert kira.act("boost", dice=[3])["degree"] == "success"
    kira.act("settle", dice=[1, 1])
    assert guard["vitality"] == 26
    kira.set(base_attack=30, action_dice=0)
    assert not kira.act("attack", auto_settle=True, **aim(kira, guard))["open"]
    assert guard["vitality"] < 26
    assert table.undo(kira.last_event).status_code == 200
    assert guard["vitality", "wounds"] == (26, 10)


def test_a_critical_waits_on_a_player_and_goes_to_wounds(table, kira):
    guard = npc(table, base_attack=5)
    kira.set(damage_reduction=2)
    hit(guard, kira, 19, 6, 6, critical=1)
    [waiting] = kira["hits"]
    assert (waiting["attacker"], waiting["summary"]) == (None, "12 damage, critical")
    assert kira.act("take_hit", hit=waiting["id"])["damage"] == 10
    assert kira["vitality", "wounds", "defeated"] == (60, 0, True)
    assert "taken or dismissed" in kira.refusal("take_hit", hit=waiting["id"])[1]
    assert "Guard" not in told(table, table.owner)


def test_a_standard_characters_damage_adds_up_until_the_scene_ends(table, kira):
    guard = npc(table, standard_npc=True, damage_save=4, damage_reduction=2, force_ranks=2)
    fight(table, kira, guard)
    hit(kira, guard, 10, 3, 4)
    assert guard.odds("take_hit")["success"] == 0.6
    saved = guard.act("take_hit", dice=[9])
    assert (saved["dc"], saved["success"], guard["damage_total"]) == (13, True, 7)
    table.act("scene.end")
    assert guard["damage_total"] == 0
    roll(guard, "speed", 18)
    hit(kira, guard, 15, 3, 4)
    hit(kira, guard, 15, 1, 3)
    assert guard.act("take_hit", dice=[11])["success"]
    failed = guard.act("take_hit", dice=[12])
    assert (failed["result"], failed["dc"], failed["success"]) == (14, 15, False)
    assert guard["vitality", "defeated"] == (30, True)
    assert "Guard is down" in told(table, table.owner)
    assert guard.refusal("attack", **aim(guard, kira))[1] == "Guard is defeated."


def test_a_hit_that_calls_for_no_save_does_not_wait(table, kira):
    guard = npc(table, standard_npc=True, damage_reduction=4)
    fight(table, kira, guard)
    hit(kira, guard, 10, 1, 1)
    assert guard["hits", "damage_total", "defeated"] == ([], 0, False)
    hit(kira, guard, 10, 1, 2)
    assert guard.act("take_hit", dice=[10])["dc"] == 10


def test_a_target_stays_unseen_when_its_attacker_is_shown_mid_attack(table, kira):
    guard, spy = npc(table), npc(table, "Spy")
    fight(table, kira, guard, spy, unseen=[guard.id, spy.id])
    guard.act("attack", dice=[14], **aim(guard, spy))
    guard.act("encounter.part", unseen=False)
    guard.act("boost", dice=[2])
    guard.act("settle", dice=[1, 1])
    heard = json.dumps(table.events(by=table.owner))
    assert "Blade on someone unseen" in heard
    assert "Spy" not in heard.replace("Spycraft", "")


def test_a_critical_defeats_a_standard_character_at_once(table, kira):
    guard = npc(table, standard_npc=True, damage_save=50)
    hit(kira, guard, 19, 1, 1, critical=1, by=table.gm)
    assert guard["defeated", "hits"] == (True, [])
    assert "Guard" not in told(table, table.owner) + json.dumps(kira.read(table.owner))


def test_speed_and_lost_balance_count_against_attacks(table, kira):
    guard = npc(table)
    roll(kira, "speed", 10)
    assert guard.act("attack", dice=[14], **aim(guard, kira))["dc"] == 10 + 3 + 2
    guard.act("settle")
    roll(kira, "balance", 5, surface="hard")
    attack = guard.act("attack", dice=[10], **aim(guard, kira))
    assert (attack["result"], attack["dc"]) == (12, 12)


def test_a_player_learns_nothing_of_a_hidden_sheet_but_the_number_to_beat(table, kira):
    def seen(**fields):
        guard = npc(table, **fields)
        fight(table, kira, guard)
        odds = [
            kira.odds("attack", **aim(kira, guard)),
            kira.odds("check", check="mind_trick", target="guard"),
        ]
        outcome = hit(kira, guard, 15, 3, 3) | {"dc": None}
        lines = latest(table, table.owner).partition("a hit.")[2]
        tried = kira.act("check", check="mind_trick", target="guard", dice=[10, 5])
        changes = table.owner.ok("GET", f"/events/{kira.last_event}")["changes"]
        bonuses = [
            {name: value for name, value in one["after"].items() if "bonus" in name}
            for one in changes
            if isinstance(one["after"], dict)
        ]
        assert bonuses
        kira.act("settle", by=table.gm)
        table.act("encounter.end", put_away=[guard.id])
        table.act("scene.end")
        return odds, outcome, lines, tried, bonuses

    plain = seen(standard_npc=True)
    assert plain == seen(defense_base=12, damage_reduction=20, will_base=9)
    assert plain[0][0]["success"] is None
    assert "90% against 10, 65% against 15" in plain[0][0]["notes"][0]


def test_bad_aim_is_refused(table, kira):
    guard = npc(table)
    assert kira.refusal("attack", **aim(kira, guard))[0] == 404
    assert "someone else" in kira.refusal("attack", **aim(kira, kira))[1]
    assert "no such weapon" in kira.refusal("attack", by=table.gm, **aim(guard, guard))[1]
    assert "Write damage like" in kira.refusal("weapons.add", name="Club", damage="lots")[1]


def test_a_target_that_leaves_mid_attack_takes_nothing(table, kira):
    guard = npc(table)
    fight(table, kira, guard)
    kira.act("attack", dice=[15], **aim(kira, guard))
    table.act("encounter.end", put_away=[guard.id])
    kira.act("settle", dice=[3, 3])
    assert "nothing lands" in latest(table, table.owner)
    assert guard["vitality"] == 30


@pytest.mark.parametrize(("fields", "dc"), [({}, 12), ({"force_ranks": 8}, 14)])
def test_stun_meets_the_better_resistance_and_wears_off(table, kira, fields, dc):
    guard = npc(table, will_base=6, wisdom=12, **fields)
    fight(table, kira, guard)
    stunned = roll(kira, "stun", 10, 5, target=" guard", opposing_bonus=-5)
    assert (stunned["dc"], guard["conditions"]) == (dc, ["stunned"])
    table.act("time.advance", seconds=6)
    assert guard["conditions"] == []


@pytest.mark.parametrize("guards_die", [1, 20])
def test_a_round_of_stun_costs_one_turn_wherever_the_target_stands(table, kira, guards_die):
    guard = npc(table)
    fight(table, kira, guard)
    kira.act("initiative", dice=[10])
    guard.act("initiative", dice=[guards_die])
    if guards_die == 20:
        table.act("encounter.next")
    assert roll(kira, "stun", 10, 15, target="Guard")["rounds"] == 1
    table.act("encounter.next")
    assert guard["conditions"] == ["stunned"]
    for _ in range(2):
        table.act("encounter.next")
    assert guard["conditions"] == []


@pytest.mark.parametrize(
    ("typed", "dc"),
    [({"opposing_ranks": 9}, 14), ({"opposing_ranks": 2}, 11), ({"opposing_bonus": 1}, 6)],
)
def test_typed_figures_count_beside_the_sheets(table, kira, typed, dc):
    guard = npc(table, will_base=6)
    fight(table, kira, guard)
    assert roll(kira, "stun", 5, 5, target="Guard", by=table.gm, **typed)["dc"] == dc


def test_a_brief_stun_does_not_end_a_longer_one(table, kira):
    guard = npc(table)
    fight(table, kira, guard)
    roll(kira, "stun", 15, 5, then=[3], target=guard.id)
    roll(kira, "stun", 5, 10, opponent=guard.id)
    table.act("time.advance", seconds=12)
    assert guard["conditions"] == ["stunned"]


def test_mind_trick_sways_only_a_standard_character(table, kira):
    guard, boss = npc(table, standard_npc=True, will_base=2), npc(table, "Boss")
    fight(table, kira, guard, boss)
    assert roll(kira, "mind_trick", 18, 4, target="Guard")["disposition"] == "friendly"
    assert [(one["label"], one["secret"]) for one in guard["effects"]] == [
        ("Friendly toward Kira", True)
    ]
    refusal = kira.refusal("check", by=table.gm, check="mind_trick", target="Boss")
    assert "special character" in refusal[1]


def test_a_disarm_and_a_hurled_object_reach_their_target(table, kira):
    guard = npc(table, base_attack=4, strength=12, damage_reduction=1)
    fight(table, kira, guard)
    assert roll(kira, "telekinesis_disarm", 10, 9, target="Guard")["dc"] == 14
    assert guard["conditions"] == ["disarmed"]
    roll(kira, "telekinesis", 10)
    thrown = roll(kira, "telekinesis_hurl", 5, then=[4], target="Guard", damage_dice="1d6")
    assert (thrown["dc"], thrown["damage"], guard["vitality"]) == (15, 9, 22)


def test_the_name_of_someone_unseen_is_only_a_name(table, kira):
    guard = npc(table, will_base=9)
    fight(table, kira, guard, unseen=[guard.id])
    assert roll(kira, "stun", 10, 15, target="Guard")["dc"] == 15
    assert guard["conditions"] == []


@pytest.mark.parametrize(("d20", "result"), [(1, 4), (18, 15), (20, 23)])
def test_a_skill_with_no_dc_gives_its_result(table, kira, d20, result):
    rolled = kira.act("check", check="skill", skill="sneak", dice=[d20])
    assert (rolled["result"], rolled["dc"], rolled["degree"]) == (result, None, None)
    assert latest(table) == f"Kira tries Sneak: {result}."
    assert kira.act("boost", dice=[2])["result"] == result + 2
    assert kira.act("settle")["degree"] is None


def test_a_fight_goes_on_from_an_archive(table, kira):
    guard = npc(table, standard_npc=True)
    fight(table, kira, guard)
    hit(kira, guard, 10, 1, 1)
    kira.act("attack", dice=[10], **aim(kira, guard, 1))
    cast = restore(export(table)).cast
    cast["Kira"].act("settle", dice=[1, 2, 3])
    assert [cast["Guard"].act("take_hit", dice=[20])["dc"] for _ in range(2)] == [12, 15]
    assert len(guard["hits"]) == 1
    assert "Guard" not in restore(export(table, table.owner), "player").cast


@pytest.mark.parametrize("action", ["attack", "check"])
def test_an_open_dialog_does_not_turn_on_another_when_its_target_goes(table, kira, action):
    guard, other = npc(table), npc(table, "Other")
    fight(table, kira, guard, other)
    guard.act("encounter.leave")
    asked = aim(kira, guard) if action == "attack" else {"check": "stun", "opponent": guard.id}
    viewer = table.member(table.owner)
    offer = ACTIONS[f"spycraft.{action}"].offer(viewer, Character.objects.get(pk=kira.id), asked)
    choices = offer.choices["target" if action == "attack" else "opponent"]
    assert (choices[other.id], choices[guard.id]) == ("Other", "No longer there")


def test_an_update_from_the_partys_spreadsheet_keeps_each_weapons_figures(table, kira):
    before, file = kira["weapons"], download(table.gm, f"{table.path}/party.csv")
    uploading.imported(table, file.replace(b"Blade;", b"Club; Blade;"), character=kira.id)
    assert kira["weapons"][:2] == before
    assert kira["weapons"][2]["name"] == "Club"


def test_a_plain_weapons_header_in_a_mixed_campaign(db):
    mixed = Table("force_and_destiny", "spycraft")
    for file in (b"Name,Weapons\nVex,Axe", b"Name,Brawn,Level,Weapons\nVex,3,2,Axe"):
        [vex] = imported(mixed, file)["characters"]
        assert [one["name"] for one in vex["force_and_destiny"]["weapons"]] == ["Axe"]
    refused = send_character(mixed, b"Name,Level,Weapons\nVex,2,Axe")
    assert "Spycraft: Weapons" in refused.json()["error"]


def test_weapons_travel_in_a_character_file_and_by_name_in_a_spreadsheet(table, kira):
    def armed(one):
        return one["base_attack"], [weapon | {"id": 0} for weapon in one["weapons"]]

    there = Table("spycraft")
    for path, same in ((f"{kira.path}/export", True), (f"{table.path}/party.csv", False)):
        imported(there, download(table.gm, path))
        pk = there.read()["characters"][-1]["id"]
        copy = Subject(f"/characters/{pk}", there.gm, there.gm, "spycraft")
        assert (copy["base_attack"], [one["name"] for one in copy["weapons"]]) == (
            5,
            ["Blade", "Rifle"],
        )
        assert (armed(copy) == armed(kira)) is same
