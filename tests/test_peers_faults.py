"""Faults that players have reported in other tools, each as a test of this one.

Those that need a server or a browser are in `browser/test_peers_faults.py` and
`browser/test_live_pages.py`, and hidden rolls are in each system's tests.
"""

import pytest

from tests.tables import Table


@pytest.fixture
def table(db):
    return Table("force_and_destiny")


def test_a_temporary_threshold_change_never_reaches_the_base(table):
    kira = table.character(wound_threshold_base=12, strain_threshold_base=11)
    for morality, thresholds in ((5, (14, 9)), (95, (12, 13)), (15, (13, 10)), (50, (12, 11))):
        kira.set(morality=morality)
        kira.set(soak=morality)
        assert kira["wound_threshold", "strain_threshold"] == thresholds
        assert kira["wound_threshold_base", "strain_threshold_base"] == (12, 11)


def test_committed_force_dice_are_not_rolled(table):
    kira = table.character(force_rating=3)
    kira.act("commit", count=1, purpose="Sense")
    assert "Only 2 Force dice are free" in kira.refusal("force_roll", count=3)[1]
    assert kira.act("force_roll", dice=["L", "D"]) == {"light": 1, "dark": 1}


def test_an_award_is_not_applied_again_by_the_next_purchase(table):
    kira = table.character(xp=3)
    kira.act("award_xp", by=table.gm, amount=20)
    kira.act("spend_xp", amount=5)
    assert kira["xp"] == 3 + 15
