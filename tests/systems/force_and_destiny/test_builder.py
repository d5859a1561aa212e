"""The builder's moves, and the pages that draw trees. Figures come from the rules page."""

import pytest

from forcesheet.campaigns.forms import parse
from forcesheet.campaigns.models import Campaign
from forcesheet.systems.force_and_destiny.display.builder import Builder
from forcesheet.systems.force_and_destiny.display.drafts import Wishes
from tests.catalogue.stocking import sample, stock
from tests.systems.force_and_destiny.playing import words_on
from tests.systems.force_and_destiny.test_building import built
from tests.tables import Table

SORESU = ("set species HUMAN", "set career GUARD", "set specialization SORESU")


class Visit:
    """The builder, as its script drives it."""

    def __init__(self, table, address=""):
        self.table, self.address = table, address
        self.url = f"{table.path}/build/force_and_destiny"

    def move(self, *moves):
        for move in moves:
            self.reply = self.table.owner.browser.get(f"{self.url}?{self.address}&move={move}")
            assert self.reply.status_code == 200, (move, self.reply.text)
            self.page = self.reply.context["page"]
            self.address = self.page.address
        return self.page

    def build(self):
        return self.table.owner.browser.post(
            f"{self.table.path}/actions/force_and_destiny.build",
            f"{self.page.submission}&name=Kira",
            "application/x-www-form-urlencoded",
        )


def test_trying_another_career_and_coming_back_loses_nothing(table):
    visit = Visit(table)
    chosen = ("toggle career_ranks brawl", "toggle talents 1.3", "more characteristics brawn")
    first = visit.move(*SORESU, *chosen)
    assert first.plan.xp_left == 110 - 5 - 30
    other = visit.move("set career CONSULAR")
    assert (other.draft.specialization, other.draft.career_ranks) == ("", [])
    assert (other.plan.xp_left, other.broken_rules) == (110 - 30, [])
    assert visit.move("set career GUARD").draft == first.draft
    assert visit.move("set specialization PROTECT").draft.talents == []


def test_giving_a_box_back_takes_what_hung_from_it(table):
    visit = Visit(table)
    boxes = ("talents 1.1", "talents 2.1", "powers MOVE", "upgrades MOVE:2.1", "upgrades MOVE:3.1")
    page = visit.move(*SORESU, *(f"toggle {one}" for one in boxes))
    assert page.plan.xp_left == 110 - (5 + 10) - (10 + 5 + 5)
    page = visit.move("toggle talents 1.1", "toggle upgrades MOVE:2.1")
    assert (page.plan.xp_left, page.problems) == (100, [])


def test_a_free_rank_that_would_pass_rank_2_is_not_offered(table):
    visit = Visit(table)
    page = visit.move("set species MIRIALAN", *SORESU[1:], "toggle career_ranks discipline")
    allowed = {one.key: one.allowed for one in page.picks[1].skills}
    assert (allowed["discipline"], allowed["lightsaber"]) == (False, True)


def test_an_address_with_entries_that_are_gone_keeps_the_rest(table):
    stale = "species=GONE&career=GUARD&items=gear:GONE&items=gear:STIMPACK&powers=GONE&from=chat"
    page = Visit(table, stale).move("go gear")
    assert (page.draft.career, page.draft.items) == ("GUARD", ["gear:STIMPACK"])
    assert page.missing.key == "species"


@pytest.mark.parametrize("query", ["move=fly", "move=more+characteristics+luck", "start=x"])
def test_a_move_that_makes_no_sense_is_refused(table, query):
    assert table.owner.browser.get(f"{Visit(table).url}?{query}").status_code == 422


def test_every_step_draws_with_nothing_chosen_and_with_everything(table):
    for moves in ((), (*SORESU, "toggle powers MOVE", "more items gear:STIMPACK")):
        visit = Visit(table)
        for step in visit.move(*moves, "").steps:
            assert visit.move(f"go {step.key}").step == step
    assert visit.build().status_code == 302


def test_every_species_of_a_real_data_set_can_be_given_all_its_choices(table):

    stock(table, sample("catalogues/oggdude-data.zip"))
    campaign = Campaign.objects.get()
    start = Builder(campaign, parse(Wishes, {"career": "GUARD", "specialization": "SORESU"}))
    assert len(start.species) >= 119

    def moved(page, move):
        return Builder(campaign, page.wishes.model_copy(update={"move": move}))

    for species, _ in start.species:
        page = moved(start, f"set species {species.key}")
        while choice := next((one for one, taken in page.choices if not taken), None):
            page = moved(page, f"set species_options {choice.options[-1].key}")
            assert choice.options[-1].key in page.draft.species_options, species.name
        while free := [
            one.key
            for picks in page.picks
            for one in picks.skills
            if picks.field == "species_ranks" and one.allowed and not one.taken
        ]:
            page = moved(page, f"toggle species_ranks {free[0]}")
        unmade = [one for one in page.plan.warnings if one.field.startswith("species")]
        assert page.plan.problems + unmade == [], species.name


def test_a_trees_links_and_wide_boxes_are_laid_out(table):
    kira = built(table, powers=["MOVE"], upgrades=["MOVE:2.1"])
    reply = table.owner.browser.get(f"{kira.path}/pages/force_and_destiny/powers")
    (basic, _), (_, below), (third, _), *_ = reply.context["page"].trees[0].rows
    assert [one.state.box.span for one in (*basic, *third)] == [4, 1, 1, 2]
    assert [(link.towards, link.column, link.lit) for link in below] == [
        ("up", column, column == 1) for column in (1, 2, 3, 4)
    ]


def test_a_teammate_reads_the_trees_and_is_offered_no_purchase(table):
    kira = built(table)
    path = f"{kira.path}/pages/force_and_destiny/talents"
    assert "Learn for 5 XP" in words_on(table.owner, path)
    theirs = words_on(table.teammate, path)
    assert ("Toughened" in theirs, "Learn for" in theirs) == (True, False)


def test_only_a_system_that_is_played_has_its_pages(db):
    table = Table("gurps")
    paths = (
        f"{table.path}/build/force_and_destiny",
        f"{table.path}/build/gurps",
        f"{table.character().path}/pages/force_and_destiny/talents",
    )
    assert [table.owner.browser.get(path).status_code for path in paths] == [404] * 3
