import pytest

from tests.systems.force_and_destiny.playing import latest, words_on


@pytest.mark.parametrize(("damage", "wounds"), [(2, 0), (3, 0), (4, 1)])
def test_soak_stops_damage(table, damage, wounds):
    assert table.character(soak=3).act("harm", damage=damage)["wounds"] == wounds


def test_healing_stops_at_zero_and_brings_a_character_round(table):
    kira = table.character(wounds=13, strain=2)
    kira.act("harm", wounds=-1, strain=-5)
    assert kira["wounds", "strain", "incapacitated"] == (12, 0, False)
    assert latest(table).endswith("Kira is back on their feet.")


def test_harm_to_several_meets_each_ones_soak(table):
    party = [table.character(name, soak=soak) for name, soak in (("Kira", 2), ("Vex", 5))]
    table.act("harm_several", characters=[one.id for one in party], damage=7)
    assert [one["wounds"] for one in party] == [5, 2]


def test_every_award_and_purchase_is_logged(table):
    kira = table.character(force_powers=[{"name": "Move"}])
    table.act("award_xp_several", characters=[kira.id], amount=40, reason="The vault")
    kira.act("talent", name="Grit", xp=5)
    assert kira.act("talent", name="grit", xp=10)["ranks"] == 2
    kira.act("upgrade", power=kira["force_powers"][0]["id"], name="Range", xp=5)
    kira.act("skill", skill="cool", ranks=1, xp=5)
    assert kira["xp", "xp_total"] == (15, 40)
    assert kira["force_powers"][0]["upgrades"] == "Range"
    assert [(one["amount"], one["reason"]) for one in kira["xp_log"]] == [
        (40, "The vault"),
        (-5, "The talent Grit"),
        (-10, "Rank 2 of Grit"),
        (-5, "The Range upgrade of Move"),
        (-5, "Cool 1"),
    ]


@pytest.mark.parametrize(
    ("action", "params"),
    [
        ("spend_xp", {"amount": 5}),
        ("talent", {"name": "Grit", "xp": 5}),
        ("skill", {"skill": "cool", "ranks": 1, "xp": 5}),
    ],
)
def test_what_cannot_be_paid_for_is_not_gained(table, action, params):
    refusal = table.character(xp=4).refusal(action, **params)
    assert refusal == (409, "That costs 5 XP, and Kira has 4.")


def test_a_force_talent_needs_a_rating_however_it_is_added(table):
    dace = table.character("Dace", force_rating=0, talents=[{"name": "Grit"}])
    grit = dace["talents"][0]["id"]
    assert dace.refusal("talent", name="Insight", force=True)[0] == 409
    assert dace.refusal("talents.add", name="Insight", force=True)[0] == 409
    assert dace.refusal("talents.edit", id=grit, force=True)[0] == 409


def test_committing_every_die_does_not_bar_a_force_talent(table):
    kira = table.character(force_rating=1)
    kira.act("commit")
    assert kira.act("talent", name="Insight", force=True)["ranks"] == 1


def test_worn_armour_weighs_three_less(table):
    kira = table.character(
        brawn=3,
        armor=[{"name": "Robes", "encumbrance": 4, "worn": True}],
        gear=[{"name": "Rope", "encumbrance": 2, "quantity": 3}],
    )
    gear = words_on(table.owner, f"{kira.path}?tab=force_and_destiny.gear")
    assert "Encumbrance 7" in gear
    assert "Can carry 8" in gear
