"""Numbers that say where they came from."""

from collections.abc import Iterable
from dataclasses import dataclass

from forcesheet.rules.wording import true_minus


@dataclass(frozen=True)
class Modifier:
    label: str
    amount: int


def total(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.amount for modifier in modifiers)


@dataclass(frozen=True)
class Total:
    """A number with its labelled parts. `key` is its name in requests, if it has one."""

    label: str
    parts: tuple[Modifier, ...]
    key: str = ""

    @property
    def value(self) -> int:
        return total(self.parts)


def figure(number: int) -> str:
    """With a true minus sign, and no plus."""
    return true_minus(str(number))


def signed(amount: int) -> str:
    return true_minus(f"{amount:+d}")
