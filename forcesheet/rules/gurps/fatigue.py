"""Fatigue Points: spending them, running low and resting."""

from dataclasses import dataclass, replace
from enum import StrEnum

from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.modifiers import Modifier, total
from forcesheet.rules.wording import true_minus

MINUTES_PER_FP = 10


class Weariness(StrEnum):
    TIRED = "very_tired"
    EXHAUSTED = "exhausted"
    UNCONSCIOUS = "unconscious"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()

    @property
    def meaning(self) -> str:
        return _MEANINGS[self]


_MEANINGS = {
    Weariness.TIRED: "Move, Dodge and ST are halved.",
    Weariness.EXHAUSTED: "It takes a Will roll to act, and each further FP also costs 1 HP.",
    Weariness.UNCONSCIOUS: "No action is possible until some FP come back.",
}


@dataclass(frozen=True)
class Pools:
    """What is left of a character's FP, Force-only FP and HP."""

    fp: int
    fp_max: int
    force_fp: int = 0
    force_fp_max: int = 0
    hp: int = 0

    @property
    def weariness(self) -> tuple[Weariness, ...]:
        """Every state that applies, mildest first. A machine has no FP and never tires."""
        if self.fp_max == 0:
            return ()
        applies = {
            Weariness.TIRED: 3 * self.fp < self.fp_max,
            Weariness.EXHAUSTED: self.fp <= 0,
            Weariness.UNCONSCIOUS: self.fp <= -self.fp_max,
        }
        return tuple(state for state in Weariness if applies[state])

    @property
    def spendable(self) -> int:
        return self.force_fp + self.fp + self.fp_max

    def when_tired(self, score: int) -> int:
        """Move, Dodge or ST as it stands now. Halves round up."""
        return (score + 1) // 2 if Weariness.TIRED in self.weariness else score

    def tiring(self, parts: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
        """The parts of such a score, with the halving as one of them."""
        lost = self.when_tired(total(parts)) - total(parts)
        return (*parts, Modifier("Halved while very tired", lost)) if lost else parts

    @property
    def conscious(self) -> bool:
        return Weariness.UNCONSCIOUS not in self.weariness

    def require_conscious(self) -> None:
        if not self.conscious:
            raise NotAllowed("This character is unconscious from fatigue and must rest first.")

    def after_spending(self, amount: int) -> "Pools":
        """Pay for a Force ability, from the Force-only FP first."""
        if amount > self.spendable:
            raise NotAllowed(
                f"That takes {amount} FP, and only {self.spendable} can be spent.", field="fatigue"
            )
        from_force = min(amount, self.force_fp)
        return replace(self, force_fp=self.force_fp - from_force).after_losing(amount - from_force)

    def after_losing(self, amount: int) -> "Pools":
        """Lose ordinary FP. Each one below 0 also costs 1 HP."""
        left = self.fp - amount
        if left < -self.fp_max:
            raise NotAllowed(true_minus(f"FP cannot fall below {-self.fp_max}."))
        return replace(self, fp=left, hp=self.hp - min(amount, max(0, -left)))

    def after_resting(self, minutes: int) -> "Pools":
        regained = minutes // MINUTES_PER_FP
        ordinary = min(regained, self.fp_max - self.fp)
        force = min(regained - ordinary, self.force_fp_max - self.force_fp)
        return replace(self, fp=self.fp + ordinary, force_fp=self.force_fp + force)

    @property
    def minutes_to_recover(self) -> int:
        return MINUTES_PER_FP * (self.fp_max - self.fp + self.force_fp_max - self.force_fp)
