"""Building, advancing and what applies itself. Figures are worked out from the rules page."""

import pytest

from forcesheet.campaigns.forms import parse
from forcesheet.campaigns.models import Campaign, Character
from forcesheet.systems.force_and_destiny.actions.creation import DraftForm, plan_of
from forcesheet.systems.force_and_destiny.models import Specialization
from forcesheet.systems.force_and_destiny.stats.training import talent_boxes
from tests.systems.force_and_destiny.playing import latest
from tests.tables import Subject, Table

GUARDIAN = {
    "name": "Kira",
    "species": "HUMAN",
    "career": "GUARD",
    "specialization": "SORESU",
    "species_ranks": ["stealth", "charm"],
    "career_ranks": ["discipline", "cool", "brawl"],
    "specialization_ranks": ["lightsaber", "discipline"],
    "characteristics": {"intellect": 3},
}
TOUGHENED = {"specialization": "SORESU", "row": 1, "column": 3}


def built(table, **changes):
    made = table.act("build", by=table.owner, **GUARDIAN | changes)["character"]
    return Subject(f"/characters/{made}", table.gm, table.owner, table.system)


def row_of(character, rows, name):
    return next(one for one in character[rows] if one["name"] == name)


def test_first_purchases_are_part_of_the_one_event(table):
    first = {
        "talents": ["2.1", "1.1", "1.3"],
        "powers": ["MOVE"],
        "upgrades": ["MOVE:2.1"],
        "mentor": True,
        "skills": {"cool": 2},
        "items": ["gear:STIMPACK", "gear:STIMPACK", "gear:BACKPACK"],
    }
    before = len(table.events())
    kira = built(table, **first)
    assert len(table.events()) == before + 1
    xp = 110 - 30 - 10 - (5 + 5 + 10) - 5 - 5
    assert kira["xp", "credits", "wound_threshold", "encumbrance_threshold"] == (xp, 400, 14, 11)
    assert sum(entry["amount"] for entry in kira["xp_log"]) == xp
    plan = plan_of(Campaign.objects.get(), parse(DraftForm, GUARDIAN | first))
    assert (plan.xp_left, plan.totals["wound_threshold"]) == (xp, 14)
    assert str(plan.pools["lightsaber"]) == "1 proficiency, 2 ability"


def test_a_partial_draft_says_what_is_missing(table):
    plan = plan_of(Campaign.objects.get(), parse(DraftForm, {"species": "TWI"}))
    assert [one.field for one in plan.problems] == ["career", "specialization"]
    assert [one.field for one in plan.warnings] == ["species_options"]
    assert (plan.xp_left, plan.totals["strain_threshold"]) == (100, 13)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"species_ranks": ["cool"]}, "not offered"),
        ({"career_ranks": ["cool", "cool"]}, "different skill"),
        ({"career_ranks": ["cool", "brawl", "melee", "vigilance"]}, "not 4"),
        ({"characteristics": {"brawn": 1}}, "cannot be lowered"),
        ({"characteristics": {"brawn": 6}}, "at most 5"),
        ({"skills": {"sabacc": 1}}, "no skill called"),
        ({"species_options": ["TWISKCH"]}, "no option"),
        ({"talents": ["3.1"]}, "not joined"),
        ({"powers": ["BATMED"]}, "Force rating 2"),
        ({"items": ["armor:PAD", "gear:STIMPACK"]}, "25 credits too many"),
    ],
)
def test_an_illegal_build_is_refused_with_the_reason(table, change, why):
    assert why in table.refusal("build", **GUARDIAN | change)[1]


def test_knight_level_xp_is_not_for_characteristics(db):
    table = Table("force_and_destiny", knight_level=True)
    kira = built(table, skills={"discipline": 3}, morality_option="dark")
    assert kira["xp", "xp_total", "credits", "morality", "fallen"] == (215, 260, 9500, 29, True)
    too_much = GUARDIAN | {"characteristics": {"brawn": 5}}
    assert "Knight-level" in table.refusal("build", **too_much)[1]


