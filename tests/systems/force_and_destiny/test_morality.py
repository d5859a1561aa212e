import pytest

from tests.systems.force_and_destiny.playing import latest, play_session, words_on
from tests.tables import Table, stored


def test_a_preset_gives_its_conflict_and_a_private_note_stays_private(table):
    kira = table.character()
    kira.act("conflict", by=table.gm, preset="unprovoked  ASSAULT", note="Her cousin")
    assert latest(table, table.owner) == "Kira takes 4 Conflict (now 4): Unprovoked assault."
    assert "Her cousin" in latest(table)
    assert kira.act("conflict", preset="Theft", amount=1) == {"conflict": 5}


def test_an_edited_preset_is_used_and_is_no_house_default(table):
    def theft():
        return next(one for one in table["conflict_presets"] if one["name"] == "Theft")

    assert theft()["house"]
    table.act("conflict_presets.edit", id=theft()["id"], amount=3)
    assert not theft()["house"]
    assert table.character().act("conflict", preset="Theft") == {"conflict": 3}


def test_only_a_gm_lowers_conflict_and_never_below_zero(table):
    kira = table.character(conflict=3)
    assert kira.refusal("conflict", amount=-1)[0] == 403
    lowered = table.owner.send("PATCH", kira.path, {"force_and_destiny": {"conflict": 2}})
    assert lowered.status_code == 403
    assert kira.act("conflict", by=table.gm, amount=-5) == {"conflict": 0}


def test_a_player_chooses_morality_only_before_play(table):
    kira = table.character()
    for score, alignment in ((29, "dark"), (50, "neutral"), (71, "paragon")):
        kira.set(by=table.owner, morality=score)
        assert kira["alignment"] == alignment
    table.act("session.start")
    raised = table.owner.send("PATCH", kira.path, {"force_and_destiny": {"morality": 90}})
    assert raised.status_code == 403


def test_a_fall_by_the_gms_edit_is_told_like_any_other(table):
    kira = table.character()
    kira.set(morality=29)
    assert "falls" not in latest(table)
    table.act("session.start")
    kira.set(fallen=False, morality=30)
    assert "Kira is redeemed." in latest(table)
    kira.set(morality=29)
    assert "Kira falls to the dark side." in latest(table)


def test_xp_for_everyone_reaches_those_present_who_have_no_award_of_their_own(table):
    party = [table.character(name) for name in ("Kira", "Star", "Idle", "Away")]
    party.append(table.character("Foe", npc=True))
    kira, star, idle, away, _ = (one.id for one in party)
    table.act("session.start", absent=[away])
    own = {kira: {"die": 3, "xp": None}, star: {"xp": 25}, idle: {"xp": 0}}
    table.act("session.end", everyone={"xp": 20}, characters=own)
    assert [one["xp"] for one in party] == [20, 25, 0, 0, 0]


def test_a_character_without_morality_is_left_out(table):
    droid = table.character("Droid", morality=None)
    assert droid.refusal("conflict", amount=1)[0] == 409
    play_session(table, droid, die=5)
    assert droid["morality", "conflict"] == (None, 0)


def test_one_ending_settles_the_party_and_one_undo_takes_it_back(table):
    kira, excused, away = (
        table.character(name, morality=32, conflict=7) for name in ("Kira", "Excused", "Away")
    )
    foe = table.character("Foe", npc=True, morality=32, conflict=7)
    table.act("session.start", absent=[away.id])
    before = stored()
    closings = {kira.id: {"die": 3, "xp": 20}, excused.id: {"skip": True, "xp": 5}}
    table.act("session.end", characters=closings)
    assert kira["morality", "conflict", "alignment", "xp"] == (28, 0, "dark", 20)
    assert {one["morality", "conflict"] for one in (excused, away, foe)} == {(32, 7)}
    assert excused["xp"] == 5
    told = latest(table, table.owner)
    assert "32 + 3 − 7 = 28. Kira falls to the dark side." in told
    assert "Foe" not in told
    assert table.undo(table.last_event).status_code == 200
    assert stored() == before


@pytest.mark.parametrize(
    ("start", "conflict", "die", "thresholds"),
    [
        (21, 2, 1, (12, 12)),
        (20, 2, 1, (13, 11)),
        (11, 2, 1, (13, 11)),
        (10, 2, 1, (14, 10)),
        (79, 0, 1, (12, 12)),
        (80, 0, 1, (12, 13)),
        (89, 0, 1, (12, 13)),
        (90, 0, 1, (12, 14)),
    ],
)
def test_thresholds_step_as_the_roll_crosses_them(table, start, conflict, die, thresholds):
    kira = table.character(morality=start)
    was = kira["strain_threshold"]
    play_session(table, kira, conflict, die=die)
    assert kira["wound_threshold", "strain_threshold"] == thresholds
    assert ("strain threshold goes from" in latest(table)) == (was != thresholds[1])


