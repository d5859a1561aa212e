"""Building a character. `Plan` takes a draft at any stage, and never refuses one."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from forcesheet.rules.force_and_destiny import advancing, bonuses, entries
from forcesheet.rules.force_and_destiny.advancing import Quote, Trainee
from forcesheet.rules.force_and_destiny.bonuses import Applied, Source
from forcesheet.rules.force_and_destiny.checks import Pool
from forcesheet.rules.force_and_destiny.encumbrance import BASE_THRESHOLD
from forcesheet.rules.force_and_destiny.entries import Heritage, SkillChoice
from forcesheet.rules.force_and_destiny.morality import START
from forcesheet.rules.force_and_destiny.skills import CHARACTERISTICS, SKILLS, skill_name
from forcesheet.rules.force_and_destiny.trees import Box, Place, Tree, box_at
from forcesheet.rules.modifiers import Modifier, total
from forcesheet.rules.wording import counted

CREDITS = 500
HIGHEST_CHARACTERISTIC = 5
SPECIALIZATION_RANKS = 2
KNIGHT_XP = 150
KNIGHT_CREDITS = 9_000
_A_STEP = 10


@dataclass(frozen=True)
class MoralityOption:
    label: str
    xp: int = 0
    credits: int = 0
    morality: int = START
    fallen: bool = False


MORALITY_OPTIONS = {
    "xp": MoralityOption("10 more XP", xp=10),
    "credits": MoralityOption("2,500 more credits", credits=2_500),
    "split": MoralityOption("5 more XP and 1,000 more credits", xp=5, credits=1_000),
    "dark": MoralityOption("Start at Morality 29, fallen", morality=29, fallen=True),
    "light": MoralityOption("Start at Morality 71, a paragon", morality=71),
}


@dataclass(frozen=True)
class Draft:
    species: entries.Species | None = None
    career: entries.Career | None = None
    specialization: entries.Specialization | None = None
    species_options: Sequence[str] = ()
    species_ranks: Sequence[str] = ()
    career_ranks: Sequence[str] = ()
    specialization_ranks: Sequence[str] = ()
    #: The further career skills of a specialization that lets the player pick some.
    career_skills: Sequence[str] = ()
    #: The values to reach.
    characteristics: Mapping[str, int] = field(default_factory=dict)
    skills: Mapping[str, int] = field(default_factory=dict)
    morality_option: str = ""
    knight_level: bool = False
    #: Boxes of the specialization's tree, in any order.
    talents: Sequence[Place] = ()
    #: Each with the boxes of its upgrades.
    powers: Sequence[tuple[entries.Power, Sequence[Place]]] = ()
    mentor: bool = False
    #: One for each that is bought.
    items: Sequence[entries.Item] = ()
    #: The catalogue's entries for the keys that the species and the trees name.
    talent_entries: Mapping[str, entries.Talent] = field(default_factory=dict)
    upgrade_entries: Mapping[str, entries.Upgrade] = field(default_factory=dict)


@dataclass(frozen=True)
class Problem:
    #: The draft's field in which to mend it.
    field: str
    text: str


def step_cost(value: int) -> int:
    """Of raising a characteristic to this value from the one below."""
    return _A_STEP * value


def choices_of(
    source: entries.Species | entries.Option, keys: Collection[str]
) -> Iterator[tuple[entries.Choice, list[entries.Option]]]:
    """Each choice that is open, with the options taken in it. A sub-species may open more."""
    for choice in source.choices:
        taken = [one for one in choice.options if len(choice.options) == 1 or one.key in keys]
        yield choice, taken
        for option in taken[:1]:
            yield from choices_of(option, keys)


def heritage_of(species: entries.Species, keys: Collection[str]) -> list[Heritage]:
    """The species, and then the options that apply."""
    return [species, *(one for _, taken in choices_of(species, keys) for one in taken[:1])]


def lasting_bonuses(part: Heritage) -> tuple[entries.Bonus, ...]:
    """A characteristic's goes into the starting score instead."""
    return tuple(one for one in part.bonuses if one.stat != "characteristic")


def skills_offered(
    choice: SkillChoice, career: Collection[str] = (), specialization: Collection[str] = ()
) -> list[str]:
    among = choice.among or tuple(SKILLS)
    if choice.within == "non_career":
        return [one for one in among if one not in career and one not in specialization]
    within = {"career": career, "specialization": specialization}.get(choice.within, among)
    return [one for one in among if one in within]


