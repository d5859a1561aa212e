from dataclasses import replace

import pytest

from forcesheet.rules.dice import TypedDice
from forcesheet.rules.effects import Effect
from forcesheet.rules.errors import BadInput, NotAllowed
from forcesheet.rules.spycraft import tables
from forcesheet.rules.spycraft.agent import Agent, build_warnings
from forcesheet.rules.spycraft.checks.custom import Definition, read_rows
from forcesheet.rules.spycraft.checks.knowledge import skill_check
from forcesheet.rules.spycraft.lasting import boon, condition
from forcesheet.rules.spycraft.notation import Handful, read_handful
from forcesheet.rules.spycraft.roll import Roll, boosted, break_tie
from forcesheet.rules.spycraft.settle import final_degree, merged
from forcesheet.rules.spycraft.status import damage_save_penalty
from tests.rules.spycraft.table import Player, acrobat, scoring


def test_caps_by_ranks():
    edges = {0: 15, 1: 20, 3: 20, 4: 30, 6: 30, 7: 40, 9: 40, 10: 50, 12: 50, 13: 60, 23: 60}
    assert {ranks: tables.result_cap(ranks) for ranks in edges} == edges


@pytest.mark.parametrize(
    ("levels", "dice"),
    [((1, 5), (3, 4)), ((6, 10), (4, 6)), ((11, 15), (5, 8)), ((16, 20), (6, 10))],
)
def test_action_dice_by_level(levels, dice):
    assert [tables.action_dice(level) for level in levels] == [dice, dice]


def test_overhead_lift():
    edges = {0: 0, 10: 100, 11: 115, 20: 400, 21: 460, 29: 1400, 30: 1600, 39: 5600, 40: 6400}
    assert {score: tables.overhead_lift(score) for score in edges} == edges


def test_the_bonus_is_labelled_part_by_part():
    kira = Player(3, dexterity=7, armor_penalty=-1, skills={"acrobatics": 14})
    assert [(part.label, part.amount) for part in kira.plan("speed", modifier=4).bonus_parts] == [
        ("Force Manipulation ranks", 3),
        ("Dexterity", -2),
        ("Synergy from Acrobatics", 2),
        ("Armor", -1),
        ("Other modifiers", 4),
    ]
    assert kira.plan("endurance").bonus == 3


@pytest.mark.parametrize(("ranks", "synergy"), [(4, 0), (5, 1), (9, 1), (25, 5), (40, 5)])
def test_synergy_comes_from_the_best_skill_alone(ranks, synergy):
    kira = Player(skills={"computers": ranks, "security": 4, "bluff": 40})
    assert kira.plan("disruption").bonus == 10 + synergy


def test_lacking_the_focus_or_the_training():
    unfocused = Player(7, focuses=frozenset())
    assert (unfocused.plan("endurance").bonus, unfocused.ranges("endurance")) == (3, (40, 20, 3))
    assert Player(0, focuses=frozenset()).ranges("endurance") == (15, 20, 3)
    assert Player(0).ranges("endurance") == (15, 20, 3)


@pytest.mark.parametrize(
    ("fields", "result", "degree"),
    [
        ({"natural": 5}, 15, "success"),
        ({"natural": 4}, 14, "failure"),
        ({"natural": 19}, 20, "success"),
        ({"natural": 19, "boost": 3}, 23, "success"),
        ({"natural": 20}, 30, "threat"),
        ({"natural": 20, "dc": 25}, 30, "threat"),
        ({"natural": 20, "dc": 31}, 20, "failure"),
        ({"natural": 20, "dc": 31, "boost": 1}, 31, "threat"),
        ({"natural": 19, "dc": 25}, 20, "failure"),
        ({"natural": 1}, 11, "error"),
        ({"natural": 1, "boost": 4}, 15, "success"),
        ({"natural": 9, "bonus": -9}, 0, "failure"),
        ({"natural": 9, "bonus": -10}, -1, "error"),
        ({"natural": 10, "bonus": 64}, 20, "success"),
        ({"natural": 10, "bonus": 64, "boost": 1}, 75, "success"),
        ({"natural": 20, "taken": True}, 20, "success"),
        ({"natural": 10, "bonus": -11, "taken": True}, -1, "failure"),
        ({"natural": 20, "doomed": True}, 20, "failure"),
    ],
)
def test_result_and_degree(fields, result, degree):
    roll = Roll(**{"bonus": 10, "dc": 15, "cap": 20} | fields)
    assert (roll.result, roll.degree) == (result, degree)


