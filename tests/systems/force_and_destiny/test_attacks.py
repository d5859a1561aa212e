import re

import pytest

from forcesheet.campaigns.history.rolls import open_rolls
from tests.systems.force_and_destiny.playing import latest, words_on

RIFLE = {"name": "Rifle", "skill": "ranged_heavy", "damage": 9, "critical": 3, "range": "long"}
HIT = {"success": 1}


def fighter(table, name="Kira", qualities="", **fields):
    """Rolls 4 proficiency dice."""
    plain = {"agility": 4, "soak": 3, "skills": {"ranged_heavy": 4}}
    return table.character(name, weapons=[RIFLE | {"qualities": qualities}], **plain | fields)


def rival(table, name="Guard", **fields):
    plain = {"adversary": "rival", "soak": 4, "wound_threshold_base": 40}
    return fighter(table, name, npc=True, **plain | fields)


def aimed(attacker, target, **more):
    return {"weapon": attacker["weapons"][0]["id"], "target": target.id, **more}


def attack(attacker, target, **more):
    return attacker.act("attack", by=attacker.gm, **aimed(attacker, target, **more))


def pool(character, skill="cool", **more):
    return character.act("check", skill=skill, symbols={}, **more)["pool"]


def test_an_adversary_has_no_morality_or_force_unless_given(table):
    assert rival(table)["morality", "force_rating"] == (None, 0)
    dark = rival(table, adversary="nemesis", force_rating=2, fallen=True)
    assert dark["alignment", "force_rating", "strain_threshold"] == ("dark", 2, 12)


def test_qualities_and_the_target_build_the_pool(table):
    kira = fighter(table, qualities="Accurate 1, Inaccurate 1, Cumbersome 4, Auto-fire, Blast 3")
    guard = rival(table, ranged_defense=6, talents=[{"name": "adversary", "ranks": 2}])
    dice = attack(kira, guard, range="medium", aim=2, auto_fire=True, symbols={})["pool"]
    assert [dice[n] for n in ("boost", "setback", "challenge", "difficulty")] == [3, 5, 2, 3]
    assert "For the table to apply: Blast 3" in words_on(table.gm, f"{table.path}/history")


def test_stun_is_strain_and_only_at_short_range(table):
    kira, boss = fighter(table, qualities="Stun setting"), rival(table, adversary="nemesis")
    assert kira.refusal("attack", by=table.gm, **aimed(kira, boss, stun=True, range="medium"))
    attack(kira, boss, stun=True, symbols=HIT)
    assert boss["wounds", "strain"] == (0, 6)


def test_a_hit_is_taken_once_and_then_buys_a_critical(table):
    kira, guard = fighter(table, soak=0, wounds=3), rival(table)
    attack(guard, kira, symbols={"success": 1, "triumph": 1})
    assert "landed" in guard.refusal("spend_symbols", on="critical", triumphs=1)[1]
    assert "does not have Reflect" in kira.refusal("take_hit", deflect=True)[1]
    hit = kira["hits"][0]["id"]
    assert kira.act("take_hit", hit=hit)["wounds"] == 14
    assert "already" in kira.refusal("take_hit", hit=hit)[1]
    assert guard.act("spend_symbols", on="critical", triumphs=1, dice=[12])["roll"] == 12
    assert kira["criticals_due"] == 1
    assert kira.act("critical", dice=[12])["roll"] == 22
    assert kira["criticals_due"] == 0


def test_an_older_hit_buys_a_newer_attack_no_critical(table):
    kira, guard = fighter(table), rival(table)
    for _ in range(2):
        attack(guard, kira, symbols={"success": 1, "advantage": 3})
    kira.act("take_hit")
    assert guard.refusal("spend_symbols", on="critical")
    kira.act("take_hit")
    assert guard.act("spend_symbols", on="critical", dice=[1])["injury"] == "Minor Nick"


