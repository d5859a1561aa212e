"""The 3d6 success roll, and the contest in which a target resists an ability."""

from collections.abc import Sequence
from dataclasses import dataclass

from forcesheet.rules.dice import Dice
from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.modifiers import Modifier, total

LOWEST_LEVEL = 3
RULE_OF_16 = 16


@dataclass(frozen=True)
class Roll:
    """The sum of 3d6 against an effective level."""

    level: int
    total: int

    @property
    def margin(self) -> int:
        return self.level - self.total

    @property
    def critical_success(self) -> bool:
        return self.total <= min(6, max(4, self.level - 10))

    @property
    def critical_failure(self) -> bool:
        return self.total == 18 or (self.total == 17 and self.level <= 15) or self.margin <= -10

    @property
    def critical(self) -> bool:
        return self.critical_success or self.critical_failure

    @property
    def success(self) -> bool:
        return self.critical_success or self.total <= min(self.level, 16)

    @property
    def verdict(self) -> str:
        word = "success" if self.success else "failure"
        if self.critical:
            return f"critical {word}"
        # A 17 fails even at a level that it is under.
        if not self.success and self.margin >= 0:
            return word
        return f"{word} by {abs(self.margin)}"

    def resists(self, attackers_margin: int) -> bool:
        """Whether this, as the defender's roll, throws off an ability. Ties are the defender's."""
        return self.success and self.margin >= attackers_margin


def can_roll(level: int) -> bool:
    return level >= LOWEST_LEVEL


def require_rollable(level: int) -> None:
    if not can_roll(level):
        raise NotAllowed(
            f"The effective level is {level}, and a level under {LOWEST_LEVEL} cannot be rolled."
        )


def roll(level: int, dice: Dice) -> Roll:
    require_rollable(level)
    return Roll(level, dice.total(3, 6))


def cap_against(resistance: int) -> int:
    """The highest level that counts against a living target."""
    return max(RULE_OF_16, resistance)


def held_to_rule_of_16(modifiers: Sequence[Modifier], resistance: int) -> tuple[Modifier, ...]:
    """An attacker's modifiers against a living target, with any excess taken off."""
    cap = cap_against(resistance)
    excess = total(modifiers) - cap
    if excess <= 0:
        return tuple(modifiers)
    return (*modifiers, Modifier(f"Held to {cap} against a living target", -excess))


@dataclass(frozen=True)
class Contest:
    """An ability's roll and, if it came to that, the target's."""

    attack: Roll
    defence: Roll | None = None

    @property
    def resisted(self) -> bool:
        return self.defence is not None and self.defence.resists(self.attack.margin)

    @property
    def works(self) -> bool:
        return self.attack.success and not self.resisted


def target_rolls(attack: Roll, resistance: int) -> bool:
    return attack.success and can_roll(resistance)


def contest(level: int, resistance: int | None, dice: Dice) -> Contest:
    """Roll an ability. `resistance` is None when nobody resists."""
    attack = roll(level, dice)
    if resistance is not None and target_rolls(attack, resistance):
        return Contest(attack, roll(resistance, dice))
    return Contest(attack)
