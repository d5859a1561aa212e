"""Attack rolls, Toughness saves, the damage track and the hero point's re-roll."""

from dataclasses import dataclass, replace
from enum import StrEnum

from forcesheet.rules.dice import Dice
from forcesheet.rules.modifiers import Modifier
from forcesheet.rules.mutants_masterminds.skills import Check

ROUND_SECONDS = 6
BASE_SAVE_DC = 15
CRITICAL_DAMAGE = 5
REROLL_BONUS = 10


@dataclass(frozen=True)
class Attack:
    """`natural` is the face, which a re-roll's bonus does not change."""

    check: Check
    natural: int

    @property
    def hits(self) -> bool:
        # A re-rolled 1 counts as 11, and is no certain miss.
        return self.natural == 20 or (self.check.die != 1 and self.check.success)

    @property
    def critical(self) -> bool:
        return self.natural == 20 and self.check.success


def attack(bonus: int, defense: int, dice: Dice) -> Attack:
    die = dice.roll(20)
    return Attack(Check(die, bonus, defense), die)


@dataclass(frozen=True)
class Reroll:
    first: Check
    face: int

    @property
    def second(self) -> int:
        return self.face + REROLL_BONUS * (self.face <= REROLL_BONUS)

    @property
    def check(self) -> Check:
        return replace(self.first, die=max(self.first.die, self.second))

    @property
    def attack(self) -> Attack:
        is_first = self.first.die == 20 or self.first.die > self.second
        return Attack(self.check, self.first.die if is_first else self.face)


@dataclass(frozen=True)
class Blow:
    """A hit. Its damage includes a critical's."""

    damage: int
    lethal: bool
    critical: bool = False

    @property
    def dc(self) -> int:
        return BASE_SAVE_DC + self.damage

    def after(self, roll: Attack) -> "Blow":
        return Blow(self.damage + CRITICAL_DAMAGE * roll.critical, self.lethal, roll.critical)

    def is_stopped_by(self, impervious: int) -> bool:
        return impervious > 0 and self.damage < impervious

    def __str__(self) -> str:
        kind = "lethal" if self.lethal else "non-lethal"
        return f"DC {self.dc} {kind}" + ", critical" * self.critical


class Condition(StrEnum):
    STUNNED = "stunned"
    STAGGERED = "staggered"
    DISABLED = "disabled"
    UNCONSCIOUS = "unconscious"
    DYING = "dying"

    @property
    def label(self) -> str:
        return self.capitalize()


@dataclass(frozen=True)
class Track:
    """The damage that lasts. Being stunned passes with the clock, and is kept apart."""

    bruises: int = 0
    injuries: int = 0
    staggered: bool = False
    disabled: bool = False
    unconscious: bool = False
    dying: bool = False

    @property
    def defeated(self) -> bool:
        return self.unconscious or self.dying

    def penalty(self, lethal: bool) -> tuple[Modifier, ...]:
        part = (
            Modifier("Injuries", -self.injuries) if lethal else Modifier("Bruises", -self.bruises)
        )
        return (part,) if part.amount else ()


@dataclass(frozen=True)
class Harm:
    """What a save leaves, and the worst of it in a word."""

    track: Track
    word: str
    stunned: bool = False


def harm(track: Track, miss: int, *, lethal: bool, minion: bool) -> Harm:
    if not miss:
        return Harm(track, "Unharmed")
    if minion:
        return Harm(replace(track, unconscious=True), "Defeated")
    if miss >= 15 or track.staggered:
        dying = lethal and (miss >= 15 or track.disabled)
        after = replace(track, unconscious=True, dying=track.dying or dying)
        return Harm(after, "Dying" if dying else "Unconscious")
    if miss >= 10:
        after = replace(track, staggered=True, disabled=track.disabled or lethal)
        return Harm(after, "Disabled" if lethal else "Staggered", stunned=True)
    after = replace(track, bruises=track.bruises + 1, injuries=track.injuries + lethal)
    if miss >= 5:
        return Harm(after, "Stunned", stunned=True)
    return Harm(after, "Injured" if lethal else "Bruised")
