"""Where dice come from: the server's random source, or faces typed in from the table."""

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
        for face in die.faces:
            if face.upper() == typed:
                return face
        raise BadInput(f"Die {position + 1} ({die.name}) cannot show “{typed}”.", field="dice")

    def finish(self) -> None:
        """Refuse faces that the rule had no use for."""
        if len(self._faces) > len(self.rolled):
            raise BadInput(
                f"Too many dice: this roll uses {len(self.rolled)}, not {len(self._faces)}.",
                field="dice",
            )
