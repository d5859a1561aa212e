"""Where committed dice, Destiny, Morality and XP meet edits, undo and a mixed party."""

import json

import pytest

from tests.systems.force_and_destiny.playing import latest, play_session, words_on
from tests.tables import Table


def test_undoing_a_release_commits_no_more_dice_than_the_rating(table):
    kira = table.character(force_rating=3)
    kira.act("commit", count=3, purpose="Sense")
    kira.act("release")
    release = kira.last_event
    kira.act("commit", count=3, purpose="Enhance")
    assert table.undo(release, by=table.owner).status_code == 409
    assert kira["committed"] == {"Enhance": 3}


def test_a_lower_rating_releases_the_latest_dice(table):
    kira = table.character(force_rating=4)
    kira.act("commit", count=2, purpose="Sense")
    kira.act("commit", count=2, purpose="Enhance")
    kira.set(force_rating=1)
    assert kira["committed"] == {"Sense": 1}


def test_committed_dice_follow_their_powers_name(table):
    kira = table.character(force_powers=[{"name": "Sens"}])
    kira.act("commit", purpose="Sens")
    kira.act("force_powers.edit", id=kira["force_powers"][0]["id"], name="Sense")
    assert kira["committed"] == {"Sense": 1}


def test_pips_cannot_be_chosen_again_after_the_clock_moves(table):
    kira = table.character()
    kira.act("force_roll", dice=["L"])
    kira.act("spend", light=1)
    table.act("scene.end")
    assert table.undo(kira.last_event).status_code == 409


def test_a_sessions_start_stands_while_its_destiny_rolls_do(table):
    kira = table.character()
    table.act("session.start")
    start = table.last_event
    kira.act("destiny_roll", dice=["L"])
    assert table.undo(start).status_code == 409
    table.undo(kira.last_event)
    assert table.undo(start).status_code == 200


def test_the_pool_opens_without_those_who_play_something_else_or_leave(db):
    table = Table("force_and_destiny", "gurps")
    kira, dai, vex = table.character(morality=80), table.character("Dai"), table.character("Vex")
    table.gm.ok("PATCH", dai.path, {"systems": ["gurps"]})
    table.act("session.start")
    assert dai.refusal("destiny_roll")[0] == 409
    assert table.act("trigger", dice=[10]) == {"triggered": [kira.id, vex.id]}
    kira.act("destiny_roll", dice=["L"])
    assert table["destiny_light"] == 1
    vex.act("character.archive", archived=True)
    assert table["destiny_light"] == 2
    assert table.refusal("destiny_roll_rest")[0] == 409


@pytest.mark.parametrize("who", ["gm", "owner"])
def test_a_mistyped_starting_morality_leaves_no_fall(table, who):
    kira = table.character()
    for score in (2, 52):
        kira.set(by=getattr(table, who), morality=score)
    assert kira["alignment"] == "neutral"


def test_a_fall_set_by_hand_outlasts_a_new_starting_morality(table):
    kira = table.character()
    kira.set(fallen=True)
    kira.set(by=table.owner, morality=52)
    assert kira["alignment"] == "dark"


def test_someone_who_joins_during_a_session_chooses_until_it_ends(table):
    table.act("session.start")
    kira = table.character()
    for score, alignment in ((29, "dark"), (50, "neutral"), (71, "paragon")):
        kira.set(by=table.owner, morality=score)
        assert kira["alignment"] == alignment
    table.act("session.end")
    raised = table.owner.send("PATCH", kira.path, {"force_and_destiny": {"morality": 90}})
    assert raised.status_code == 403


@pytest.mark.parametrize("is_late", [False, True])
def test_undo_does_not_reopen_a_starting_morality(table, is_late):
    if is_late:
        table.act("session.start")
    kira = table.character()
    kira.set(by=table.owner, morality=29)
    chosen = table.events()[0]["id"]
    if is_late:
        table.act("session.end", everyone={"skip": True})
    else:
        table.act("session.start")
    assert table.undo(chosen, table.owner).status_code == 409
    assert kira["morality"] == 29


def test_players_learn_a_triggered_rolls_score_and_not_its_working(table):
    kira = table.character()
    play_session(table, kira, 7, die=3, triggered=True)
    assert "triggered Morality: 50 + 2 × (3 − 7) = 42" in latest(table)
    assert "Kira’s Morality goes from 50 to 42." in latest(table, table.owner)
    known = json.dumps(table.owner.ok("GET", f"/events/{table.last_event}"), ensure_ascii=False)
    known += words_on(table.owner, f"{table.path}/sessions/1")
    assert not any(word in known for word in ("rigger", "2 ×", '"die"'))


def test_a_full_xp_log_brings_its_oldest_entries_forward(table):
    log = [{"amount": 1, "reason": f"No. {number}"} for number in range(2_000)]
    kira = table.character(xp=2_000, xp_log=log)
    play_session(table, kira, xp=20)
    kept = kira["xp_log"]
    assert [(one["reason"], one["amount"]) for one in kept[:2]] == [
        ("Brought forward", 2),
        ("No. 2", 1),
    ]
    assert (len(kept), sum(one["amount"] for one in kept), kira["xp"]) == (2_000, 2_020, 2_020)


def test_a_sheet_full_of_xp_does_not_block_the_sessions_end(table):
    kira = table.character(xp=999_995)
    play_session(table, kira, xp=20)
    assert kira["xp"] == 1_000_000


def test_falls_morality_rolls_and_pips_are_found_under_light_and_dark(table):
    kira = table.character(morality=30, conflict=5)
    table.act("session.start")
    kira.act("destiny_roll", dice=["L"])
    kira.act("force_roll", dice=["D"])
    kira.act("spend", dark=1)
    table.act("session.end", everyone={"die": 1})
    found = [event["id"] for event in table.events("?kind=morality")]
    assert found[:2] == [table.last_event, kira.last_event]


def test_a_weapons_check_answers_a_call_for_its_skill(table):
    kira = table.character(weapons=[{"name": "Saber", "skill": "lightsaber"}])
    table.act("check_call", characters=[kira.id], skill="Lightsaber", difficulty=3)
    pool = kira.act("check", weapon=kira["weapons"][0]["id"], difficulty=1)["pool"]
    assert pool["difficulty"] == 3
