import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.systems.spycraft.playing import agent, latest, roll


def test_pools_start_full_and_a_full_one_follows_its_maximum(table):
    kira = agent(table, constitution=14, vitality=50)
    assert kira["vitality", "wounds", "action_dice"] == (50, 14, 4)
    kira.set(constitution=16, vitality_max=70, level=11)
    assert kira["vitality", "wounds", "action_dice", "conditions"] == (50, 16, 5, [])
    kira.set(vitality_max=40)
    assert kira["vitality"] == 40


@pytest.mark.parametrize(
    "fields",
    [{"armor_penalty": 1}, {"level": 21}, {"focuses": ["flight"]}, {"skills": {"piloting": 2}}],
)
def test_bad_values_are_refused(table, kira, fields):
    assert table.gm.send("PATCH", kira.path, {"spycraft": fields}).status_code == 422


def test_running_powers_show_on_the_sheet_and_never_change_its_base(table):
    kira = agent(table, dexterity=14, wounds=9)
    roll(kira, "speed", 10)
    roll(kira, "endurance", 11)
    derived = ("defense", "subdual_threshold", "resistance", "conditions", "suppressed")
    assert kira[derived] == (14, 13, 2, [], ["fatigued"])
    assert kira.act("damage", amount=5, kind="cold")["vitality"] == 51
    table.act("scene.end")
    assert kira[derived] == (12, 10, 0, ["fatigued"], [])


def test_subdual_damage_calls_for_a_save(table, kira):
    kira.act("damage", amount=21, kind="subdual")
    assert "Fortitude save, DC 16" in latest(table)
    kira.set(fortitude_base=3, constitution=12)
    assert kira.odds("save", save="fortitude", dc=16)["success"] == 9 / 20
    assert kira.act("save", save="fortitude", dc=16, dice=[12]) == {
        "result": 16,
        "dc": 16,
        "success": True,
    }


def test_a_hit_while_off_balance_raises_the_next_dc(table, kira):
    roll(kira, "balance", 10, surface="hard")
    kira.act("damage", amount=1)
    assert "Another Balance check is due" in latest(table)
    assert roll(kira, "balance", 10, surface="hard")["dc"] == 30


def test_healing_with_action_dice(table):
    kira = agent(table, vitality=50, wounds=9)
    assert kira.act("recover", dice=[6, 2])["vitality"] == 58
    assert kira.act("recover", heal="wounds")["wounds"] == 10
    assert "No longer fatigued" in latest(table)
    assert kira.refusal("recover", heal="wounds")[0] == 409
    assert kira["action_dice"] == 2


def test_counters_stop_at_their_limits(kira):
    assert kira.refusal("adjust", vitality=1)[0] == 409
    assert kira.act("adjust", vitality=-99, wounds=-12, stress=2) == {
        "vitality": 0,
        "wounds": -2,
        "subdual": 0,
        "stress": 2,
    }


def test_conditions_are_cleared_by_hand_or_by_the_scene(table, kira):
    for name in ("sprawled", "flat-footed", "Stunned"):
        kira.act("condition", condition=name)
    kira.act("condition", condition="sprawled", present=False)
    assert kira["conditions"] == ["flat_footed", "stunned"]
    table.act("scene.end")
    assert kira["conditions"] == ["stunned"]


def test_the_dashboard_takes_no_more_queries_for_a_larger_party(table):
    browser, counts = table.gm.browser, []
    for newcomers in (1, 4):
        for _ in range(newcomers):
            kira = agent(table)
            roll(kira, "speed", 20)
            kira.act("check", check="sense", dice=[3])
        browser.get(table.path)
        with CaptureQueriesContext(connection) as queries:
            assert "Settle in secret" in browser.get(table.path).content.decode()
        counts.append(len(queries))
    assert counts[0] == counts[1]