def test_linked_hits_are_soaked_one_by_one(table):
    kira, guard = fighter(table, qualities="Linked 1"), rival(table)
    attack(kira, guard, symbols={"success": 1, "advantage": 4})
    kira.act("spend_symbols", by=table.gm, on="extra_hit")
    assert guard["wounds"] == 12
    assert "Linked 1" in kira.refusal("spend_symbols", by=table.gm, on="extra_hit")[1]


def test_only_auto_fire_hits_a_second_target(table):
    kira = fighter(table, qualities="Auto-fire, Linked 1")
    guard, other = rival(table), rival(table, "Other", soak=2)
    attack(kira, guard, symbols={"success": 1, "advantage": 2})
    refusal = kira.refusal("spend_symbols", by=table.gm, on="extra_hit", target=other.id)
    assert refusal == (422, "Only Auto-fire can hit another target.")
    attack(kira, guard, auto_fire=True, symbols={"success": 1, "advantage": 2})
    kira.act("spend_symbols", by=table.gm, on="extra_hit", target=other.id)
    assert (guard["wounds"], other["wounds"]) == (12, 8)


def test_a_players_initiative_is_among_the_tables_rolls(table):
    kira, guard = fighter(table), rival(table)
    table.act("encounter.start", characters=[kira.id, guard.id, fighter(table, "Bram").id])
    kira.act("initiative", skill="cool", symbols={"success": 2, "advantage": 1})
    guard.act("initiative", symbols={"success": 1})
    table.act("encounter.roll_rest")
    [line] = open_rolls(campaign=table.id)
    verdict = line.detail["verdict"]
    assert (verdict["title"], verdict["word"]) == ("Cool", "Initiative")
    assert [(one["count"], one["name"]) for one in verdict["marks"]] == [
        (2, "successes"),
        (1, "advantage"),
    ]


def test_a_critical_takes_out_a_minion(table):
    kira = fighter(table)
    squad = rival(table, adversary="minion", members=3, wound_threshold_base=7)
    attack(kira, squad, symbols={"success": 1, "advantage": 3})
    assert kira.act("spend_symbols", by=table.gm, on="critical")["injury"] is None
    assert squad["wounds", "members_left", "critical_injuries"] == (13, 2, [])


@pytest.mark.parametrize(("points", "wounds"), [(2, 6), (0, 0)])
def test_a_hit_waits_for_its_force_points(table, points, wounds):
    kira, guard = fighter(table), rival(table)
    attack(kira, guard, force_dice=1, symbols={"failure": 1}, dice=["LL"])
    kira.act("spend", light=2, as_successes=points)
    assert guard["wounds"] == wounds


def test_the_clock_lets_a_waiting_attack_land(table):
    kira, guard = fighter(table), rival(table)
    attack(kira, guard, force_dice=1, symbols=HIT, dice=["LL"])
    assert guard["wounds"] == 0
    table.act("time.advance", seconds=6)
    assert guard["wounds"] == 6


def test_only_the_next_ally_gets_the_boost(table):
    kira, vex, oto, guard = *(fighter(table, n) for n in ("Kira", "Vex", "Oto")), rival(table)
    kira.act("check", skill="cool", symbols={"advantage": 1})
    kira.act("spend_symbols", on="boost_next")
    assert [pool(one)["boost"] for one in (guard, kira, oto, vex)] == [0, 0, 1, 0]


def test_threats_and_secret_checks_are_the_gms(table):
    kira = fighter(table)
    nothing = kira.refusal("spend_symbols", on="strain")
    kira.act("check", skill="cool", secret=True, symbols={"advantage": 1})
    assert kira.refusal("spend_symbols", on="strain") == nothing
    kira.act("check", skill="cool", difficulty=3, symbols={"threat": 4})
    assert kira.refusal("spend_symbols", on="threat_strain")[0] == 403
    kira.act("spend_symbols", by=table.gm, on="threat_strain")
    kira.act("spend_symbols", by=table.gm, on="threat_setback")
    kira.act("spend_symbols", by=table.gm, on="other", threats=1, reason="A door slams")
    assert "1 threat spent on A door slams" in latest(table)
    assert (kira["strain"], pool(kira)["setback"], pool(kira)["setback"]) == (1, 1, 0)