def test_an_action_die_explodes():
    assert boosted(Roll(5, 0, 15, 20), 4, TypedDice([4, 4, 1])).result == 14


@pytest.mark.parametrize(
    ("opposing_bonus", "roll_off", "degree"),
    [
        (9, [], "success"),
        (11, [], "failure"),
        (10, [3, 2], "success"),
        (10, [7, 7, 1, 2], "failure"),
    ],
)
def test_a_tie_goes_to_the_bonus_then_to_a_roll_off(opposing_bonus, roll_off, degree):
    dice = TypedDice(roll_off)
    assert break_tie(Roll(10, 10, 20, 50, opposing_bonus=opposing_bonus), dice).degree == degree
    dice.finish()


@pytest.mark.parametrize(
    ("natural", "critical", "dice", "error"),
    [
        (10, 1, 3, NotAllowed),
        (2, 1, 3, NotAllowed),
        (20, 1, 0, NotAllowed),
        (20, 2, 3, BadInput),
        (1, 5, 3, BadInput),
    ],
)
def test_criticals_that_cannot_be_bought(natural, critical, dice, error):
    with pytest.raises(error):
        final_degree(Roll(natural, 10, 15, 50), critical, dice)


def test_who_pays_for_a_critical():
    success = Player().roll("speed", 20, critical=1).done
    failure = Player(action_dice=0).roll("speed", 1, critical=3).done
    assert (success.dice_spent, success.gm_dice, failure.dice_spent, failure.gm_dice) == (
        1,
        0,
        0,
        -3,
    )


def test_taking_10_and_20():
    assert acrobat().roll("balance", take=20, surface="easy").degree == "success"
    assert acrobat().roll("jump", take=10).result == 20
    assert "does not allow taking 20" in acrobat().barred("jump", take=20)
    assert "1–2" in acrobat().barred("balance", take=10, surface="hard")


def test_a_cap_below_5_bars_the_check():
    assert "it is 0" in Player(3).barred("mind_trick", target="Guard", shared_language=False)
    kira = Player(3)
    kira.gain(replace(boon("Mind Trick"), check_key="mind_trick"))
    assert kira.barred("mind_trick", target="Guard", shared_language=False) == ""


def test_vitality_must_cover_the_cost():
    assert Player(vitality=4).barred("speed") == ""
    assert Player(vitality=3).barred("speed") == "Speed costs 4 vitality, and Kira has 3."


def test_a_standard_npc_pays_with_its_damage_save():
    acolyte = Player(standard_npc=True, vitality=1)
    acolyte.roll("speed", 10)
    acolyte.roll("endurance", 10)
    assert (damage_save_penalty(acolyte.agent), acolyte.agent.vitality) == (-3, 1)
    assert acolyte.the("damage_save").label == "Damage save −3"
    acolyte.end("scene")
    assert damage_save_penalty(acolyte.agent) == 0


@pytest.mark.parametrize(
    ("check", "attempt", "field"),
    [
        ("speed", {"target": "Guard"}, "target"),
        ("speed", {"take": 10}, "take"),
        ("stun", {}, "target"),
        ("falling", {}, "feet"),
        ("maneuver", {}, "dc"),
        ("telekinesis", {"state": "carried"}, "holder_defense"),
        ("tumble", {"adjacent": 0}, "adjacent"),
        ("disruption", {"sensor_types": ("heat", "heat")}, "sensor_types"),
        ("skydiving", {"dc": 9, "deviation_dice": "2d6", "dice_bought": 2}, "dice_bought"),
        ("skydiving", {"dc": 9, "dice_bought": 1}, "deviation_dice"),
    ],
)
def test_senseless_attempts_name_their_field(check, attempt, field):
    with pytest.raises(BadInput) as refusal:
        Player().plan(check, **attempt)
    assert refusal.value.field == field


def test_dice_notation():
    assert [read_handful(text, "f") for text in ("2d6", " D8 ", "3 d 6 x 10")] == [
        Handful(2, 6),
        Handful(1, 8),
        Handful(3, 6, 10),
    ]
    for text in ("21d6", "0d6", "2d1", "2d101", "lots", "2d6x0"):
        with pytest.raises(BadInput):
            read_handful(text, "f")


def test_a_secret_effect_leaves_a_known_one_standing():
    known = condition("sprawled")
    secret = replace(known, secret=True)
    assert merged([known], secret) == ([], secret)
    assert merged([known, secret], known) == ([known, secret], known)


