"""What each step of the builder shows."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from forcesheet.campaigns.models import Campaign
from forcesheet.campaigns.systems import Page
from forcesheet.catalogue.kinds import folded
from forcesheet.rules.force_and_destiny import advancing, creation, entries
from forcesheet.rules.force_and_destiny.checks import Pool
from forcesheet.rules.force_and_destiny.creation import Plan, Problem
from forcesheet.rules.force_and_destiny.skills import CHARACTERISTICS, SKILLS, skill_name
from forcesheet.systems.force_and_destiny import catalogue
from forcesheet.systems.force_and_destiny.actions.creation import plan_of
from forcesheet.systems.force_and_destiny.display import drafts, shop
from forcesheet.systems.force_and_destiny.display.advancing import Priced
from forcesheet.systems.force_and_destiny.display.trees import DrawnTree

_PICKS = {
    "career_skills": "Further career skills",
    "career_ranks": "From your career",
    "specialization_ranks": "From your specialization",
    # Last, as it may list nearly every skill.
    "species_ranks": "From your species",
}
_FIGURES = {
    "wound_threshold": "Wounds",
    "strain_threshold": "Strain",
    "soak": "Soak",
    "force_rating": "Force rating",
    "encumbrance_threshold": "Can carry",
}


@dataclass(frozen=True)
class Step:
    key: str
    label: str
    #: Those of the draft's fields whose problems are mended here.
    fields: tuple[str, ...] = ()


STEPS = (
    Step("species", "Species", ("species", "species_options")),
    Step("career", "Career", ("career",)),
    Step("specialization", "Specialization", ("specialization",)),
    Step("ranks", "Free ranks", tuple(_PICKS)),
    # Its XP can go on characteristics, so it comes before them.
    Step("morality", "Morality"),
    Step("characteristics", "Characteristics", ("characteristics", "xp")),
    Step("talents", "Talents", ("talents",)),
    Step("powers", "Force powers", ("powers", "upgrades")),
    Step("skills", "Skills", ("skills",)),
    Step("gear", "Gear", ("items",)),
    Step("finish", "Finish"),
)


@dataclass(frozen=True)
class Pick:
    key: str
    name: str
    pool: Pool | None
    taken: bool
    allowed: bool


@dataclass(frozen=True)
class Picks:
    field: str
    title: str
    taken: int
    count: int
    skills: list[Pick]


@dataclass(frozen=True)
class Raisable:
    """A characteristic or a skill."""

    key: str
    name: str
    value: int
    can_lower: bool
    #: Of the next step, if there is one.
    cost: int | None
    affordable: bool
    #: A skill's own, or those of a characteristic's trained skills.
    pools: list[tuple[str, Pool]]


class Builder:
    steps = STEPS
    morality_options = creation.MORALITY_OPTIONS

    def __init__(self, campaign: Campaign, wishes: drafts.Wishes) -> None:
        self.campaign = campaign
        self.wishes = drafts.moved(campaign, wishes)
        self.draft = drafts.draft_of(campaign, self.wishes)
        self.plan = plan_of(campaign, self.draft)
        at = next((n for n, one in enumerate(STEPS) if one.key == self.wishes.step), 0)
        self.step = STEPS[at]
        self.previous = STEPS[at - 1] if at else None
        self.following = next(iter(STEPS[at + 1 :]), None)

    @property
    def address(self) -> str:
        return drafts.query_of(self.wishes)

    @property
    def submission(self) -> str:
        return drafts.query_of(self.draft)

    @property
    def view(self) -> str:
        """When it changes, the page is read from the top again."""
        chosen = self.draft.species if self.step.key == "species" else ""
        return f"{self.step.key} {chosen} {self.wishes.shelf} {self.wishes.start}"

    def _placed(self, problems: list[Problem]) -> list[tuple[Step, str]]:
        return [(step, one.text) for step in STEPS for one in problems if one.field in step.fields]

    @property
    def problems(self) -> list[tuple[Step, str]]:
        return self._placed(self.plan.problems)

    @property
    def warnings(self) -> list[tuple[Step, str]]:
        return self._placed(self.plan.warnings)

    @property
    def broken_rules(self) -> list[tuple[Step, str]]:
        """An origin that is yet to be chosen is no mistake."""
        return self._placed([p for p in self.plan.problems if getattr(self.draft, p.field, True)])

    @property
    def missing(self) -> Step | None:
        """The first origin that this step needs and the draft lacks."""
        before = STEPS[: min(3, STEPS.index(self.step))] if self.following else ()
        needed = before[1:] if self.step.key in ("career", "specialization") else before
        return next((one for one in needed if not getattr(self.draft, one.key)), None)

    @cached_property
    def _pools(self) -> dict[str, Pool]:
        return self.plan.pools

    @property
    def scores(self) -> list[tuple[str, int]]:
        totals = self.plan.totals
        return [(name.capitalize(), totals[name]) for name in CHARACTERISTICS]

    @property
    def figures(self) -> list[tuple[str, int]]:
        totals = self.plan.totals
        named = [(label, totals[stat]) for stat, label in _FIGURES.items()]
        return [*named, ("Morality", self.plan.option.morality)]

    @property
    def trained(self) -> list[tuple[str, Pool]]:
        return [
            (skill_name(key), pool) for key, pool in self._pools.items() if key in self.plan.ranks
        ]

    @cached_property
    def all_species(self) -> list[entries.Species]:
        return catalogue.SPECIES.all(self.campaign)

    @property
    def species(self) -> list[tuple[entries.Species, list[tuple[str, int]]]]:
        words = folded(self.wishes.q).split()
        return [
            (one, [(name.capitalize(), getattr(one, name)) for name in CHARACTERISTICS])
            for one in self.all_species
            if all(word in folded(one.name) for word in words)
        ]

    @property
    def choices(self) -> list[tuple[entries.Choice, list[entries.Option]]]:
        return list(creation.choices_of(self.plan.species, self.draft.species_options))

    @property
    def careers(self) -> list[entries.Career]:
        """Those that use the Force come first."""
        return sorted(catalogue.CAREERS.all(self.campaign), key=lambda one: not one.force_rating)

    @property
    def specializations(self) -> list[entries.Specialization]:
        career = self.plan.draft.career
        keys = career.specializations if career else ()
        return list(catalogue.SPECIALIZATIONS.many(self.campaign, keys).values())

    def _may_pick(self, name: str, skill: str) -> bool:
        bare = replace(self.plan.draft, skills={}, talents=(), powers=(), items=())
        change: dict[str, Any] = {name: [*getattr(bare, name), skill]}
        return len(Plan(replace(bare, **change)).problems) <= len(Plan(bare).problems)

    @property
    def picks(self) -> list[Picks]:
        offers = drafts.pick_offers(self.plan)
        return [self._picks(name, offers[name]) for name in _PICKS if offers[name]]

    def _picks(self, name: str, offers: list[tuple[int, list[str]]]) -> Picks:
        taken = getattr(self.draft, name)
        count = sum(min(most, len(among)) for most, among in offers)
        skills = [
            Pick(
                key,
                skill_name(key),
                self._pools.get(key),
                taken=key in taken,
                allowed=key in taken or (len(taken) < count and self._may_pick(name, key)),
            )
            for key in dict.fromkeys(key for _, among in offers for key in among)
        ]
        return Picks(name, _PICKS[name], len(taken), count, skills)

    @property
    def emotions(self) -> list[tuple[entries.Emotion, entries.Emotion | None]]:
        listed = {one.key: one for one in catalogue.EMOTIONS.all(self.campaign)}
        return [(one, listed.get(one.weakness)) for one in listed.values() if one.strength]

    @property
    def characteristics(self) -> list[Raisable]:
        plan, raisable = self.plan, []
        for name, score in plan.scores.items():
            cost = creation.step_cost(score + 1)
            own = [key for key, skill in SKILLS.items() if skill.characteristic == name]
            shown = [key for key in own if key in plan.ranks] or own[:1]
            raisable.append(
                Raisable(
                    name,
                    name.capitalize(),
                    score,
                    can_lower=score > plan.starting_scores[name],
                    cost=cost if score < creation.HIGHEST_CHARACTERISTIC else None,
                    affordable=cost <= plan.xp_left_for_characteristics,
                    pools=[(skill_name(key), self._pools[key]) for key in shown],
                )
            )
        return raisable

    def _skill(self, key: str) -> Raisable:
        plan = self.plan
        ranks = plan.ranks.get(key, 0)
        cost = advancing.rank_cost(ranks + 1, career=plan.is_career(key))
        return Raisable(
            key,
            skill_name(key),
            ranks,
            can_lower=ranks > plan.free_ranks[key],
            cost=cost if ranks < plan.most_ranks else None,
            affordable=cost <= plan.xp_left,
            pools=[("", self._pools[key])],
        )

    @property
    def skills(self) -> dict[str, list[Raisable]]:
        return {
            title: [self._skill(key) for key in SKILLS if self.plan.is_career(key) == career]
            for title, career in (("Career skills", True), ("Other skills", False))
        }

    @property
    def tree(self) -> DrawnTree | None:
        plan, trainee = self.plan, self.plan.trainee
        if not (entry := plan.draft.specialization):
            return None
        owned = [box.place for box in plan.talent_boxes]
        states = advancing.talent_states(entry.tree, owned, plan.draft.talent_entries, trainee)
        return DrawnTree("tree", entry.name, entry.key, states, trainee)

    @property
    def powers(self) -> list[tuple[Priced, str, DrawnTree | None]]:
        """Each with what its basic power does, and its tree once it is taken."""
        plan, trainee, mentor = self.plan, self.plan.trainee, self.draft.mentor
        listed = catalogue.POWERS.all(self.campaign)
        basics = catalogue.UPGRADES.many(self.campaign, (one.tree[0].key for one in listed))
        powers = []
        for number, power in enumerate(listed):
            tree = None
            if boxes := plan.power_boxes.get(power.key):
                owned = [box.place for box in boxes]
                states = advancing.upgrade_states(power, owned, plan.draft.upgrade_entries, trainee)
                tree = DrawnTree(f"power-{number}", power.name, power.key, states, trainee)
            quote = advancing.power_quote(power, trainee, mentor=mentor)
            summary = power.summary or advancing.upgrade_in(basics, power.tree[0].key).summary
            powers.append((Priced(power, quote, trainee.xp), summary, tree))
        return powers

    @property
    def shelves(self) -> list[shop.Shelf]:
        return shop.shelves(self.campaign, self.wishes, self.plan.credits_left)

    @cached_property
    def basket(self) -> list[tuple[str, entries.Item, int]]:
        # The plan lists the items in the order of their first purchase, as a Counter does.
        counts, items = Counter(self.draft.items), dict.fromkeys(self.plan.draft.items)
        return [(key, item, n) for (key, n), item in zip(counts.items(), items, strict=True)]


BUILDER = Page(drafts.Wishes, Builder)