@pytest.mark.parametrize(
    ("roll", "die", "counts"),
    [
        (23, "setback", [1, 0, 0]),
        (38, "difficulty", [1, 0, 0]),
        (53, "difficulty", [1, 1, 0]),
        (58, "difficulty", [0, 0, 0]),
        (68, "boost", [0, 0, 2]),
        (103, "setback", [1, 1, 1]),
        (118, "challenge", [1, 1, 1]),
    ],
)
def test_an_injury_lasts_for_a_check_an_encounter_or_until_healed(table, roll, die, counts):
    kira = fighter(table)
    kira.act("critical", dice=[1], modifier=roll - 1)
    seen = [pool(kira, boost=2)[die] for _ in range(2)]
    table.act("scene.end")
    assert [*seen, pool(kira, boost=2)[die]] == counts
    assert len(kira["critical_injuries"]) == 1


def test_injuries_reach_destiny_strain_and_characteristics(table):
    table.set(destiny_light=1)
    kira = fighter(table, talents=[{"name": "Durable"}, {"name": "Reflect"}])
    guard = rival(table)
    for earlier, roll in enumerate((28, 83, 93, 108, 135)):
        assert kira.act("critical", dice=[10], modifier=roll - 10 * earlier)["roll"] == roll
    assert table["destiny_light", "destiny_dark"] == (0, 1)
    assert sum(kira["brawn", "agility", "intellect", "cunning", "willpower", "presence"]) == 13
    attack(guard, kira, symbols=HIT)
    assert "Winded" in kira.refusal("take_hit", deflect=True)[1]
    attack(kira, guard, symbols={})
    assert kira["strain"] == 1
    table.act("encounter.start", characters=[kira.id])
    table.act("encounter.roll_rest")
    kira.act("encounter.claim")
    assert kira["wounds", "strain"] == (1, 2)


def test_a_player_learns_the_same_from_any_hidden_sheet(table):
    kira, learned = fighter(table), []
    for sheet in ({"soak": 1}, {"soak": 30}, {"talents": [{"name": "Reflect"}]}):
        guard = rival(table, **sheet)
        table.act("encounter.start", characters=[kira.id, guard.id])
        params = aimed(kira, guard, symbols={"success": 1, "advantage": 3})
        told = [kira.odds("attack", **params), kira.act("attack", **params)]
        page = words_on(table.owner, kira.path)
        learned.append([*told, latest(table, table.owner), re.findall("Critical injury", page)])
        table.act("encounter.end", put_away=[guard.id])
    assert learned[0] == learned[1] == learned[2]
    assert learned[0][-1]


def test_a_target_that_has_gone_is_refused(table):
    kira, guard = fighter(table), rival(table)
    attack(kira, guard, symbols={"success": 1, "advantage": 3})
    guard.act("character.archive")
    assert "put away" in kira.refusal("spend_symbols", by=table.gm, on="critical")[1]
    assert "put away" in kira.refusal("attack", by=table.gm, **aimed(kira, guard))[1]


def test_spending_keeps_its_buttons_but_is_not_one_of_the_tables_rolls(table):
    kira = fighter(table, strain=1)
    kira.act("check", skill="cool", symbols={"success": 1, "advantage": 2})
    path = f"{kira.path}/actions/force_and_destiny.spend_symbols"
    notice = table.owner.browser.post(path, {"on": "strain"}, headers={"HX-Request": "true"})
    assert b"Boost the next ally" in notice.content
    assert b"data-sticky" in notice.content
    rolls = open_rolls(campaign=table.id)
    assert [line.detail["verdict"]["word"] for line in rolls] == ["Success"]
