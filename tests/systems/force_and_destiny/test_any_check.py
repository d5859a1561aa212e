"""Opponents, Destiny, downgrades, automatic symbols, Force points and temporary modifiers."""

import pytest

from forcesheet.calls.models import CalledRoll
from forcesheet.systems.force_and_destiny.models import OpenRoll
from tests.systems.force_and_destiny.playing import latest


def dice(outcome):
    return {name: count for name, count in outcome["pool"].items() if count}


def test_an_opponents_dice_replace_the_difficulty_and_can_be_upgraded(table):
    kira = table.character()
    vex = table.character("Vex", willpower=3, presence=1, skills={"discipline": 1})
    terms = {"skill": "deception", "opponent": vex.id, "difficulty": 5}
    assert dice(kira.act("check", **terms)) == {"ability": 2, "difficulty": 2, "challenge": 1}
    assert "Deception check against Vex’s Discipline" in latest(table)
    upgraded = kira.act("check", **terms, opposing_skill="Cool", difficulty_upgrades=2)
    assert dice(upgraded) == {"ability": 2, "difficulty": 1, "challenge": 1}
    assert kira.refusal("check", skill="cool", opponent=kira.id)[0] == 422
    assert "who opposes" in kira.refusal("check", skill="cool", opposing_skill="cool")[1]


def test_a_player_learns_nothing_of_a_hidden_opponent_without_rolling(table):
    kira = table.character()
    guard, sniper = (table.character(name, npc=True) for name in ("Guard", "Sniper"))
    table.act("encounter.start", characters=[kira.id, guard.id, sniper.id], unseen=[sniper.id])
    terms = {"skill": "coercion", "opponent": guard.id}

    def answers():
        return (
            kira.odds("check", **terms, symbols={"despair": 1}),
            kira.refusal("check", **terms, opposing_skill="Sabacc"),
            kira.refusal("check", **terms, dice=["S", "S", "F", "F"]),
        )

    before = answers()
    guard.set(willpower=5, skills={"discipline": 3, "sabacc": 1})
    assert answers() == before
    assert kira.odds("check", **terms, by=table.gm) != kira.odds("check", **terms)
    unseen = kira.refusal("check", skill="cool", opponent=sniper.id)
    assert unseen == kira.refusal("check", skill="cool", opponent=sniper.id + 1000)
    kira.act("check", by=table.gm, skill="perception", opponent=sniper.id)
    assert "Sniper" in latest(table)
    assert "Sniper" not in str(table.events(by=table.owner))


def test_a_destiny_point_flips_for_its_side_and_comes_back_with_an_undo(table):
    table.set(destiny_light=1)
    kira, guard = table.character(), table.character("Guard", by=table.gm, npc=True)
    assert "no dark point" in guard.refusal("check", skill="cool", destiny=True)[1]
    assert dice(kira.act("check", skill="cool", destiny=True)) == {"ability": 1, "proficiency": 1}
    guard.act("check", skill="cool", destiny=True)
    assert table["destiny_light", "destiny_dark"] == (1, 0)
    assert "dark Destiny point" in latest(table, table.owner)
    assert "Guard" not in latest(table, table.owner)
    assert table.undo(guard.last_event).status_code == 200
    assert table["destiny_light", "destiny_dark"] == (0, 1)


def test_downgrades_follow_upgrades_and_remove_no_die(table):
    kira = table.character(skills={"cool": 2})
    against = {"difficulty": 1, "difficulty_upgrades": 1, "difficulty_downgrades": 3}
    outcome = kira.act("check", skill="cool", upgrades=1, downgrades=1, **against)
    assert dice(outcome) == {"ability": 2, "proficiency": 1, "difficulty": 1}


def test_automatic_symbols_count_in_the_result_and_the_odds(table):
    kira = table.character(presence=1)
    added = {"triumph": 1, "threat": 2}
    outcome = kira.act("check", skill="cool", added=added, symbols={"advantage": 1})
    assert (outcome["successes"], outcome["advantages"], outcome["triumphs"]) == (1, -1, 1)
    # Only the one face of eight with two successes gets past a failure.
    assert kira.odds("check", skill="cool", added={"failure": 1})["success"] == pytest.approx(1 / 8)