def _can_place(skills: Sequence[str], offers: Sequence[tuple[int, Sequence[str]]]) -> bool:
    """Each offer takes so many different skills. A skill may push another on to a later one."""
    placed: list[list[str]] = [[] for _ in offers]

    def place(skill: str, tried: set[tuple[int, str]]) -> bool:
        for index, (count, among) in enumerate(offers):
            held = placed[index]
            if skill not in among or skill in held or (index, skill) in tried:
                continue
            tried.add((index, skill))
            if len(held) >= count:
                moved = next((other for other in list(held) if place(other, tried)), None)
                if moved is None:
                    continue
                held.remove(moved)
            held.append(skill)
            return True
        return False

    return all(place(skill, set()) for skill in skills)


class Plan:
    """What a draft comes to. It can be built if it has no `problems`; `warnings` do not stop it."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []
        #: The XP that is given, and what it goes on.
        self.earned: list[Modifier] = []
        self.spent: list[Modifier] = []
        self.option = MORALITY_OPTIONS.get(draft.morality_option, MoralityOption(""))
        self.species = draft.species or entries.Species(key="", name="")
        self.heritage = heritage_of(self.species, draft.species_options)
        self.talents = Counter(key for part in self.heritage for key in part.talents)
        #: In an order in which they can be bought.
        self.talent_boxes: list[Box] = []
        self.power_boxes: dict[str, list[Box]] = {}
        self._check_origins()
        self._earn()
        self.starting_scores = self._starting_scores()
        self.scores = self._buy_characteristics()
        self.career_skills = self._career_skills()
        self.free_ranks = self._free_ranks()
        self._buy_talents()
        self._buy_powers()
        # Skills come last, as a talent may make one cheaper.
        self._made_career = {o.bonus.skill for o in self.applied if o.bonus.stat == "career_skill"}
        self.ranks = self._buy_skills()
        self._check_purse()

    @property
    def most_ranks(self) -> int:
        return 3 if self.draft.knight_level else 2

    @property
    def xp_total(self) -> int:
        return total(self.earned)

    @property
    def xp_spent(self) -> int:
        return total(self.spent)

    @property
    def xp_left(self) -> int:
        return self.xp_total - self.xp_spent

    @property
    def xp_left_for_characteristics(self) -> int:
        own = self.xp_total - KNIGHT_XP * self.draft.knight_level
        return min(self.xp_left, own - self._on_characteristics)

    @property
    def credits_left(self) -> int:
        given = CREDITS + self.option.credits + KNIGHT_CREDITS * self.draft.knight_level
        return given - sum(item.price for item in self.draft.items)

    @property
    def rank_offers(self) -> dict[str, list[tuple[int, list[str]]]]:
        """For each of the draft's lists of free ranks: how many, and among which skills."""
        career, tree = self.draft.career, self.draft.specialization
        of_career, of_tree = career.skills if career else (), self._specialization_skills
        return {
            "species_ranks": [
                (choice.count, skills_offered(choice, of_career, of_tree))
                for part in self.heritage
                for choice in part.rank_choices
            ],
            "career_ranks": [(career.free_ranks, list(of_career))] if career else [],
            "specialization_ranks": [(SPECIALIZATION_RANKS, of_tree)] if tree else [],
        }

    @property
    def base_totals(self) -> dict[str, int]:
        """Before any modifier."""
        given = [one.force_rating for one in (self.draft.career, self.draft.specialization) if one]
        return self.scores | {
            "wound_threshold": self.species.wound_threshold + self.scores["brawn"],
            "strain_threshold": self.species.strain_threshold + self.scores["willpower"],
            "soak": self.scores["brawn"],
            "melee_defense": 0,
            "ranged_defense": 0,
            "force_rating": 0 if self.species.no_force else next(filter(None, given), 0),
            "encumbrance_threshold": BASE_THRESHOLD + self.scores["brawn"],
        }

    @property
    def applied(self) -> list[Applied]:
        """Armour arrives unworn, and a weapon's own modifiers wait for its attacks."""
        draft = self.draft
        sources = [Source(part.name, lasting_bonuses(part)) for part in self.heritage]
        sources += [
            Source(one.name, one.bonuses) for one in (draft.career, draft.specialization) if one
        ]
        for key, ranks in self.talents.items():
            talent = advancing.talent_in(draft.talent_entries, key)
            sources.append(Source(talent.name, talent.bonuses, ranks))
        for power, _ in draft.powers:
            boxes = self.power_boxes.get(power.key, [])
            parts = [advancing.upgrade_in(draft.upgrade_entries, box.key) for box in boxes]
            sources += [Source(power.name, one.bonuses) for one in (power, *parts) if boxes]
        gear = [one for one in dict.fromkeys(draft.items) if isinstance(one, entries.Gear)]
        wielded = {one.skill for one in draft.items if isinstance(one, entries.Weapon)}
        return bonuses.gather([*sources, *(Source(g.name, g.bonuses) for g in gear)], (), wielded)

    @property
    def totals(self) -> dict[str, int]:
        applied = self.applied
        added = {stat: total(bonuses.terms(applied, stat)) for stat in self.base_totals}
        for stat in ("soak", "encumbrance_threshold"):
            added[stat] += added["brawn"]
        return {stat: max(0, base + added[stat]) for stat, base in self.base_totals.items()}

    @property
    def pools(self) -> dict[str, Pool]:
        applied, scores, pools = self.applied, self.totals, {}
        for key, skill in SKILLS.items():
            form = bonuses.best_characteristic(applied, key, skill.characteristic, scores)
            uses = form.bonus.characteristic if form else skill.characteristic
            lines = bonuses.for_check(applied, key, uses)
            pools[key] = bonuses.pool_with(lines, scores[uses], self.ranks.get(key, 0))
        return pools

    @property
    def trainee(self) -> Trainee:
        """For `advancing.talent_states` and `upgrade_states`, which say what can be added."""
        talents = dict(self.talents)
        return Trainee(
            self.xp_left, self.totals, talents, self.career_skills, self.species.no_force
        )

    def is_career(self, skill: str) -> bool:
        return skill in self.career_skills or not self._made_career.isdisjoint(("", skill))

    @property
    def _specialization_skills(self) -> list[str]:
        tree = self.draft.specialization
        return list(dict.fromkeys([*tree.skills, *self.draft.career_skills])) if tree else []

    def _refuse(self, name: str, text: str) -> None:
        self.problems.append(Problem(name, text))

    def _check_origins(self) -> None:
        draft = self.draft
        for name in ("species", "career", "specialization"):
            if getattr(draft, name) is None:
                self._refuse(name, f"Choose a {name}.")
        career, tree = draft.career, draft.specialization
        if career and tree and tree.key not in career.specializations:
            self._refuse("specialization", f"{tree.name} is no specialization of {career.name}.")
        if career and tree and tree.least_force_rating > career.force_rating:
            text = f"{tree.name} is meant for Force rating {tree.least_force_rating}."
            self.warnings.append(Problem("specialization", text))
        choices = list(choices_of(self.species, draft.species_options))
        offered = {option.key for choice, _ in choices for option in choice.options}
        for key in draft.species_options:
            if draft.species and key not in offered:
                self._refuse("species_options", f"{self.species.name} has no option “{key}”.")
        for choice, taken in choices:
            if len(taken) > 1:
                self._refuse("species_options", f"“{choice.name}” takes only one option.")
            elif not taken:
                text = f"No option is chosen for “{choice.name}”."
                self.warnings.append(Problem("species_options", text))

    def _earn(self) -> None:
        earned = [Modifier(part.name, part.xp) for part in self.heritage]
        earned.append(Modifier("Morality", self.option.xp))
        earned.append(Modifier("Knight level", KNIGHT_XP * self.draft.knight_level))
        self.earned = [one for one in earned if one.amount]

    def _starting_scores(self) -> dict[str, int]:
        born = bonuses.gather(Source(part.name, part.bonuses) for part in self.heritage)
        return {
            name: max(0, getattr(self.species, name) + total(bonuses.terms(born, name)))
            for name in CHARACTERISTICS
        }

    def _buy_characteristics(self) -> dict[str, int]:
        scores = {}
        for name, start in self.starting_scores.items():
            wanted, label = self.draft.characteristics.get(name, start), name.capitalize()
            if wanted < start:
                self._refuse("characteristics", f"{label} starts at {start} and cannot be lowered.")
            elif wanted > max(start, HIGHEST_CHARACTERISTIC):
                most = HIGHEST_CHARACTERISTIC
                self._refuse("characteristics", f"{label} can be raised to at most {most}.")
            if wanted > start:
                cost = sum(map(step_cost, range(start + 1, wanted + 1)))
                self.spent.append(Modifier(f"{label} {wanted}", cost))
            scores[name] = max(start, wanted)
        self._on_characteristics = total(self.spent)
        return scores

    def _career_skills(self) -> list[str]:
        career, tree = self.draft.career, self.draft.specialization
        of_career = career.skills if career else ()
        choice = tree.skill_choice if tree else None
        offers = [(choice.count, skills_offered(choice, of_career))] if choice else []
        self._check_picks("career_skills", "career skill", offers)
        return list(dict.fromkeys([*of_career, *self._specialization_skills]))

    def _check_picks(self, name: str, noun: str, offers: list[tuple[int, list[str]]]) -> None:
        picks = getattr(self.draft, name)
        most = sum(min(count, len(among)) for count, among in offers)
        strays = [one for one in picks if not any(one in among for _, among in offers)]
        if len(picks) > most:
            self._refuse(name, f"There can be {counted(most, noun)} here, not {len(picks)}.")
        elif strays:
            self._refuse(name, f"{skill_name(strays[0])} is not offered as a {noun}.")
        elif not _can_place(picks, offers):
            self._refuse(name, f"Each {noun} goes to a different skill, among those offered.")
        elif left := most - len(picks):
            self.warnings.append(
                Problem(name, f"{counted(left, noun)} will be lost unless chosen.")
            )

    def _free_ranks(self) -> Counter[str]:
        ranks = Counter(skill for part in self.heritage for skill in part.ranks)
        for name, offers in self.rank_offers.items():
            self._check_picks(name, f"free {name.removesuffix('_ranks')} rank", offers)
            ranks.update(getattr(self.draft, name))
        return ranks

    def _buy_skills(self) -> dict[str, int]:
        born = Counter(skill for part in self.heritage for skill in part.ranks)
        ranks = {}
        for key in dict.fromkeys([*self.free_ranks, *self.draft.skills]):
            free, name = self.free_ranks[key], skill_name(key)
            wanted = self.draft.skills.get(key, free)
            if key not in SKILLS and not free and key not in self.career_skills:
                self._refuse("skills", f"There is no skill called “{name}”.")
            elif wanted < free:
                self._refuse("skills", f"{name} has {counted(free, 'free rank')} already.")
            elif wanted > max(self.most_ranks, born[key]):
                self._refuse("skills", f"{name} cannot pass rank {self.most_ranks} while building.")
            if wanted > free:
                steps, career = range(free + 1, wanted + 1), self.is_career(key)
                cost = sum(advancing.rank_cost(rank, career=career) for rank in steps)
                self.spent.append(Modifier(f"{name} {wanted}", cost))
            ranks[key] = max(free, wanted)
        return {key: count for key, count in ranks.items() if count}

    def _boxes(self, name: str, tree: Tree, places: Sequence[Place]) -> list[Box]:
        found = {place: box_at(tree, *place) for place in places}
        for (row, column), box in found.items():
            if box is None:
                self._refuse(name, f"The tree has no box at row {row}, column {column}.")
        return [box for box in found.values() if box]

    def _pay(self, name: str, quote: Quote) -> None:
        self.problems += [Problem(name, text) for text in quote.obstacles]
        if quote.cost:
            self.spent.append(Modifier(quote.what[:1].upper() + quote.what[1:], quote.cost))

    def _buy_talents(self) -> None:
        tree = self.draft.specialization.tree if self.draft.specialization else ()
        for box in advancing.in_reach_order(self._boxes("talents", tree, self.draft.talents)):
            talent = advancing.talent_in(self.draft.talent_entries, box.key)
            owned = [one.place for one in self.talent_boxes]
            self._pay("talents", advancing.talent_state(box, owned, talent, self.trainee).quote)
            self.talent_boxes.append(box)
            if talent.ranked or not self.talents[talent.key]:
                self.talents[talent.key] += 1

    def _buy_powers(self) -> None:
        draft, trainee = self.draft, self.trainee
        for power, places in draft.powers:
            basic = power.tree[0]
            wanted = [box for box in self._boxes("upgrades", power.tree, places) if box != basic]
            bought = self.power_boxes[power.key] = []
            for box in (basic, *advancing.in_reach_order(wanted, [basic.place])):
                owned = [one.place for one in bought]
                states = advancing.upgrade_states(
                    power, owned, draft.upgrade_entries, trainee, mentor=draft.mentor
                )
                self._pay("upgrades" if bought else "powers", states[power.tree.index(box)].quote)
                bought.append(box)

    def _check_purse(self) -> None:
        if self.draft.species and self.xp_left < 0:
            name = "characteristics" if self._on_characteristics > self.xp_total else "xp"
            self._refuse(name, f"That costs {total(self.spent):,} XP, of {self.xp_total:,}.")
        elif self.draft.species and self.xp_left_for_characteristics < 0:
            self._refuse("characteristics", "Knight-level XP cannot go on characteristics.")
        if self.credits_left < 0:
            self._refuse("items", f"That is {-self.credits_left:,} credits too many.")
