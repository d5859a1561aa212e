"""Exact odds, found by running a rule on every way in which its dice can fall."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from typing import TypeVar

from forcesheet.rules.dice import Dice, Die

Result = TypeVar("Result", bound=Hashable)


class _ScriptedDice(Dice):
    """Follows a script, then shows first faces and notes the branches that it passed."""

    def __init__(self, script: tuple[str, ...]) -> None:
        super().__init__()
        self._script = script
        self.untried: list[tuple[str, ...]] = []
        self.ways = 1
        self.out_of = 1

    def _next_face(self, die: Die) -> str:
        position = len(self.rolled)
        if position < len(self._script):
            face = self._script[position]
        else:
            face, *others = dict.fromkeys(die.faces)
            so_far = tuple(rolled.face for rolled in self.rolled)
            self.untried += [(*so_far, other) for other in others]
        self.ways *= die.faces.count(face)
        self.out_of *= len(die.faces)
        return face


def distribution(rule: Callable[[Dice], Result]) -> dict[Result, Fraction]:
    """The chance of each result of a rule that rolls a bounded number of dice."""
    ways: defaultdict[Result, Counter[int]] = defaultdict(Counter)
    scripts: list[tuple[str, ...]] = [()]
    while scripts:
        dice = _ScriptedDice(scripts.pop())
        result = rule(dice)
        ways[result][dice.out_of] += dice.ways
        scripts += dice.untried
    return {
        result: sum((Fraction(count, out_of) for out_of, count in counts.items()), Fraction(0))
        for result, counts in ways.items()
    }


def chance(results: Mapping[Result, Fraction], happens: Callable[[Result], bool]) -> Fraction:
    return sum((odds for result, odds in results.items() if happens(result)), Fraction(0))
