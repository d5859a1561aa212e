"""What a catalogue lists, as plain values. Skills and characteristics go by the sheet's keys.

A field's metadata holds its limits, which are those of the sheet's column for it. The catalogue
checks them as an entry comes in.
"""

from dataclasses import dataclass, field
from typing import Any, Literal

from forcesheet.rules.force_and_destiny.trees import Tree

Characteristic = Literal["brawn", "agility", "intellect", "cunning", "willpower", "presence"]
Stat = Literal[
    "wound_threshold",
    "strain_threshold",
    "soak",
    "melee_defense",
    "ranged_defense",
    "force_rating",
    "encumbrance_threshold",
    # Of the bonus's `characteristic`.
    "characteristic",
    # The rest are of its `skill`, or of every skill if it names none.
    "damage",
    "ranks",
    "ranks_to_damage",
    "career_skill",
    # The skill may use the bonus's `characteristic`.
    "uses",
    "boost",
    "setback",
    "remove_setback",
    "upgrade",
    "difficulty_upgrade",
    "difficulty",
    # Force dice may be added to the check.
    "force_dice",
    "success",
    "advantage",
    "threat",
]
Range = Literal["", "engaged", "short", "medium", "long", "extreme"]
HEAVIEST = 999
LONGEST_KEY = 60
LONGEST_NAME = 100
LONGEST_DESCRIPTION = 10_000


def _number(default: int = 0, *, high: int, low: int = 0) -> Any:
    return field(default=default, metadata={"ge": low, "le": high})


def _text(longest: int = LONGEST_NAME) -> Any:
    return field(default="", metadata={"max_length": longest})


def _several(most: int = 100) -> Any:
    return field(default=(), metadata={"max_length": most})


@dataclass(frozen=True)
class Bonus:
    """One thing that an entry changes. A ranked talent's counts once for each rank."""

    stat: Stat
    amount: int = _number(1, low=-99, high=99)
    skill: str = _text()
    characteristic: Characteristic | Literal[""] = ""
    #: It applies only while wearing armour, or wielding a weapon of this skill.
    requires: Literal["", "armor", "brawl", "melee", "lightsaber"] = ""
    #: And only with at least this much soak.
    least_soak: int = _number(high=99)
    #: It counts once, whatever the ranks.
    once: bool = False


@dataclass(frozen=True, kw_only=True)
class Entry:
    key: str = field(metadata={"min_length": 1, "max_length": LONGEST_KEY})
    name: str = field(metadata={"min_length": 1, "max_length": LONGEST_NAME})
    book: str = _text()
    page: int = _number(high=9_999)
    #: One line of our own.
    summary: str = _text(300)
    #: Plain text, with dice and symbols as `[boost]`.
    description: str = _text(LONGEST_DESCRIPTION)
    bonuses: tuple[Bonus, ...] = _several(200)

    @property
    def source(self) -> str:
        return ", ".join(filter(None, (self.book, f"page {self.page}" if self.page else "")))


@dataclass(frozen=True)
class SkillChoice:
    """So many different skills, picked by the player."""

    count: int = _number(1, low=1, high=20)
    #: Empty for any skill.
    among: tuple[str, ...] = _several()
    #: Narrows them to the career's, the first specialization's, or those of neither.
    within: Literal["", "career", "specialization", "non_career"] = ""


@dataclass(frozen=True, kw_only=True)
class Item(Entry):
    category: str = _text()
    price: int = _number(high=2_000_000_000)
    rarity: int = _number(high=99)
    restricted: bool = False
    encumbrance: int = _number(high=HEAVIEST)


@dataclass(frozen=True, kw_only=True)
class Weapon(Item):
    #: Empty if it uses none of the standard skills.
    skill: str = _text()
    damage: int = _number(high=999)
    adds_brawn: bool = False
    critical: int = _number(high=20)
    range: Range = ""
    qualities: str = _text(1_000)


@dataclass(frozen=True, kw_only=True)
class Armor(Item):
    """Its soak and defence are not repeated among its bonuses."""

    soak: int = _number(high=99)
    defense: int = _number(high=20)


@dataclass(frozen=True, kw_only=True)
class Gear(Item):
    pass


@dataclass(frozen=True, kw_only=True)
class Heritage(Entry):
    """What a species, a sub-species and an option can each give."""

    #: Free ranks: a skill is listed once for each.
    ranks: tuple[str, ...] = _several()
    #: Free ranks that the player places, one in each skill.
    rank_choices: tuple[SkillChoice, ...] = _several()
    #: Keys: a talent is listed once for each rank.
    talents: tuple[str, ...] = _several()
    weapons: tuple[Weapon, ...] = _several()
    #: A species' starting XP, or what an option adds to it.
    xp: int = _number(low=-1_000, high=1_000)


