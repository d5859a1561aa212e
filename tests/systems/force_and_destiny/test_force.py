import pytest

from tests.systems.force_and_destiny.playing import latest
from tests.tables import Table

POOL = ("destiny_light", "destiny_dark")


@pytest.mark.parametrize(
    ("morality", "option", "strain", "conflict", "flips"),
    [
        (50, "per_pip", 3, 3, 3),
        (50, "per_check", 3, 3, 1),
        (25, "per_pip", 2, 3, 2),
        (25, "per_check", 2, 3, 1),
        (None, "per_pip", 3, 0, 3),
    ],
)
def test_what_two_light_and_three_dark_pips_cost(db, morality, option, strain, conflict, flips):
    table = Table("force_and_destiny", destiny_cost=option)
    table.set(destiny_light=4)
    kira = table.character(force_rating=3, morality=morality)
    kira.act("force_roll", dice=["LL", "DD", "D"])
    quoted = kira.odds("spend", light=2, dark=3)["facts"]
    assert quoted["Force points"] == kira.act("spend", light=2, dark=3)["force_points"] == 5
    assert quoted["Cost"] in latest(table)
    assert kira["strain", "conflict", "open_roll"] == (strain, conflict, None)
    assert table[POOL] == (4 - flips, flips)


def test_with_too_little_destiny_the_roll_stays_open_and_unused_pips_are_free(table):
    table.set(destiny_light=1)
    kira = table.character()
    kira.act("force_roll", dice=["DD"])
    assert "the pool has 1" in kira.refusal("spend", dark=2)[1]
    assert kira.refusal("force_roll")[0] == kira.refusal("check", skill="cool")[0] == 409
    kira.act("spend")
    assert kira["strain", "conflict", "open_roll"] == (0, 0, None)
    assert table[POOL] == (1, 0)


@pytest.mark.parametrize(("dark", "collapses"), [(1, False), (2, True)])
def test_a_collapse_is_foretold_and_allowed(table, dark, collapses):
    table.set(destiny_light=2)
    kira = table.character(strain=11, strain_threshold_base=12)
    kira.act("force_roll", dice=["DD"])
    assert bool(kira.odds("spend", dark=dark)["warnings"]) == collapses
    kira.act("spend", dark=dark)
    assert kira["incapacitated"] == collapses


def test_undoing_a_spend_refunds_it_and_reopens_the_same_roll(table):
    table.set(destiny_light=2)
    kira = table.character()
    kira.act("force_roll", dice=["DD"])
    kira.act("spend", dark=2)
    assert table.undo(kira.last_event, table.owner).status_code == 200
    assert kira["strain", "conflict", "open_roll"] == (0, 0, {"light": 0, "dark": 2})
    assert table[POOL] == (2, 0)


def test_the_clock_closes_an_open_roll_at_no_cost(table):
    kira = table.character()
    kira.act("force_roll", dice=["DD"])
    table.act("time.advance", seconds=6)
    assert kira["strain", "conflict", "open_roll"] == (0, 0, None)


def test_commitments_add_up_and_last_until_released_or_the_session_ends(table):
    kira = table.character(force_rating=3)
    table.act("session.start")
    for purpose in ("Sense", "sense", "Enhance"):
        kira.act("commit", purpose=purpose)
    assert kira["committed"] == {"Sense": 2, "Enhance": 1}
    assert "every die is committed" in kira.refusal("force_roll")[1]
    assert kira.refusal("commit")[0] == kira.refusal("release", purpose="Move")[0] == 409
    assert kira.act("release", purpose="ENHANCE") == {"force_dice": 1}
    table.act("scene.end")
    assert kira["force_dice"] == 1
    table.act("session.end")
    assert kira["force_dice", "force_rating"] == (3, 3)


@pytest.mark.parametrize(
    ("morality", "own", "one", "two"), [(50, "light", 5, 3), (25, "dark", 7, 1)]
)
def test_the_odds_of_one_force_die(table, morality, own, one, two):
    assert table.character(morality=morality).odds("force_roll")["chances"] == {
        f"1 or more, {own} pips only": one / 12,
        f"2 or more, {own} pips only": two / 12,
        "1 or more, all pips": 1,
        "2 or more, all pips": 4 / 12,
    }


def test_the_pool_opens_with_one_roll_each_then_paragons_then_dark_siders(table):
    table.set(destiny_light=5, destiny_dark=5)
    vex, oro = table.character("Vex", morality=20), table.character("Oro", morality=71)
    away, npc = table.character("Away", morality=90), table.character("Foe", npc=True)
    assert vex.refusal("destiny_roll")[0] == 409
    table.act("session.start", absent=[away.id])
    vex.act("destiny_roll", dice=["DD"])
    assert table[POOL] == (0, 2)
    assert {one.refusal("destiny_roll")[0] for one in (vex, away, npc)} == {409}
    oro.act("destiny_roll", dice=["D"])
    assert table[POOL] == (0, 4)
    assert "adds a light point: Destiny is 1 light, 3 dark. Vex" in latest(table)


def test_a_latecomer_rolls_and_is_adjusted_alone(table):
    oro, late = table.character("Oro", morality=75), table.character("Late", morality=75)
    table.act("session.start", absent=[late.id])
    oro.act("destiny_roll", dice=["L"])
    late.act("session.attendance", by=table.gm, absent=False)
    late.act("destiny_roll", dice=["D"])
    assert table[POOL] == (3, 1)


def test_marking_the_last_roller_absent_finishes_the_opening(table):
    oro, slow = table.character("Oro", morality=75), table.character("Slow")
    table.act("session.start")
    oro.act("destiny_roll", dice=["L"])
    slow.act("session.attendance", by=table.gm, absent=True)
    assert table[POOL] == (2, 0)


def test_the_gm_rolls_for_the_slow(table):
    quick, *_slow = (table.character(name) for name in ("Quick", "Slow", "Slower"))
    table.act("session.start")
    quick.act("destiny_roll", dice=["L"])
    table.act("destiny_roll_rest", dice=["LL", "D"])
    assert table[POOL] == (3, 1)
    assert table.refusal("destiny_roll_rest")[1] == "Everyone has rolled for Destiny."


def test_players_flip_light_and_the_gm_either(table):
    table.set(destiny_light=1)
    table.act("flip_destiny", by=table.owner, side="light")
    assert table.refusal("flip_destiny", by=table.owner, side="light")[0] == 409
    assert table.refusal("flip_destiny", by=table.owner, side="dark")[0] == 403
    table.act("flip_destiny", side="dark")
    assert table[POOL] == (1, 0)
