"""Numbered dice as players write them: d100, 2d6+1, d20 − d4."""

import re
from dataclasses import dataclass

from forcesheet.rules.dice import Dice
from forcesheet.rules.errors import BadInput
from forcesheet.rules.modifiers import Modifier

MOST_DICE = 100
MOST_SIDES = 1_000

_TERM = re.compile(r"([+-]) ?(?:([0-9]{0,6}) ?d ?([0-9]{1,6}|%)|([0-9]{1,6})) ?")


@dataclass(frozen=True)
class Handful:
    """Dice of one size, added to the total or taken from it."""

    count: int
    sides: int
    sign: int = 1

    def __str__(self) -> str:
        return f"{self.count if self.count > 1 else ''}d{self.sides}"


@dataclass(frozen=True)
class Notation:
    handfuls: tuple[Handful, ...]
    modifier: int = 0

    def roll(self, dice: Dice) -> list[Modifier]:
        """The parts of the total."""
        parts = [
            Modifier(str(one), one.sign * sum(dice.roll_many(one.count, one.sides)))
            for one in self.handfuls
        ]
        return [*parts, Modifier("Modifier", self.modifier)] if self.modifier else parts

    def __str__(self) -> str:
        terms = [(one.sign, str(one)) for one in self.handfuls]
        if self.modifier:
            terms.append((self.modifier, str(abs(self.modifier))))
        return "".join(f"{'+' if sign > 0 else '−'}{text}" for sign, text in terms).lstrip("+")


def read_notation(text: str, *, field: str = "") -> Notation:
    typed = " ".join(re.sub("[−–]", "-", text).lower().split())
    typed = typed if typed.startswith(("+", "-")) else f"+{typed}"
    if _TERM.sub("", typed) or "d" not in typed:
        raise BadInput("Write the dice like d100, 3d6 or 2d6+1.", field=field)
    handfuls, modifier = [], 0
    for mark, count, sides, number in _TERM.findall(typed):
        sign = -1 if mark == "-" else 1
        if number:
            modifier += sign * int(number)
        else:
            handfuls.append(Handful(int(count or 1), 100 if sides == "%" else int(sides), sign))
    if not all(2 <= one.sides <= MOST_SIDES for one in handfuls):
        raise BadInput(f"A die has from 2 to {MOST_SIDES:,} sides.", field=field)
    if not all(one.count for one in handfuls) or sum(one.count for one in handfuls) > MOST_DICE:
        raise BadInput(f"Roll from 1 to {MOST_DICE} dice.", field=field)
    return Notation(tuple(handfuls), modifier)
