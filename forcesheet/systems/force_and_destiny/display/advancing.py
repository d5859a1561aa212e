"""The pages on which a character spends XP and credits."""

from dataclasses import dataclass, replace
from functools import cached_property

from pydantic import Field

from forcesheet.campaigns.forms import Form
from forcesheet.campaigns.models import Character
from forcesheet.campaigns.systems import Page
from forcesheet.rules.force_and_destiny import advancing, entries
from forcesheet.rules.force_and_destiny.advancing import Quote
from forcesheet.rules.force_and_destiny.checks import Pool
from forcesheet.systems.force_and_destiny import catalogue, models
from forcesheet.systems.force_and_destiny.display import shop, trees
from forcesheet.systems.force_and_destiny.display.trees import DrawnTree
from forcesheet.systems.force_and_destiny.stats import training
from forcesheet.systems.force_and_destiny.stats.skills import KnownSkill, skills_of


class Looking(Form):
    #: The key of a tree that is not owned, to be shown in place of those that are.
    look: str = Field("", max_length=entries.LONGEST_KEY)

    def bought_first(self, owned: list[DrawnTree]) -> list[DrawnTree]:
        """Buying the tree that is being looked at leaves it at the top of the page."""
        return sorted(owned, key=lambda one: one.key != self.look)


@dataclass(frozen=True)
class Priced:
    entry: entries.Entry
    quote: Quote
    xp: int

    @property
    def why_not(self) -> str:
        return next(iter(self.quote.obstacles), advancing.shortfall(self.quote.cost, self.xp))


@dataclass(frozen=True)
class TalentsPage:
    character: Character
    query: Looking

    @cached_property
    def _prospects(self) -> training.Prospects:
        return training.Prospects.of(self.character)

    @cached_property
    def trees(self) -> list[DrawnTree]:
        return self.query.bought_first(trees.talent_trees(self.character))

    @property
    def pending(self) -> list[models.Talent]:
        return [one for one in self.character.rows(models.Talent) if one.choices_due]

    @cached_property
    def others(self) -> list[Priced]:
        """The career's and the universal ones come first, being cheaper."""
        prospects = self._prospects
        listed = catalogue.SPECIALIZATIONS.all(self.character.campaign)
        xp = prospects.trainee.xp
        priced = [Priced(e, prospects.quote(e), xp) for e in listed if not prospects.owns(e)]
        return sorted(priced, key=lambda one: one.quote.cost)

    @cached_property
    def looked_at(self) -> Priced | None:
        key = self.query.look
        return next((one for one in self.others if one.entry.key == key), None) if key else None

    @property
    def prospect(self) -> DrawnTree:
        assert self.looked_at
        entry, trainee = self.looked_at.entry, self._prospects.trainee
        assert isinstance(entry, entries.Specialization)
        talents = catalogue.TALENTS.many(self.character.campaign, (box.key for box in entry.tree))
        states = advancing.talent_states(entry.tree, (), talents, trainee)
        return DrawnTree("prospect", entry.name, entry.key, states, trainee)


@dataclass(frozen=True)
class PowersPage:
    character: Character
    query: Looking

    @cached_property
    def _trainee(self) -> advancing.Trainee:
        return training.trainee_of(self.character)

    @cached_property
    def trees(self) -> list[DrawnTree]:
        return self.query.bought_first(trees.power_trees(self.character))

    def _priced(self, power: entries.Entry, *, mentor: bool = False) -> Priced:
        assert isinstance(power, entries.Power)
        quote = advancing.power_quote(power, self._trainee, mentor=mentor)
        return Priced(power, quote, self._trainee.xp)

    @cached_property
    def others(self) -> list[Priced]:
        listed = catalogue.POWERS.all(self.character.campaign)
        return [self._priced(e) for e in listed if not training.knows_power(self.character, e)]

    @cached_property
    def looked_at(self) -> Priced | None:
        key = self.query.look
        return next((one for one in self.others if one.entry.key == key), None) if key else None

    @property
    def with_mentor(self) -> Priced | None:
        """None if a mentor would save nothing."""
        assert self.looked_at
        taught = self._priced(self.looked_at.entry, mentor=True)
        return taught if taught.quote.cost < self.looked_at.quote.cost else None

    @property
    def prospect(self) -> DrawnTree:
        assert self.looked_at
        power = self.looked_at.entry
        assert isinstance(power, entries.Power)
        upgrades = catalogue.UPGRADES.many(self.character.campaign, (b.key for b in power.tree))
        states = advancing.upgrade_states(power, (), upgrades, self._trainee)
        return DrawnTree("prospect", power.name, power.key, states, self._trainee)


def next_rank_cost(known: KnownSkill) -> int | None:
    """None for a skill that can go no higher."""
    quote = advancing.skill_quote(known.skill.name, known.ranks, career=known.career)
    return None if quote.obstacles else quote.cost


@dataclass(frozen=True)
class NextRank:
    known: KnownSkill
    xp: int

    @property
    def pool(self) -> Pool:
        return replace(self.known, ranks=self.known.ranks + 1).pool

    @property
    def shortfall(self) -> str:
        return advancing.shortfall(next_rank_cost(self.known) or 0, self.xp)


def _skills(character: Character, _: Form) -> dict[str, list[NextRank]]:
    xp = character.one(models.ForceSheet).xp
    ranks = [NextRank(known, xp) for known in skills_of(character).values()]
    return {
        "Career skills": [one for one in ranks if one.known.career],
        "Other skills": [one for one in ranks if not one.known.career],
    }


def _shop(character: Character, query: shop.ShopQuery) -> dict[str, object]:
    purse = character.one(models.ForceSheet).credits
    return {"query": query, "shelves": shop.shelves(character.campaign, query, purse)}


TALENTS = Page(Looking, TalentsPage)
POWERS = Page(Looking, PowersPage)
SKILLS = Page(Form, _skills)
SHOP = Page(shop.ShopQuery, _shop)
