"""Dice that the GM writes down, such as 2d6, 3d6×10 or, for damage, 1d8+1."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from forcesheet.rules.dice import Dice
from forcesheet.rules.errors import BadInput
from forcesheet.rules.modifiers import signed

MOST_DICE = 20
_PATTERN = re.compile(r"([0-9]{0,3})d([0-9]{1,3})(?:[x×*]([0-9]{1,4}))?")
_DAMAGE = re.compile(r"(?P<dice>[^+\-−–]+)(?:(?P<sign>[+\-−–])(?P<more>[0-9]{1,3}))?")


@dataclass(frozen=True)
class Handful:
    count: int
    sides: int
    times: int = 1

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" + (f"×{self.times}" if self.times > 1 else "")

    def roll(self, dice: Dice) -> int:
        return sum(dice.roll_many(self.count, self.sides)) * self.times


def read_handful(text: str, field: str) -> Handful:
    if found := _PATTERN.fullmatch("".join(text.lower().split())):
        handful = Handful(int(found[1] or 1), int(found[2]), int(found[3] or 1))
        if 1 <= handful.count <= MOST_DICE and 2 <= handful.sides <= 100 and handful.times:
            return handful
    raise BadInput(
        f"Write dice like 2d6 or 2d6×10: up to {MOST_DICE} dice of 2 to 100 sides.", field=field
    )


@dataclass(frozen=True)
class Damage:
    handful: Handful
    bonus: int = 0

    def __str__(self) -> str:
        return f"{self.handful}{signed(self.bonus) if self.bonus else ''}"

    def plus(self, more: int) -> "Damage":
        return replace(self, bonus=self.bonus + more)

    def roll(self, dice: Dice) -> int:
        return max(0, self.handful.roll(dice) + self.bonus)


def read_damage(text: str, field: str) -> Damage:
    if found := _DAMAGE.fullmatch("".join(text.split())):
        with suppress(BadInput):
            more = int(found["more"] or 0)
            return Damage(
                read_handful(found["dice"], field), more if found["sign"] == "+" else -more
            )
    raise BadInput(
        f"Write damage like 2d6 or 1d8+1, not “{text}”: up to {MOST_DICE} dice of 2 to 100 sides.",
        field=field,
    )
