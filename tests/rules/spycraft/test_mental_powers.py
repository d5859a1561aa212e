import pytest

from forcesheet.rules.spycraft.checks.mind_trick import current_disposition
from tests.rules.spycraft.table import Player

GUARD = {"target": "Gate guard"}
MARGINS = [(0, 1, 10), (11, 20), (21, 30), (31, 40), (41, 50)]


def at_edges(rows):
    return [(margin, row) for edges, row in zip(MARGINS, rows, strict=True) for margin in edges]


def win_by(kira, check, margin, **more):
    """Against a result of 2, on a bonus that wins a tie."""
    return kira.roll(check, 3, 20, opposing_bonus=-18, modifier=margin - 1 - 13, **GUARD, **more)


@pytest.mark.parametrize(
    ("margin", "row"),
    at_edges(
        [
            ("neutral", 0, 0),
            ("intrigued", 1, 0),
            ("friendly", 2, 1),
            ("supportive", 4, 2),
            ("helpful", 0, 0),
        ]
    ),
)
def test_mind_trick_table(margin, row):
    kira = Player(13)
    kira.circumstances["disposition"] = "hostile"
    outcome = win_by(kira, "mind_trick", margin)
    assert (outcome.result - outcome.dc, outcome.disposition, outcome.fondness_bonus) == (
        margin,
        row[0],
        0,
    )
    kira.circumstances["disposition"] = "helpful"
    outcome = win_by(kira, "mind_trick", margin)
    assert (outcome.disposition, outcome.fondness_bonus, outcome.fondness_threat) == (
        "helpful",
        *row[1:],
    )


def disposition(kira):
    return current_disposition(kira.agent, "gate  GUARD", "neutral")


def test_a_trick_lasts_a_minute_and_a_weaker_one_leaves_it():
    kira = Player(13)
    win_by(kira, "mind_trick", 35)
    weaker = win_by(kira, "mind_trick", 25)
    assert (weaker.disposition, weaker.fondness_bonus) == ("supportive", 2)
    kira.wait_until(59)
    assert disposition(kira) == "supportive"
    kira.wait_until(60)
    assert (disposition(kira), kira.kinds) == ("neutral", [])


def test_a_critical_trick_lasts_the_scene():
    kira = Player()
    kira.roll("mind_trick", 20, 5, critical=1, **GUARD)
    kira.wait_until(9999)
    assert (disposition(kira), kira.ranges("mind_trick", **GUARD)) == ("friendly", (50, 20, 2))
    kira.end("scene")
    assert disposition(kira) == "neutral"


@pytest.mark.parametrize("check", ["mind_trick", "stun"])
def test_threats_and_errors_last_the_scene_whatever_is_rolled(check):
    kira, fresh = Player(), {"target": "Someone else"}
    kira.roll(check, 20, 20, **GUARD)
    assert kira.ranges(check, **fresh) == (55, 19, 2)
    kira.roll(check, 2, 20, target="Second")
    kira.roll(check, 10, 15, target="Third")
    assert kira.ranges(check, **fresh) == (50, 19, 3)
    kira.end("scene")
    assert kira.ranges(check, **fresh) == (50, 20, 2)


@pytest.mark.parametrize(
    ("natural", "critical", "says", "outlasts"),
    [
        (3, 0, "until the scene ends", 0),
        (2, 0, "until the mission ends", 2),
        (2, 1, "ever again", 3),
    ],
)
def test_a_failed_trick_bans_that_target(natural, critical, says, outlasts):
    kira = Player()
    outcome = kira.roll("mind_trick", natural, 20, critical=critical, **GUARD)
    assert says in kira.barred("mind_trick", target="GATE guard")
    assert kira.barred("mind_trick", target="Clerk") == kira.barred("stun", **GUARD) == ""
    for count, scope in enumerate(("scene", "session", "mission")):
        kira.end(scope)
        assert bool(kira.barred("mind_trick", **GUARD)) == (count < outlasts)
    assert outcome.disposition == disposition(kira) == ("aloof" if critical else "neutral")


def test_mind_trick_needs_a_standard_character_and_a_language():
    kira = Player()
    assert kira.plan("mind_trick", shared_language=False, **GUARD).cap == 30
    kira.circumstances["special_target"] = True
    assert "only on standard" in kira.barred("mind_trick", **GUARD)


