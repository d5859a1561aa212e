"""Numbers that say where they came from."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Modifier:
    label: str
    amount: int


def total(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.amount for modifier in modifiers)


def figure(number: int) -> str:
    """With a true minus sign, and no plus."""
    return str(number).replace("-", "−")


def signed(amount: int) -> str:
    return f"{amount:+d}".replace("-", "−")
