"""Rolling Force dice, and what it costs to turn their pips into Force points."""

from dataclasses import dataclass
from enum import StrEnum

from forcesheet.rules.dice import Dice
from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.force_and_destiny.dice import DARK, FORCE, LIGHT
from forcesheet.rules.force_and_destiny.morality import Standing
from forcesheet.rules.wording import plural


class DestinyCost(StrEnum):
    PER_PIP = "per_pip"
    PER_CHECK = "per_check"


@dataclass(frozen=True)
class Pips:
    light: int = 0
    dark: int = 0

    @classmethod
    def on(cls, faces: str) -> "Pips":
        return cls(faces.count(LIGHT), faces.count(DARK))

    def own(self, fallen: bool) -> int:
        return self.dark if fallen else self.light

    def other(self, fallen: bool) -> int:
        return self.light if fallen else self.dark

    def __str__(self) -> str:
        sides = [f"{n} {side}" for n, side in ((self.light, "light"), (self.dark, "dark")) if n]
        return " and ".join(sides) or "no pips"


@dataclass(frozen=True)
class Cost:
    force_points: int
    strain: int
    conflict: int
    destiny: int

    def __str__(self) -> str:
        prices = ((self.strain, "strain"), (self.conflict, "Conflict"), (self.destiny, "Destiny"))
        return ", ".join(f"{amount} {name}" for amount, name in prices if amount) or "nothing"


def free_dice(rating: int, committed: int) -> int:
    return max(0, rating - committed)


def take_dice(wanted: int | None, rating: int, committed: int, *, field: str = "count") -> int:
    """How many Force dice to roll or commit: those wanted, or else all that are free."""
    free = free_dice(rating, committed)
    if not free:
        reason = "every die is committed" if rating else "the Force rating is 0"
        raise NotAllowed(f"No Force dice are free: {reason}.", field=field)
    if wanted is not None and wanted > free:
        dice = plural(free, "die is", "dice are")
        raise NotAllowed(f"Only {free} Force {dice} free, not {wanted}.", field=field)
    return free if wanted is None else wanted


def roll_force(count: int, dice: Dice) -> Pips:
    return Pips.on("".join(dice.face(FORCE) for _ in range(count)))


def price(used: Pips, standing: Standing, destiny_cost: DestinyCost) -> Cost:
    other = used.other(standing.fallen)
    return Cost(
        force_points=used.light + used.dark,
        strain=other,
        # Dark pips bring Conflict whichever side uses them, and light pips never do.
        conflict=0 if standing.score is None else used.dark,
        destiny=other if destiny_cost == DestinyCost.PER_PIP else min(other, 1),
    )


def spend(
    rolled: Pips, used: Pips, standing: Standing, destiny_cost: DestinyCost, light_points: int
) -> Cost:
    """The cost of using some of a roll's pips, if the roll and the Destiny pool allow it."""
    if used.light > rolled.light or used.dark > rolled.dark:
        raise NotAllowed(f"The roll shows {rolled}, so it cannot give {used}.")
    cost = price(used, standing, destiny_cost)
    if cost.destiny > light_points:
        raise NotAllowed(
            f"That takes {cost.destiny} light Destiny, and the pool has {light_points}. "
            "Use fewer of the other side's pips."
        )
    return cost


def require_talent_allowed(force_talent: bool, rating: int) -> None:
    if force_talent and rating < 1:
        raise NotAllowed("A Force talent needs a Force rating of at least 1.", field="force")
