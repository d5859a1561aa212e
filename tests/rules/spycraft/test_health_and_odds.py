from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forcesheet.rules.dice import TypedDice
from forcesheet.rules.effects import Effect
from forcesheet.rules.spycraft.agent import Agent
from forcesheet.rules.spycraft.check import Harm
from forcesheet.rules.spycraft.health import harm_of, rested, save_dc, suffer
from forcesheet.rules.spycraft.odds import Odds, boost_odds, check_odds, staying_power, would_last
from forcesheet.rules.spycraft.plan import roll_check
from forcesheet.rules.spycraft.roll import Roll, boosted, break_tie
from forcesheet.rules.spycraft.status import conditions
from tests.rules.spycraft.table import Player, acrobat


@pytest.mark.parametrize(
    ("damage", "left", "expected"),
    [
        (4, (1, 10), []),
        (5, (0, 10), ["fatigued"]),
        (14, (0, 1), ["fatigued"]),
        (15, (0, 0), ["fatigued", "unconscious"]),
        (16, (0, -1), ["fatigued", "dying"]),
        (24, (0, -9), ["fatigued", "dying"]),
        (25, (0, -10), ["fatigued", "dead"]),
    ],
)
def test_damage_takes_vitality_then_wounds(damage, left, expected):
    hurt = suffer(Agent(vitality=5), Harm(lethal=damage)).agent
    assert ((hurt.vitality, hurt.wounds), conditions(hurt)) == (left, expected)


def test_saves_against_subdual_and_stress():
    edges = {
        10: None,
        11: 12,
        20: 12,
        21: 16,
        30: 16,
        31: 20,
        40: 20,
        41: 24,
        50: 24,
        51: 28,
        99: 28,
    }
    assert {damage: save_dc(damage, 10) for damage in edges} == edges
    subdual, stress = suffer(Agent(wisdom=5), Harm(subdual=11, stress=11)).notes
    assert subdual.endswith("Fortitude save, DC 12.")
    assert stress.endswith("Will save, DC 16.")


def test_endurance_resists_cold_and_heat_alone():
    kira = Player()
    kira.roll("endurance", 11)
    assert [harm_of(kira.agent, 5, kind).lethal for kind in ("cold", "heat", "lethal")] == [3, 3, 5]


@pytest.mark.parametrize(
    ("hours", "left"), [(2, (6, 7)), (23, (40, 7)), (24, (40, 8)), (999, (40, 10))]
)
def test_rest(hours, left):
    after = rested(Agent(level=3, vitality=0, vitality_max=40, wounds=7), hours)
    assert (after.vitality, after.wounds) == left


def enumerated(planned):
    """Every d20, every opposing d20, and every roll-off that has a winner."""
    degrees = Counter()
    opposed = planned.dc is None
    roll_offs = [pair for pair in product(range(1, 21), repeat=2) if pair[0] != pair[1]]
    for faces in product(range(1, 21), repeat=1 + opposed):
        roll = roll_check(planned, TypedDice(faces))
        ways = roll_offs if roll.needs_roll_off else [()]
        for pair in ways:
            degrees[break_tie(roll, TypedDice(pair)).degree] += Fraction(
                1, len(ways) * 20 ** len(faces)
            )
    return Odds(degrees["success"] + degrees["threat"], degrees["threat"], degrees["error"])


@pytest.mark.parametrize(
    ("kira", "check", "attempt"),
    [
        (Player(), "speed", {}),
        (Player(0), "speed", {"modifier": -8}),
        (Player(3), "sense", {"task": "scry", "modifier": 27}),
        (Player(), "sense", {"range": "far_far", "modifier": 50}),
        (acrobat(), "balance", {"take": 10, "surface": "easy"}),
        *[
            (Player(ranks), "stun", {"target": "T", "opposing_bonus": bonus})
            for ranks in (3, 10)
            for bonus in (-4, 3, 10, 11)
        ],
    ],
)
def test_odds_match_a_full_enumeration(kira, check, attempt):
    planned = kira.plan(check, **attempt)
    assert check_odds(planned) == enumerated(planned)


def test_odds_worked_by_hand():
    assert check_odds(Player().plan("speed")) == Odds(
        Fraction(16, 20), Fraction(1, 20), Fraction(1, 20)
    )
    # Even sides. A 20 wins 19½ times in 20; a 1 loses 19½ times and a 2 loses 18½.
    even = check_odds(Player().plan("stun", target="T", opposing_bonus=10))
    assert even == Odds(Fraction(1, 2), Fraction(39, 800), Fraction(38, 400))


powers = st.lists(
    st.tuples(st.integers(1, 6), st.sampled_from([6, 60]), st.integers(1, 6)), max_size=4
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(powers, st.integers(0, 30))
def test_staying_power_matches_paying_second_by_second(running, vitality):
    effects = tuple(
        Effect(
            "running", "", check_key=str(index), upkeep_cost=cost, upkeep_period=period, due_at=due
        )
        for index, (cost, period, due) in enumerate(running)
    )
    lapsed, left, now = {}, vitality, 0
    while len(lapsed) < len(running):
        now += 1
        for index, (cost, period, due) in enumerate(running):
            if str(index) not in lapsed and now >= due and (now - due) % period == 0:
                if cost > left:
                    lapsed[str(index)] = now
                else:
                    left -= cost
    assert staying_power(Agent(vitality=vitality, effects=effects), 0) == lapsed


def test_how_long_a_new_power_would_last():
    kira = Player(vitality=9)
    assert would_last(kira.plan("endurance"), kira.agent, 100) == 240
    assert would_last(kira.plan("force_jump"), kira.agent, 100) is None
    assert would_last(kira.plan("endurance"), replace(kira.agent, standard_npc=True), 0) is None


@pytest.mark.parametrize(
    "roll",
    [
        Roll(4, 10, 15, 50),
        Roll(2, 0, 15, 50),
        Roll(19, 10, 29, 20),
        Roll(20, 10, 36, 20),
        Roll(10, 5, 20, 50, opposing_bonus=5),
        Roll(10, 5, 19, 50, opposing_bonus=6),
        Roll(10, 58, 20, 50, needs_triumph=True),
    ],
)
def test_the_odds_of_an_action_die_match_an_enumeration(roll):
    """Any run of four top faces succeeds, so the fifth die need not explode."""
    expected = Fraction(0)
    for faces in product(*[range(1, 5)] * 4, [1]):
        after = boosted(roll, 4, TypedDice(faces))
        for roll_off in ([2, 1], [1, 2]):
            expected += Fraction(break_tie(after, TypedDice(roll_off)).degree.succeeded, 2 * 4**4)
    assert boost_odds(roll, 4) == expected
