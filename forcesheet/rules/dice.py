"""Where dice come from: the server's random source, or faces typed in from the table."""

import re
import secrets
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field

from forcesheet.rules.errors import BadInput


@dataclass(frozen=True)
class Die:
    """A die by name, with one entry per side. A blank side is the empty string."""

    name: str
    faces: tuple[str, ...]


@dataclass(frozen=True)
class Rolled:
    die: str
    face: str
    typed: bool = field(default=False, compare=False)


def numbered(sides: int) -> Die:
    return Die(f"d{sides}", tuple(str(number) for number in range(1, sides + 1)))


class Dice(ABC):
    """A source of faces that remembers, in `rolled`, what it gave."""

    typed = False

    def __init__(self) -> None:
        self.rolled: list[Rolled] = []

    @abstractmethod
    def _next_face(self, die: Die) -> str: ...

    def face(self, die: Die) -> str:
        face = self._next_face(die)
        self.rolled.append(Rolled(die.name, face, self.typed))
        return face

    def roll(self, sides: int) -> int:
        return int(self.face(numbered(sides)))

    def roll_many(self, count: int, sides: int) -> tuple[int, ...]:
        return tuple(self.roll(sides) for _ in range(count))

    def total(self, count: int, sides: int) -> int:
        """For a rule that needs only the sum, which can then be typed in place of the faces."""
        return sum(self.roll_many(count, sides))


class RandomDice(Dice):
    def _next_face(self, die: Die) -> str:
        return secrets.choice(die.faces)


class TypedDice(Dice):
    """Physical dice, listed in the order in which the rule uses them."""

    typed = True

    def __init__(self, faces: Iterable[int | str]) -> None:
        super().__init__()
        self._faces = [str(face).strip().upper() for face in faces]

    def _next_face(self, die: Die) -> str:
        position = len(self.rolled)
        if position == len(self._faces):
            raise BadInput(
                f"Too few dice: die {position + 1} ({die.name}) is missing.", field="dice"
            )
        typed = self._faces[position]
        # Most d10s print their 10 as 0.
        if die.name == "d10" and typed == "0":
            return "10"
        for face in die.faces:
            if face.upper() == typed:
                return face
        raise BadInput(f"Die {position + 1} ({die.name}) cannot show “{typed}”.", field="dice")

    def total(self, count: int, sides: int) -> int:
        """A number is a total if it is the last, or if it or the next is too high for a face."""
        ahead = self._faces[len(self.rolled) :][:2]
        is_high = any(re.fullmatch("[0-9]{1,9}", one) and int(one) > sides for one in ahead)
        if len(ahead) != 1 and not is_high:
            return super().total(count, sides)
        totals = tuple(str(total) for total in range(count, count * sides + 1))
        if ahead[0] not in totals:
            raise BadInput(
                f"{count}d{sides} cannot show “{' '.join(ahead)}”. Type {count} faces from 1 to "
                f"{sides}, or their total from {totals[0]} to {totals[-1]}.",
                field="dice",
            )
        return int(self.face(Die(f"{count}d{sides}", totals)))

    def finish(self) -> None:
        """Refuse faces that the rule had no use for."""
        if len(self._faces) > len(self.rolled):
            raise BadInput(
                f"Too many dice: this roll uses {len(self.rolled)}, not {len(self._faces)}.",
                field="dice",
            )
