"""Morality: the session-end roll, falling and redemption, and the threshold steps."""

from dataclasses import dataclass
from enum import StrEnum

from forcesheet.rules.dice import Dice
from forcesheet.rules.modifiers import Modifier
from forcesheet.rules.wording import true_minus

LOWEST, START, HIGHEST = 0, 50, 100
DARK_BELOW, PARAGON_ABOVE = 30, 70
DARK_STEPS_BELOW = (20, 10)
PARAGON_STEPS_ABOVE = (80, 90)
MORALITY_DIE = 10
TRIGGERED_MULTIPLIER = 2


class Redemption(StrEnum):
    ABOVE_70 = "above_70"
    AT_30 = "at_30"


class Alignment(StrEnum):
    DARK = "dark"
    NEUTRAL = "neutral"
    PARAGON = "paragon"


@dataclass(frozen=True)
class Standing:
    """A Morality score (None: the character has none) and the dark side status."""

    score: int | None
    fallen: bool = False

    @property
    def alignment(self) -> Alignment:
        if self.fallen:
            return Alignment.DARK
        if self.score is not None and self.score > PARAGON_ABOVE:
            return Alignment.PARAGON
        return Alignment.NEUTRAL

    def moved_to(self, score: int, redemption: Redemption) -> "Standing":
        score = min(max(score, LOWEST), HIGHEST)
        held = self.fallen and redemption == Redemption.ABOVE_70 and score <= PARAGON_ABOVE
        return Standing(score, score < DARK_BELOW or held)

    def wound_modifiers(self) -> list[Modifier]:
        if self.score is None:
            return []
        return [Modifier(f"Morality below {n}", 1) for n in DARK_STEPS_BELOW if self.score < n]

    def strain_modifiers(self) -> list[Modifier]:
        if self.score is None:
            return []
        return [Modifier(step.label, -1) for step in self.wound_modifiers()] + [
            Modifier(f"Morality above {n}", 1) for n in PARAGON_STEPS_ABOVE if self.score > n
        ]


@dataclass(frozen=True)
class MoralityRoll:
    die: int
    conflict: int
    multiplier: int
    before: Standing
    after: Standing

    @property
    def change(self) -> int:
        """The net change, before the score is held between 0 and 100."""
        return (self.die - self.conflict) * self.multiplier

    @property
    def fell(self) -> bool:
        return self.after.fallen and not self.before.fallen

    @property
    def redeemed(self) -> bool:
        return self.before.fallen and not self.after.fallen

    @property
    def became_paragon(self) -> bool:
        return self.after.alignment == Alignment.PARAGON != self.before.alignment

    @property
    def lost_paragon(self) -> bool:
        return self.before.alignment == Alignment.PARAGON != self.after.alignment

    def arithmetic(self) -> str:
        """Such as “32 + 3 − 7 = 28”."""
        net = f"{self.die} − {self.conflict}"
        if self.multiplier != 1:
            net = f"{self.multiplier} × ({net})"
        reached = (self.before.score or 0) + self.change
        held = "" if reached == self.after.score else f", held at {self.after.score}"
        return true_minus(f"{self.before.score} + {net} = {reached}{held}")


def rolls_tonight(standing: Standing, conflict: int, *, needs_conflict: bool) -> bool:
    return standing.score is not None and (conflict > 0 or not needs_conflict)


def roll_morality(
    standing: Standing,
    conflict: int,
    dice: Dice,
    redemption: Redemption = Redemption.ABOVE_70,
    multiplier: int = 1,
) -> MoralityRoll:
    """Settle a session's Conflict against one d10."""
    assert standing.score is not None
    die = dice.roll(MORALITY_DIE)
    after = standing.moved_to(standing.score + (die - conflict) * multiplier, redemption)
    return MoralityRoll(die, conflict, multiplier, standing, after)


def is_triggered(standing: Standing, die: int) -> bool:
    return standing.score is not None and standing.score % 10 == die % 10


def is_incapacitated(wounds: int, wound_threshold: int, strain: int, strain_threshold: int) -> bool:
    return wounds > wound_threshold or strain > strain_threshold