def test_only_a_gm_waives_or_prices_and_the_history_says_so(table):
    kira, deep = built(table), TOUGHENED | {"row": 4}
    assert kira.refusal("buy_talent", **deep, waive=True)[0] == 403
    assert kira.refusal("buy_skill", skill="cool", price=0)[0] == 403
    assert kira.act("buy_talent", by=table.gm, **deep, waive=True, price=1)["cost"] == 1
    assert "sets the price, which would be 20 XP" in latest(table)
    assert "The GM waives" in latest(table)


def test_each_box_has_a_state_and_says_what_it_would_change(table):
    built(table, talents=["1.1"])
    kira = Character.objects.get()
    boxes = {one.box.place: one for one in talent_boxes(kira, kira.one(Specialization))}
    states = [boxes[place].state for place in ((1, 1), (2, 1), (3, 1))]
    assert states == ["owned", "within_reach", "locked"]
    assert "not joined" in boxes[3, 1].why_not
    assert boxes[1, 3].quote.changes == ("Wound threshold 12 → 14",)


def test_dedication_waits_for_its_choice_and_moves_soak_but_no_threshold(table):
    kira = built(table)
    kira.act("talent_trees.add", name="Homebrew", key="OWN", tree="DEDI DEDI SORESUTECH SORESUTECH")
    costs = [
        kira.act("buy_talent", specialization="OWN", row=1, column=column)["cost"]
        for column in (1, 3, 4)
    ]
    assert (costs, row_of(kira, "talents", "Soresu Technique")["ranks"]) == ([5, 5, 0], 1)
    dedication = row_of(kira, "talents", "Dedication")
    assert (dedication["choices_due"], kira["brawn"]) == (1, 2)
    kira.act("choose", talent=dedication["id"], characteristic="brawn")
    assert kira["brawn", "soak", "wound_threshold"] == (3, 3, 12)
    kira.set(agility=6)
    second = {"specialization": "OWN", "row": 1, "column": 2}
    assert "at most 6" in kira.refusal("buy_talent", **second, characteristic="agility")[1]
    kira.act("buy_talent", **second, characteristic="cunning")
    assert kira["brawn", "cunning"] == (3, 3)


def test_typed_modifiers_apply_and_can_be_switched_off(table):
    lines = "+1 boost on Stealth\n-1 setback on Stealth\n+1 success on Stealth\n+2 wound threshold"
    kira = table.character()
    kira.act("talents.add", name="Shadow", ranks=2, modifiers=lines)
    assert kira["wound_threshold"] == 16
    roll = {"skill": "stealth", "setback": 3, "symbols": {"failure": 1}}
    rolled = kira.act("check", **roll)
    assert (rolled["pool"]["boost"], rolled["pool"]["setback"], rolled["successes"]) == (2, 1, 1)
    assert kira.act("check", **roll, modifiers={"shadow:boost": False})["pool"]["boost"] == 0
    assert kira.refusal("check", **roll, modifiers={"shade:boost": False})[0] == 422
    assert "not a modifier" in kira.refusal("gear.add", name="Cloak", modifiers="sneaky")[1]
    kira.set(talents=[{"name": "Shadow", "ranks": 1}])
    assert kira["wound_threshold"] == 14


def test_only_the_best_suit_counts_and_only_a_marked_load_hinders(table):
    kira = table.character(soak=2, gear=[{"name": "Anvil", "encumbrance": 10}])
    for soak in (2, 1):
        kira.act("armor.add", name=f"Suit {soak}", soak=soak, worn=True, held="carried")
    assert kira["soak", "encumbrance", "encumbrance_threshold"] == (4, 10, 7)
    assert kira.act("check", skill="athletics")["pool"]["setback"] == 0
    kira.act("gear.edit", id=kira["gear"][0]["id"], held="carried")
    setbacks = [kira.act("check", skill=one)["pool"]["setback"] for one in ("stealth", "cool")]
    assert setbacks == [3, 0]


