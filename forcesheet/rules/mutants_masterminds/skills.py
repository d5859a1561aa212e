"""Abilities, saves and skills, the d20 check, and what they cost in power points."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from forcesheet.rules.dice import Dice
from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.modifiers import Modifier, total
from forcesheet.rules.wording import true_minus

AVERAGE = 10
BASE_DEFENSE = 10
RANKS_PER_POINT = 4
POINTS_PER_LEVEL = 15
COMBAT_BONUS_COST = 2

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
# Each save with the ability that adds to it.
SAVES = {
    "toughness": "constitution",
    "fortitude": "constitution",
    "reflex": "dexterity",
    "will": "wisdom",
}


@dataclass(frozen=True)
class Skill:
    name: str
    covers: str


KNOWLEDGE = {
    "alien_species": Skill("Alien Species", "The ways, societies and nature of other species."),
    "bureaucracy": Skill("Bureaucracy", "How offices and their procedures work."),
    "jedi_lore": Skill("Jedi Lore", "What the Jedi hold to and what they can do."),
    "sith_lore": Skill("Sith Lore", "What the Sith hold to and what they can do."),
    "world_lore": Skill("World Lore", "The peoples, wildlife and terrain of particular planets."),
}
# All six use Intelligence and are trained only.
SKILLS = {"astrogate": Skill("Astrogate", "Plotting a course through hyperspace."), **KNOWLEDGE}


@dataclass(frozen=True)
class HouseRules:
    take_10: bool = True
    ranks_above_level: int = 5
    delay_percent: int = 10
    mishap_margin: int = 10

    def rank_limit(self, power_level: int) -> int:
        return power_level + self.ranks_above_level


def ability_modifier(score: int) -> int:
    return (score - AVERAGE) // 2


def bonus_parts(ranks: int, ability: str, score: int) -> tuple[Modifier, ...]:
    return (
        *([Modifier("Ranks", ranks)] if ranks else []),
        Modifier(f"{ability.capitalize()} {score}", ability_modifier(score)),
    )


def require_trained(skill: str, ranks: int) -> None:
    if ranks < 1:
        raise NotAllowed(f"{skill} is trained only, and this character has no ranks in it.")


def require_may_take_10(house: HouseRules, *, rushed: bool = False) -> None:
    if not house.take_10:
        raise NotAllowed("This campaign does not allow taking 10.", field="take_10")
    if rushed:
        raise NotAllowed("Nobody can take 10 while rushing.", field="take_10")


@dataclass(frozen=True)
class Check:
    """A natural 1 or 20 decides nothing by itself."""

    die: int
    bonus: int
    dc: int

    @property
    def result(self) -> int:
        return self.die + self.bonus

    @property
    def success(self) -> bool:
        return self.result >= self.dc

    @property
    def miss(self) -> int:
        return max(0, self.dc - self.result)

    @property
    def verdict(self) -> str:
        word = "success" if self.success else f"a miss by {self.miss}"
        return true_minus(f"{self.result} against DC {self.dc}, {word}")


def check(parts: Sequence[Modifier], dc: int, dice: Dice, *, take_10: bool = False) -> Check:
    return Check(10 if take_10 else dice.roll(20), total(parts), dc)


def skill_cost(ranks: int) -> int:
    """Four ranks to a point, over all skills together. A point that is begun is spent."""
    return -(-ranks // RANKS_PER_POINT)


def ability_cost(scores: Iterable[int]) -> int:
    return sum(score - AVERAGE for score in scores)


def power_cost(ranks: int, cost_per_rank: float, flat_cost: int = 0) -> int:
    return ceil(ranks * Fraction(str(cost_per_rank))) + flat_cost