def test_going_over_the_build_limits_warns():
    assert build_warnings(Agent(force_ranks=4, focuses=frozenset("ab"), skills={"sneak": 4})) == []
    over = Agent(force_ranks=3, focuses=frozenset("ab"), skills={"sneak": 5})
    assert build_warnings(over) == [
        "Sneak has 5 ranks; level 1 allows 4.",
        "2 focuses are taken; 3 Force ranks allow 1.",
    ]


@pytest.mark.parametrize(
    "check",
    ["force_knowledge", "acrobatics_knowledge", skill_check("search")],
    ids=["force", "acrobatics", "skill"],
)
@pytest.mark.parametrize(
    ("natural", "critical", "degree"),
    [
        (20, 1, "critical_success"),
        (20, 0, "threat"),
        (8, 0, "success"),
        (7, 0, "failure"),
        (1, 0, "error"),
        (1, 1, "critical_failure"),
    ],
)
def test_knowledge_and_plain_skills_leave_nothing(check, natural, critical, degree):
    kira = acrobat(intelligence=14, focuses=frozenset(), skills={"acrobatics": 10, "search": 10})
    outcome = kira.roll(check, natural, critical=critical, dc=20)
    assert (outcome.result, outcome.degree, outcome.cost) == (natural + 12, degree, 0)
    assert kira.kinds == []


def test_a_search_uses_the_lead_from_sense_and_is_secret():
    kira = Player()
    kira.gain(Effect("find", "", amount=-4, target="Vex", secret=True))
    plans = [kira.plan("force_knowledge", dc=9, target=name) for name in ("vex", "Other", "")]
    assert [(each.bonus, each.secret) for each in plans] == [(6, True), (10, False), (10, False)]


def test_a_resolve_check_ends_freezing():
    kira = Player(skills={"resolve": 2}, constitution=12, wounds=12)
    kira.gain(condition("frozen"))
    assert kira.roll(skill_check("resolve"), 11, dc=15).result == 14
    assert kira.conditions == ["frozen"]
    kira.roll(skill_check("resolve"), 12, dc=15)
    assert kira.conditions == []


LIGHTNING = Definition(
    "lightning",
    "Lightning",
    focus="lightning",
    dc=15,
    cost=6,
    period=6,
    error_range=2,
    dark_side_minimum=3,
    light_side_minimum=1,
    rows=((15, "Sparks"), (25, "A bolt")),
    on_threat="It forks.",
    on_critical_success="It chains.",
    on_failure="It fizzles.",
    on_error="It stings.",
    on_critical_failure="It backfires.",
)


def test_a_custom_check_enforces_its_tags():
    check = LIGHTNING.check()
    assert "Dark Side rating of 3" in Player(dark_side_rating=2).barred(check)
    assert "Light Side rating of 1" in Player(dark_side_rating=3).barred(check)
    assert "costs 6" in Player(dark_side_rating=3, light_side_rating=1, vitality=5).barred(check)


@pytest.mark.parametrize(
    ("natural", "critical", "text"),
    [
        (20, 1, "It chains. Lightning: A bolt"),
        (20, 0, "It forks. Lightning: A bolt"),
        (15, 0, "Lightning: A bolt"),
        (14, 0, "Lightning: Sparks"),
        (3, 0, "It fizzles."),
        (2, 0, "It fizzles. It stings."),
        (2, 1, "It fizzles. It backfires."),
    ],
)
def test_a_custom_check_at_each_outcome(natural, critical, text):
    kira = Player(dark_side_rating=3, light_side_rating=1)
    assert kira.roll(LIGHTNING.check(), natural, critical=critical).text == text
    upkeep = [(each.upkeep_cost, each.due_at) for each in kira.agent.effects]
    assert upkeep == ([(6, 6)] if natural > 3 else [])


def test_an_opposed_custom_check_reads_its_table_by_margin():
    fear = Definition("fear", "Fear", opposed=True, rows=((1, "Shaken"), (11, "Fleeing"))).check()
    assert Player().roll(fear, 10, 10).effect == "Shaken"
    assert Player().roll(fear, 10, 10, modifier=scoring(21)).effect == "Fleeing"


def test_a_result_table_as_people_type_it():
    typed = "\n21–30\tA bolt\n 15: Sparks \n31+ 2d6 damage\n5 - 10 | Nothing\n"
    assert read_rows(typed) == ((5, "Nothing"), (15, "Sparks"), (21, "A bolt"), (31, "2d6 damage"))
    for text in ("Sparks", "15", "1500: Too high", "15: One\n15: Two", "1: " + "x" * 251):
        with pytest.raises(BadInput):
            read_rows(text)
