"""Exact odds. A pool is convolved one symbol at a time, so its size hardly matters."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate

from forcesheet.rules.dice import Die, TypedDice
from forcesheet.rules.force_and_destiny.checks import Pool, Symbols
from forcesheet.rules.force_and_destiny.dice import DARK, FORCE, LIGHT
from forcesheet.rules.force_and_destiny.morality import (
    MORALITY_DIE,
    Alignment,
    MoralityRoll,
    Redemption,
    Standing,
    roll_morality,
    rolls_tonight,
)
from forcesheet.rules.odds import chance, distribution


def _sum_of(dice: Iterable[Die], worth: Callable[[str], int]) -> dict[int, Fraction]:
    """The chance of each total, when every face is worth a number."""
    ways = Counter({0: 1})
    for die in dice:
        values = Counter(worth(face) for face in die.faces)
        so_far, ways = ways, Counter()
        for subtotal, count in so_far.items():
            for value, faces in values.items():
                ways[subtotal + value] += count * faces
    rolls = ways.total()
    return {value: Fraction(count, rolls) for value, count in sorted(ways.items())}


@cache
def _symbols(face: str) -> Symbols:
    return Symbols.on([face])


@dataclass(frozen=True)
class CheckOdds:
    """The chance of at least one of each, after cancelling."""

    success: Fraction
    advantage: Fraction
    threat: Fraction
    triumph: Fraction
    despair: Fraction


def check_odds(pool: Pool, added: Symbols | None = None) -> CheckOdds:
    """`added` has the symbols that come without a die."""
    certain = added or Symbols()

    def at_least_one(count: Callable[[Symbols], int]) -> Fraction:
        totals = _sum_of(pool.dice(), lambda face: count(_symbols(face)))
        return chance(totals, lambda total: total + count(certain) > 0)

    return CheckOdds(
        success=at_least_one(lambda symbols: symbols.net_successes),
        advantage=at_least_one(lambda symbols: symbols.net_advantages),
        threat=at_least_one(lambda symbols: -symbols.net_advantages),
        triumph=at_least_one(lambda symbols: symbols.triumph),
        despair=at_least_one(lambda symbols: symbols.despair),
    )


@dataclass(frozen=True)
class ForceOdds:
    """The chance of each number of Force points, from one's own pips and from every pip."""

    own: Mapping[int, Fraction]
    every: Mapping[int, Fraction]

    def at_least(self, points: int) -> tuple[Fraction, Fraction]:
        return chance(self.own, lambda n: n >= points), chance(self.every, lambda n: n >= points)


def force_odds(count: int, fallen: bool) -> ForceOdds:
    side = DARK if fallen else LIGHT
    return ForceOdds(
        own=_sum_of([FORCE] * count, lambda face: face.count(side)),
        every=_sum_of([FORCE] * count, len),
    )


@dataclass(frozen=True)
class MoralityOdds:
    """Where the session-end roll can leave a character, and the chance of each turn."""

    lowest: int
    highest: int
    fall: Fraction = Fraction(0)
    redemption: Fraction = Fraction(0)
    paragon: Fraction = Fraction(0)
    lose_paragon: Fraction = Fraction(0)


@lru_cache(maxsize=4096)
def morality_odds(
    standing: Standing,
    conflict: int,
    redemption: Redemption = Redemption.ABOVE_70,
    *,
    needs_conflict: bool = False,
    multiplier: int = 1,
) -> MoralityOdds:
    assert standing.score is not None
    if not rolls_tonight(standing, conflict, needs_conflict=needs_conflict):
        return MoralityOdds(standing.score, standing.score)
    rolls: dict[MoralityRoll, Fraction] = distribution(
        lambda dice: roll_morality(standing, conflict, dice, redemption, multiplier)
    )
    scores = [roll.after.score or 0 for roll in rolls]
    return MoralityOdds(
        lowest=min(scores),
        highest=max(scores),
        fall=chance(rolls, lambda roll: roll.fell),
        redemption=chance(rolls, lambda roll: roll.redeemed),
        paragon=chance(rolls, lambda roll: roll.became_paragon),
        lose_paragon=chance(rolls, lambda roll: roll.lost_paragon),
    )


@dataclass(frozen=True)
class Outlook:
    """A character after some sessions. At least four times in five, `low` ≤ Morality ≤ `high`."""

    sessions: int
    mean: Fraction
    low: int
    high: int
    dark: Fraction
    paragon: Fraction


@lru_cache(maxsize=256)
def forecast(
    standing: Standing,
    average: Fraction,
    sessions: int,
    redemption: Redemption = Redemption.ABOVE_70,
    *,
    held: int = 0,
    needs_conflict: bool = False,
) -> tuple[Outlook, ...]:
    """The coming sessions at an average Conflict; the first has at least the Conflict `held`.

    An average of 2¼ is played as 2 Conflict in three sessions out of four and 3 in the fourth.
    """
    whole, part = divmod(average.numerator, average.denominator)
    conflicts = [(whole, average.denominator - part), (whole + 1, part)]
    ways = Counter({standing: 1})
    outlooks = []
    for session in range(1, sessions + 1):
        so_far, ways = ways, Counter()
        for conflict, weight in conflicts:
            if not weight:
                continue
            tonight = max(conflict, held) if session == 1 else conflict
            for before, count in so_far.items():
                for after in _after_each_face(before, tonight, redemption, needs_conflict):
                    ways[after] += count * weight
        outlooks.append(_outlook(session, ways))
    return tuple(outlooks)


@lru_cache(maxsize=4096)
def _after_each_face(
    standing: Standing, conflict: int, redemption: Redemption, needs_conflict: bool
) -> tuple[Standing, ...]:
    if not rolls_tonight(standing, conflict, needs_conflict=needs_conflict):
        return (standing,) * MORALITY_DIE
    dice = TypedDice(range(1, MORALITY_DIE + 1))
    return tuple(
        roll_morality(standing, conflict, dice, redemption).after for _ in range(MORALITY_DIE)
    )


def _outlook(sessions: int, ways: Counter[Standing]) -> Outlook:
    total = ways.total()
    by_score: Counter[int] = Counter()
    by_alignment: Counter[Alignment] = Counter()
    for standing, count in ways.items():
        by_score[standing.score or 0] += count
        by_alignment[standing.alignment] += count

    def past_the_last_tenth(scores: list[int]) -> int:
        running = accumulate(by_score[score] for score in scores)
        return next(score for score, n in zip(scores, running, strict=True) if n * 10 > total)

    return Outlook(
        sessions,
        mean=Fraction(sum(score * count for score, count in by_score.items()), total),
        low=past_the_last_tenth(sorted(by_score)),
        high=past_the_last_tenth(sorted(by_score, reverse=True)),
        dark=Fraction(by_alignment[Alignment.DARK], total),
        paragon=Fraction(by_alignment[Alignment.PARAGON], total),
    )