@pytest.mark.parametrize(("margin", "then"), at_edges([[], [3], [6], [12], [6, 6]]))
def test_stun_table(margin, then):
    kira = Player(13)
    outcome = win_by(kira, "stun", margin, then=then)
    assert (outcome.rounds, outcome.immobilized) == (sum(then) or 1, False)
    assert f"({len(then)}d{then[0]})" in outcome.text if then else "1 round." in outcome.text
    assert kira.the("target_stunned").expires_at == 6 * outcome.rounds


def test_a_critical_stun_immobilizes():
    kira = Player()
    assert kira.roll("stun", 20, 20, critical=1, **GUARD).immobilized
    assert kira.kinds == ["target_stunned"]


def test_a_stun_retry_adds_up_for_each_target():
    kira = Player()
    kira.roll("stun", 9, 20, **GUARD)
    kira.roll("stun", 9, 20, **GUARD)
    kira.roll("stun", 10, 15, target="Rancor")
    assert kira.conditions == ["flat_footed"]
    assert (kira.ranges("stun", **GUARD), kira.ranges("stun", target="Rancor")) == (
        (50, 20, 6),
        (50, 20, 2),
    )
    kira.roll("stun", 10, 15, **GUARD)
    assert kira.ranges("stun", **GUARD) == (50, 20, 2)


def test_a_critical_stun_failure_bans_the_target_for_the_mission():
    kira = Player()
    kira.roll("stun", 1, 20, critical=1, **GUARD)
    assert kira.ranges("stun", target="Rancor") == (50, 20, 2)
    kira.end("session")
    assert "until the mission ends" in kira.barred("stun", **GUARD)
    kira.end("mission")
    assert kira.barred("stun", **GUARD) == ""


@pytest.mark.parametrize(
    ("task", "dc", "error", "time"),
    [("balance", 20, 1, "1 round"), ("scry", 50, 3, "10 minutes"), ("locate", 50, 2, "1 minute")],
)
@pytest.mark.parametrize(
    ("distance", "modifier", "more"),
    [("nearby", 5, -1), ("close", 0, 0), ("distant", -5, 1), ("far", -10, 3), ("far_far", 0, 5)],
)
def test_sense_tables(task, dc, error, time, distance, modifier, more):
    planned = Player().plan("sense", task=task, range=distance, target_level=8, force_balance=2)
    assert (planned.dc, planned.bonus, planned.time) == (dc, 20 + modifier, time)
    assert planned.error_range == max(1, error + more)


def test_sense_details():
    assert Player().plan("sense", force_balance=-3).bonus == 10
    assert Player().roll("sense", 20, range="far_far", modifier=44).degree == "failure"
    assert Player().roll("sense", 19, range="far_far", modifier=46).degree == "success"
    openly = Player().plan("sense", openly=True)
    assert (Player().plan("sense").secret, openly.secret, openly.time) == (
        True,
        False,
        "3 × 1 round",
    )


@pytest.mark.parametrize(
    ("natural", "critical", "ranges", "gm_dice", "hints", "find"),
    [
        (20, 1, (55, 19, 1), 0, (2, 0), 4),
        (20, 0, (50, 20, 1), 0, (1, 0), 2),
        (10, 0, (50, 20, 1), 0, (0, 0), 0),
        (9, 0, (50, 20, 1), 0, (0, 0), 0),
        (1, 0, (50, 20, 1), 1, (0, 1), -2),
        (1, 1, (45, 20, 2), -1, (0, 2), -4),
    ],
)
def test_sense_at_each_outcome(natural, critical, ranges, gm_dice, hints, find):
    kira = Player()
    assert kira.roll("sense", natural, critical=critical).done.gm_dice == gm_dice
    assert kira.ranges("speed") == kira.ranges("force_jump") == ranges
    assert kira.ranges("jump") == (15, 20, 3)
    assert "once a scene" in kira.barred("sense", task="scry")
    kira.end("scene")
    assert kira.ranges("speed") == (50, 20, 1)

    scry = kira.roll("sense", natural, critical=critical, task="scry", modifier=30)
    assert (scry.hints, scry.misleading_hints) == hints
    kira.end("scene")

    located = kira.roll(
        "sense", natural, critical=critical, task="locate", target="Vex", modifier=30
    )
    assert (
        located.find_modifier == kira.plan("force_knowledge", dc=9, target="Vex").bonus - 10 == find
    )
    kira.end("scene")
    assert kira.kinds == []