def test_a_lower_threshold_that_downs_a_character_says_so(table):
    kira = table.character(morality=20, strain=12)
    play_session(table, kira, 2, die=1)
    assert kira["incapacitated"]
    assert "Kira is incapacitated." in latest(table)


@pytest.mark.parametrize(("option", "redeemed_at"), [("at_30", 30), ("above_70", 71)])
def test_a_fallen_character_is_redeemed_where_the_option_says(db, option, redeemed_at):
    table = Table("force_and_destiny", redemption=option)
    kira = table.character(morality=25)
    play_session(table, kira, skip=True)
    kira.set(morality=redeemed_at - 2)
    play_session(table, kira, die=1)
    assert kira["alignment"] == "dark"
    play_session(table, kira, die=1)
    assert kira["morality", "fallen"] == (redeemed_at, False)
    assert "Kira is redeemed." in latest(table)


@pytest.mark.parametrize(
    ("option", "conflict", "end"), [(True, 0, 50), (True, 1, 54), (False, 0, 55)]
)
def test_morality_may_need_conflict(db, option, conflict, end):
    table = Table("force_and_destiny", morality_needs_conflict=option)
    kira = table.character()
    play_session(table, kira, conflict, die=5)
    assert kira["morality"] == end


def test_only_the_gm_learns_who_is_triggered(table):
    kira, vex, away = (
        table.character(name, morality=score)
        for name, score in (("Kira", 40), ("Vex", 41), ("Away", 50))
    )
    table.act("session.start", absent=[away.id], trigger_die=10)
    assert [one["triggered"] for one in (kira, vex, away)] == [True, False, False]
    assert "Triggered" in words_on(table.gm, table.path)
    assert not kira.read(table.owner)["force_and_destiny"].get("triggered")
    assert "trigger" not in latest(table, table.owner)
    for path in (table.path, kira.path, f"{table.path}/screen"):
        assert "Triggered" not in words_on(table.owner, path)
    assert table.act("trigger", dice=[1]) == {"triggered": [vex.id]}
    table.act("session.end")
    assert not vex["triggered"]


@pytest.mark.parametrize(
    ("options", "conflict", "end"), [({}, 7, 42), ({}, 1, 54), ({"triggered_multiplier": 3}, 7, 38)]
)
def test_marking_a_character_as_triggered_multiplies_the_net_change(db, options, conflict, end):
    table = Table("force_and_destiny", **options)
    kira = table.character()
    play_session(table, kira, conflict, die=3, triggered=True)
    assert kira["morality"] == end


def test_the_sheet_and_the_dashboard_show_tonights_odds(table):
    kira = table.character(morality=32, conflict=7)
    table.character("Oro", morality=65, conflict=2)
    assert "Next session: 26 to 35 Conflict 7" in words_on(table.owner, kira.path)
    table.act("session.start")
    # Kira falls on 1 to 4, and Oro passes 70 on 8 to 10.
    falling = "Tonight 26 to 35 Fall 40% , or 50% after 1 more Conflict"
    sheet = words_on(table.owner, kira.path)
    assert "Tonight: 26 to 35 Conflict 7" in sheet
    assert "Fall 40% , or 50% after 1 more Conflict." in sheet
    assert falling in words_on(table.gm, table.path)
    assert "64 to 73 Paragon 30% , or 20% after" in words_on(table.gm, table.path)
    shown = kira.odds("conflict", preset="Theft")
    assert (shown["chances"], shown["facts"]["Morality tonight"]) == ({"Fall": 0.6}, "24 to 33")


def test_the_forecast_uses_the_characters_own_average_and_forgets_an_undone_roll(table):
    kira = table.character()
    tab = f"{kira.path}?tab=force_and_destiny.force"
    play_session(table, kira, 2, die=2)
    play_session(table, kira, 7, die=7)
    forecast = words_on(table.owner, tab)
    assert "At 4.5 Conflict a session: the average of 2 Morality rolls" in forecast
    # A d10 averages 5.5, so Morality gains 1 a session, and no bound is within reach of three.
    assert all(f" {ahead} {50 + ahead} " in forecast for ahead in (1, 2, 3))
    table.undo(table.last_event)
    assert "At 2 Conflict a session: the average of 1 Morality roll." in words_on(table.owner, tab)
