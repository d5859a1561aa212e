"""The party's Destiny pool."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.force_and_destiny.force import Pips
from forcesheet.rules.force_and_destiny.morality import Alignment


class Side(StrEnum):
    LIGHT = "light"
    DARK = "dark"


@dataclass(frozen=True)
class Destiny:
    light: int = 0
    dark: int = 0

    def plus(self, pips: Pips) -> "Destiny":
        return Destiny(self.light + pips.light, self.dark + pips.dark)

    def flipped(self, side: Side, count: int = 1) -> "Destiny":
        """Turn points over; `side` is the one that they leave."""
        to_dark = count if side == Side.LIGHT else -count
        after = Destiny(self.light - to_dark, self.dark + to_dark)
        if min(after.light, after.dark) < 0:
            raise NotAllowed(f"The Destiny pool has no {side} point to flip.")
        return after

    def __str__(self) -> str:
        return f"{self.light} light, {self.dark} dark"


@dataclass(frozen=True)
class Adjustment:
    """What the character at `index` of the party did to the pool."""

    index: int
    before: Destiny
    after: Destiny


def opening_adjustments(pool: Destiny, party: Sequence[Alignment]) -> list[Adjustment]:
    """After the last Destiny roll: paragons add a light point, then dark siders use one."""
    adjustments = []
    for turn in (Alignment.PARAGON, Alignment.DARK):
        for index, alignment in enumerate(party):
            if alignment != turn:
                continue
            before = pool
            if alignment == Alignment.PARAGON:
                pool = pool.plus(Pips(light=1))
            elif pool.light:
                pool = pool.flipped(Side.LIGHT)
            adjustments.append(Adjustment(index, before, pool))
    return adjustments