@dataclass(frozen=True)
class Choice:
    """One of its options is taken. If there is only one, it applies by itself."""

    key: str
    name: str
    options: tuple["Option", ...] = field(metadata={"min_length": 1, "max_length": 100})


@dataclass(frozen=True, kw_only=True)
class Option(Heritage):
    """A sub-species is one too, and may bring further choices."""

    choices: tuple[Choice, ...] = _several()


@dataclass(frozen=True, kw_only=True)
class Figures(Entry):
    brawn: int = _number(2, high=20)
    agility: int = _number(2, high=20)
    intellect: int = _number(2, high=20)
    cunning: int = _number(2, high=20)
    willpower: int = _number(2, high=20)
    presence: int = _number(2, high=20)
    wound_threshold: int = _number(10, high=900)
    strain_threshold: int = _number(10, high=900)


#: The key of the choice between a species' sub-species.
SUB_SPECIES = "SUBSPECIES"


@dataclass(frozen=True, kw_only=True)
class Species(Figures, Heritage):
    """Its thresholds are before Brawn and Willpower."""

    choices: tuple[Choice, ...] = _several()
    no_force: bool = False


@dataclass(frozen=True, kw_only=True)
class Career(Entry):
    skills: tuple[str, ...] = _several()
    specializations: tuple[str, ...] = _several()
    free_ranks: int = _number(4, high=20)
    force_rating: int = _number(high=20)


@dataclass(frozen=True, kw_only=True)
class Specialization(Entry):
    skills: tuple[str, ...] = _several()
    #: Further career skills that the player picks.
    skill_choice: SkillChoice | None = None
    universal: bool = False
    #: Given only to a character who has none.
    force_rating: int = _number(high=20)
    least_force_rating: int = _number(high=20)
    tree: Tree = field(default=(), metadata={"max_length": 100})


@dataclass(frozen=True, kw_only=True)
class Talent(Entry):
    ranked: bool = False
    force: bool = False
    activation: Literal["passive", "action", "maneuver", "incidental", "out_of_turn"] = "passive"
    #: Gained as each session starts.
    conflict: int = _number(high=99)
    once_per: Literal["", "session", "encounter"] = ""
    #: Added to a characteristic that the player picks.
    characteristic_choice: int = _number(high=6)
    skill_choice: SkillChoice | None = None
    #: What the picked skills get: they become career skills, add their ranks to damage, or neither.
    chosen_skills: Literal["", "career", "damage"] = ""


@dataclass(frozen=True, kw_only=True)
class Upgrade(Entry):
    """A box of a Force power's tree. The basic power is one too."""


@dataclass(frozen=True, kw_only=True)
class Power(Entry):
    least_force_rating: int = _number(1, low=1, high=20)
    #: Its first box is the basic power, and holds its price.
    tree: Tree = field(metadata={"min_length": 1, "max_length": 100})


@dataclass(frozen=True, kw_only=True)
class Emotion(Entry):
    strength: bool = False
    #: The key of the weakness that the book pairs with a strength.
    weakness: str = _text(LONGEST_KEY)


@dataclass(frozen=True)
class Ranked:
    """An adversary's skill (by key), or its talent or ability (by name)."""

    name: str = field(metadata={"min_length": 1, "max_length": LONGEST_NAME})
    ranks: int = _number(1, high=20)
    #: The characteristic that a skill uses in place of its own.
    characteristic: Characteristic | Literal[""] = ""
    description: str = _text(LONGEST_DESCRIPTION)


@dataclass(frozen=True, kw_only=True)
class Adversary(Figures):
    """Its figures are totals. A minion's wounds are one member's, and its skills have 1 rank."""

    type: Literal["minion", "rival", "nemesis"] = "rival"
    soak: int = _number(2, high=99)
    melee_defense: int = _number(high=20)
    ranged_defense: int = _number(high=20)
    force_rating: int = _number(high=20)
    fallen: bool = False
    skills: tuple[Ranked, ...] = _several()
    talents: tuple[Ranked, ...] = _several()
    abilities: tuple[Ranked, ...] = _several()
    powers: tuple[Ranked, ...] = _several()
    weapons: tuple[Weapon, ...] = _several()
    gear: tuple[str, ...] = _several()
    tags: tuple[str, ...] = _several()