def test_force_points_join_their_own_check_only(table):
    kira = table.character()
    kira.act("check", skill="cool", difficulty=1, force_dice=1, symbols={}, dice=["LL"])
    assert "give 1 Force point" in kira.refusal("spend", light=1, as_successes=2)[1]
    outcome = kira.act("spend", light=2, as_successes=1, as_advantages=1)
    assert (outcome["success"], outcome["successes"], outcome["advantages"]) == (True, 1, 1)
    assert "succeeds with 1 success and 1 advantage" in latest(table)
    assert table.undo(kira.last_event).status_code == 200
    assert kira.act("spend", light=2, as_advantages=2)["success"] is False
    kira.act("force_roll", purpose="Cool", dice=["L"])
    assert "not rolled with a check" in kira.refusal("spend", light=1, as_successes=1)[1]


def test_force_points_leave_a_secret_check_secret(table):
    kira = table.character()
    kira.act("check", skill="cool", secret=True, force_dice=1, symbols={}, dice=["L"])
    assert "succeeds" not in str(kira.odds("spend", light=1, as_successes=1))
    assert "success" not in kira.act("spend", light=1, as_successes=1)
    assert "succeeds" in latest(table)
    assert "succeeds" not in str(table.events(by=table.owner))


def test_a_temporary_modifier_counts_but_is_never_stored(table):
    kira = table.character(soak=3)
    kira.act("modify", stat="soak", amount=2, until="scene", reason="Cover")
    kira.act("talents.add", name="Enduring", modifiers="+1 soak")
    assert kira["soak", "soak_now"] == (4, 6)
    assert kira.act("harm", damage=7)["wounds"] == 1
    table.act("scene.end")
    assert kira["soak", "soak_now"] == (4, 4)
    assert kira.refusal("modify", stat="soak", amount=0)[0] == 422


def test_a_lowered_threshold_can_bring_a_character_down(table):
    kira = table.character(strain=11)
    kira.act("modify", stat="strain_threshold", amount=-2, until="session")
    assert kira["strain_threshold", "incapacitated"] == (10, True)
    assert "Kira is incapacitated" in latest(table)


def test_the_next_check_of_any_kind_uses_a_modifier_up(table):
    kira = table.character()
    kira.act("modify", stat="boost", amount=2, until="check")
    kira.act("modify", stat="setback", amount=-1, until="scene")
    assert dice(kira.act("check", skill="cool", setback=2)) == {
        "ability": 2,
        "boost": 2,
        "setback": 1,
    }
    assert table.undo(kira.last_event).status_code == 200
    table.act("encounter.start", characters=[kira.id])
    assert kira.act("initiative")["pool"]["boost"] == 2
    assert kira.act("check", skill="cool")["pool"]["boost"] == 0


def test_a_call_keeps_its_difficulty_and_its_answer_follows_the_force_points(table):
    kira, vex = table.character(), table.character("Vex", presence=1)
    table.act("check_call", characters=[kira.id], skill="charm", difficulty=3)
    rolled = kira.act("check", skill="charm", opponent=vex.id, force_dice=1, symbols={}, dice=["L"])
    assert rolled["pool"]["difficulty"] == 3
    kira.act("spend", light=1, as_successes=1)
    assert "Hard Charm check succeeds with 1 success." in CalledRoll.objects.get().result


def test_the_gm_calls_for_a_fear_check(table):
    kira = table.character()
    table.act("fear_call", characters=[kira.id], difficulty=4)
    assert kira.act("fear", difficulty=1, symbols={})["conflict_offered"] == 4


def test_pips_chosen_for_a_closed_roll_are_not_spent_on_the_next(table):
    kira = table.character()
    kira.act("force_roll", dice=["L"])
    first = OpenRoll.objects.get().pk
    table.act("time.advance", seconds=6)
    kira.act("force_roll", dice=["LL"])
    assert "earlier Force roll" in kira.refusal("spend", light=1, roll=first)[1]
    assert kira.act("spend", light=1, roll=OpenRoll.objects.get().pk)["force_points"] == 1