def test_ticks_clear_themselves_and_conflict_talents_charge_once_each(table):
    talents = [
        {"name": "Luck", "once_per": "session", "used": True, "conflict": True, "ranks": 3},
        {"name": "Breath", "once_per": "encounter", "used": True},
    ]
    kira, soulless = (
        table.character(talents=talents),
        table.character(talents=talents, morality=None),
    )
    table.act("scene.end")
    assert [one["used"] for one in kira["talents"]] == [True, False]
    table.act("session.start")
    assert [one["used"] for one in kira["talents"]] == [False, False]
    assert (kira["conflict"], soulless["conflict"]) == (1, 0)


def test_gear_is_handed_over_and_sold_with_totals_following(table):
    kira, vex = built(table), table.character("Vex", by=table.teammate)
    suit = kira.act("buy_item", kind="armor", key="PAD")["id"]
    kira.act("armor.edit", id=suit, worn=True)
    hidden = table.character("Spy", npc=True)
    assert kira.refusal("hand_item", kind="armor", id=suit, to=hidden.id)[0] == 404
    kira.act("hand_item", kind="armor", id=suit, to=vex.id)
    assert (kira["soak", "armor"], vex["soak"]) == ((2, []), 2)
    assert table.undo(kira.last_event).status_code == 200
    assert (kira["soak"], vex["armor"]) == (4, [])
    assert kira.act("sell_item", kind="armor", id=suit) == {"earned": 125, "credits": 125}
    assert kira["soak"] == 2


def test_force_points_go_into_upgrades_and_committing_names_one(table):
    kira = table.character(
        force_rating=2, force_powers=[{"name": "Move", "upgrades": "Range ×2\nStrength"}]
    )
    kira.act("force_roll", purpose="Move", dice=["LL", "LL"])
    assert kira.refusal("spend", light=1, upgrades={"Range": 2})[0] == 409
    assert kira.refusal("spend", light=4, upgrades={"Mastery": 1})[0] == 422
    kira.act("spend", light=4, upgrades={"range": 2, "Strength": 1})
    assert "for Move: Range twice, Strength once." in latest(table)
    kira.act("commit", purpose="Move", upgrade="strength")
    kira.act("force_powers.edit", id=kira["force_powers"][0]["id"], name="Lift")
    assert kira["committed"] == {"Lift – Strength": 1}
    assert kira.act("release", purpose="Lift") == {"force_dice": 2}


def test_linking_marks_the_boxes_and_moves_no_figure(table):
    kira = table.character(
        species="human",
        career="Guardian",
        specializations="Soresu Defender",
        soak=5,
        xp=30,
        wound_threshold_base=17,
        talents=[{"name": name} for name in ("Toughened", "Parry", "Soresu Technique", "Knack")],
        force_powers=[{"name": "Move", "upgrades": "Magnitude"}],
        armor=[{"name": "Padded Armor", "soak": 2, "worn": True}],
    )
    kira.set(brawn=3)
    assert "Knack" in str(kira.odds("link"))
    kira.act("link")
    assert kira["soak", "wound_threshold", "xp"] == (5, 17, 30)
    assert kira["talent_trees"][0]["boxes"] == "1.1 1.3 2.1"
    assert kira["force_powers"][0]["boxes"] == "1.1 2.1"
    assert kira.refusal("buy_talent", **TOUGHENED)[0] == 409
    kira.set(brawn=4)
    kira.act("armor.edit", id=kira["armor"][0]["id"], worn=False)
    assert kira["soak"] == 4


def test_an_encounters_end_clears_its_ticks(table):
    kira = table.character(talents=[{"name": "Breath", "once_per": "encounter", "used": True}])
    table.act("encounter.start", characters=[kira.id])
    table.act("encounter.end")
    assert not kira["talents"][0]["used"]
