import pytest

from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.gurps.fatigue import Pools


@pytest.mark.parametrize(
    ("fp", "fp_max", "states"),
    [
        (4, 12, 0),
        (3, 12, 1),
        (4, 10, 0),
        (3, 10, 1),
        (1, 10, 1),
        (0, 10, 2),
        (-9, 10, 2),
        (-10, 10, 3),
        (0, 0, 0),
    ],
)
def test_low_fatigue(fp, fp_max, states):
    assert Pools(fp, fp_max).weariness == ("very_tired", "exhausted", "unconscious")[:states]


def test_being_very_tired_halves_a_score():
    assert [Pools(fp, 12).when_tired(9) for fp in (4, 3)] == [9, 5]


@pytest.mark.parametrize(
    ("amount", "left"),
    [(0, (2, 3, 10)), (2, (0, 3, 10)), (5, (0, 0, 10)), (6, (0, -1, 9)), (15, (0, -10, 0))],
)
def test_force_fp_go_first_and_fp_below_0_cost_hp(amount, left):
    after = Pools(3, 10, force_fp=2, force_fp_max=2, hp=10).after_spending(amount)
    assert (after.force_fp, after.fp, after.hp) == left


def test_fp_already_below_0_are_not_charged_again():
    assert Pools(-3, 10, hp=7).after_spending(2).hp == 5


def test_spending_stops_at_unconsciousness():
    pools = Pools(3, 10, force_fp=2, force_fp_max=2)
    with pytest.raises(NotAllowed, match="only 15"):
        pools.after_spending(16)
    with pytest.raises(NotAllowed, match="below −10"):
        pools.after_losing(14)
    pools.after_spending(14).require_conscious()
    with pytest.raises(NotAllowed, match="unconscious"):
        pools.after_spending(15).require_conscious()


@pytest.mark.parametrize(
    ("minutes", "left"), [(9, (8, 0)), (10, (9, 0)), (29, (10, 0)), (30, (10, 1)), (999, (10, 3))]
)
def test_rest_restores_ordinary_fp_first(minutes, left):
    pools = Pools(8, 10, force_fp=0, force_fp_max=3)
    after = pools.after_resting(minutes)
    assert (after.fp, after.force_fp) == left
    assert pools.minutes_to_recover == 50
