"""Sentences that are put together from labels, and what a form knows without being told."""

import re

import pytest

from forcesheet.campaigns.forms.schemas import spec_of
from forcesheet.campaigns.models import Campaign
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.rules.wording import agreeing, with_article
from tests.tables import Person, Table

pytestmark = pytest.mark.django_db
FD = "force_and_destiny"


def test_verbs_and_articles_agree():
    many = ["wounds", "GM notes", "action dice", "ranks in Cool", "rounds saved"]
    one = ["Brawn", "stress", "bonus", "Destiny cost of the other side’s pips", "weight (pounds)"]
    assert [label for label in many + one if agreeing(label, "goes", "go") == "go"] == many
    nouns = ["item", "upgrade", "use", "8", "1", "11", "weapon"]
    assert [with_article(one).split()[0] for one in nouns] == [
        "an",
        "an",
        "a",
        "an",
        "a",
        "an",
        "a",
    ]


def test_edits_read_aloud():
    table = Table(FD)
    kira, spy = table.character(), table.character("Spy", npc=True)
    for subject, body, sentence in [
        (spy, {"revealed": True}, "Spy is revealed to the players."),
        (spy, {"npc": False}, "Spy is now a player character."),
        (kira, {FD: {"wounds": 2}}, "Kira’s wounds go from 0 to 2."),
        (kira, {FD: {"species": "Mirialan"}}, "Kira’s species is now “Mirialan”."),
        (kira, {"notes": "Owes a Hutt."}, "Kira’s notes are written."),
        (
            table,
            {"options": {"morality_needs_conflict": True}},
            "The setting “Morality needs Conflict” is turned on.",
        ),
    ]:
        table.gm.ok("PATCH", subject.path, body)
        assert table.events()[0]["summary"] == sentence


def test_a_row_is_counted_and_renamed_in_plain_words():
    table = Table("gurps")
    kira = table.character()
    row = kira.act("traits.add", name="Bully", points=-10)["id"]
    assert table.events()[0]["summary"] == "Kira gains the trait “Bully” (−10 points)."
    kira.act("traits.edit", id=row, name="Callous")
    assert table.events()[0]["summary"] == "Kira’s trait “Bully” is now called “Callous”."


def test_rolls_and_fights_read_aloud():
    table = Table(FD)
    kira = table.character()
    table.act("session.start", trigger_die=8)
    assert "An 8 triggers the Morality of nobody." in table.events()[0]["summary"]
    kira.act("critical", dice=[7])
    assert "Kira suffers a critical injury on a roll of 7:" in table.events()[0]["summary"]
    table.act("encounter.start", characters=[kira.id])
    assert "An encounter begins, with Kira." in table.events()[0]["summary"]


def test_choosing_nobody_is_refused_in_a_sentence():
    refusal = Table(FD).refusal("conflict_several", characters=[], amount=1)
    assert refusal == (422, "Choose at least one under “Who”.")


def test_ranges_are_listed_by_distance():
    choices = spec_of(ACTIONS[f"{FD}.weapons.add"].form).at("range").choices
    assert [key for key in choices if key] == ["engaged", "short", "medium", "long", "extreme"]


@pytest.mark.parametrize("cost", ["per_pip", "per_check"])
def test_beginning_a_campaign_asks_what_destiny_costs(cost):
    gm = Person("gm")
    assert f'name="destiny_cost" value="{cost}"' in gm.browser.get("/").text
    gm.browser.post("/", {"name": "Ashes", "systems": [FD], "destiny_cost": cost})
    made = gm.ok("GET", f"/campaigns/{Campaign.objects.get().pk}")
    assert made["options"]["destiny_cost"] == cost


def test_the_nav_computer_remembers_the_partys_ship_and_no_hidden_one():
    table = Table("mutants_masterminds")
    pilot = {"skills": {"astrogate": 4}}
    dace, ilu = table.character("Dace", **pilot), table.character("Ilu", **pilot)
    dace.act("astrogate", hyperdrive=0.5, jury_rigged=True, data_age_days=1)
    table.character("Spy", npc=True, **pilot).act("astrogate", hyperdrive=7, data_age_days=1)
    dialog = table.owner.browser.get(ilu.route("astrogate"), headers={"HX-Request": "true"}).text
    assert re.search(r'name="hyperdrive"[^>]* value="0.5"', dialog)
    assert re.search(r'name="jury_rigged"[^>]* checked', dialog)
