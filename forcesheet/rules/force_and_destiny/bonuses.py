"""The one way in which anything that a character has changes a total or a check."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import cast

from forcesheet.rules.force_and_destiny.bonus_lines import effect_in_words
from forcesheet.rules.force_and_destiny.checks import Pool, Symbols, build_pool
from forcesheet.rules.force_and_destiny.entries import Bonus, Stat
from forcesheet.rules.modifiers import Modifier
from forcesheet.rules.names import key_form

#: What a roll lists, and can do without.
ROLLED = frozenset(
    {"ranks", "boost", "setback", "remove_setback", "upgrade", "difficulty_upgrade", "difficulty"}
    | {"success", "advantage", "threat", "damage"}
)


@dataclass(frozen=True)
class Source:
    """A talent, an ability, a power, an item, an injury or a condition."""

    name: str
    bonuses: tuple[Bonus, ...]
    ranks: int = 1


@dataclass(frozen=True)
class Suit:
    """Armour that is worn."""

    name: str
    soak: int
    defense: int
    bonuses: tuple[Bonus, ...] = ()


@dataclass(frozen=True)
class Applied:
    """A bonus with its ranks multiplied in."""

    source: str
    bonus: Bonus
    #: It runs out by itself, so no stored total includes it.
    temporary: bool = False

    @property
    def key(self) -> str:
        """Names it in a request."""
        return f"{key_form(self.source) or self.source}:{self.bonus.stat}"

    @property
    def effect(self) -> str:
        """As a check lists it, which has no need to name its own skill."""
        if self.bonus.stat == "uses":
            return f"uses {self.bonus.characteristic.capitalize()}"
        return effect_in_words(replace(self.bonus, skill="", characteristic=""))

    def __str__(self) -> str:
        return f"{self.source}: {self.effect}"


def gather(
    sources: Iterable[Source], suits: Sequence[Suit] = (), wielded: Collection[str] = ()
) -> list[Applied]:
    """`wielded` has the skills of the weapons at hand. Only the best suit counts."""
    suit = max(suits, key=lambda one: (one.soak, one.defense), default=None)
    met = {"", *wielded}
    if suit:
        met.add("armor")
        own = (
            Bonus("soak", suit.soak),
            Bonus("melee_defense", suit.defense),
            Bonus("ranged_defense", suit.defense),
        )
        sources = [Source(suit.name, own + suit.bonuses), *sources]
    return [
        Applied(source.name, bonus if bonus.once else _times(bonus, source.ranks))
        for source in sources
        for bonus in source.bonuses
        if bonus.amount and bonus.requires in met and bonus.least_soak <= (suit.soak if suit else 0)
    ]


def _times(bonus: Bonus, ranks: int) -> Bonus:
    return bonus if ranks == 1 else replace(bonus, amount=bonus.amount * ranks)


def terms(applied: Iterable[Applied], stat: str) -> list[Modifier]:
    """What is added to one of the sheet's totals, or to a characteristic."""
    return [
        Modifier(one.source, one.bonus.amount)
        for one in applied
        if stat
        == (one.bonus.characteristic if one.bonus.stat == "characteristic" else one.bonus.stat)
    ]


def for_skill(applied: Iterable[Applied], skill: str) -> list[Applied]:
    return [one for one in applied if one.bonus.skill in ("", skill)]


def for_check(applied: Iterable[Applied], skill: str, characteristic: str) -> list[Applied]:
    """One line for each source and kind of change."""
    lines: dict[str, Applied] = {}
    for one in for_skill(applied, skill):
        if one.bonus.stat in ROLLED and one.bonus.characteristic in ("", characteristic):
            if same := lines.get(one.key):
                both = replace(one.bonus, amount=one.bonus.amount + same.bonus.amount)
                lines[one.key] = replace(one, bonus=both)
            else:
                lines[one.key] = one
    return list(lines.values())


def best_characteristic(
    applied: Iterable[Applied], skill: str, own: str, scores: Mapping[str, int]
) -> Applied | None:
    """What lets the skill use a higher characteristic than its own, as a lightsaber form does."""
    offers = [one for one in for_skill(applied, skill) if one.bonus.stat == "uses"]
    best = max(offers, key=lambda one: scores[one.bonus.characteristic], default=None)
    return best if best and scores[best.bonus.characteristic] > scores[own] else None


def amount(lines: Iterable[Applied], stat: str) -> int:
    return sum(one.bonus.amount for one in lines if one.bonus.stat == stat)


def passing(source: str, stat: str, amount: int) -> Applied:
    """A temporary modifier."""
    if stat == "setback" and amount < 0:
        stat, amount = "remove_setback", -amount
    return Applied(source, Bonus(cast(Stat, stat), amount), temporary=True)


#: Of one kind of die or symbol. Typed modifiers could otherwise ask for thousands of dice.
MOST_ADDED = 20


def _added(lines: Iterable[Applied], stat: str, to: int = 0) -> int:
    return max(0, to + min(MOST_ADDED, amount(lines, stat)))


def pool_with(
    lines: Sequence[Applied],
    characteristic: int,
    ranks: int,
    *,
    difficulty: int = 0,
    upgrades: int = 0,
    difficulty_upgrades: int = 0,
    boost: int = 0,
    setback: int = 0,
    challenge: int = 0,
    downgrades: int = 0,
    difficulty_downgrades: int = 0,
) -> Pool:
    """Dice are added first and then removed."""
    return build_pool(
        characteristic,
        _added(lines, "ranks", ranks),
        difficulty=_added(lines, "difficulty", difficulty),
        challenge=challenge,
        downgrades=downgrades,
        difficulty_downgrades=difficulty_downgrades,
        upgrades=_added(lines, "upgrade", upgrades),
        difficulty_upgrades=_added(lines, "difficulty_upgrade", difficulty_upgrades),
        boost=_added(lines, "boost", boost),
        setback=max(0, _added(lines, "setback", setback) - amount(lines, "remove_setback")),
    )


def automatic(lines: Sequence[Applied]) -> Symbols:
    return Symbols(**{stat: _added(lines, stat) for stat in ("success", "advantage", "threat")})
