"""What a rule system tells the encounters about its fights."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from forcesheet.campaigns.models import Character
from forcesheet.campaigns.play import Play
from forcesheet.rules.effects import ENCOUNTER, Effect


@dataclass(frozen=True)
class Initiative:
    """The highest goes first, and the party wins what is still a tie. Only `shown` is public."""

    shown: str
    rank: float
    tie_break: float = 0
    second_tie_break: float = 0


@dataclass(frozen=True)
class Standing:
    """How many of a group can still fight. One character is a group of 1."""

    left: int
    members: int = 1

    @property
    def defeated(self) -> bool:
        return not self.left


def _nothing(*_: Any) -> None:
    return None


@dataclass(frozen=True)
class Fighting:
    key: str
    round_seconds: int
    #: Rolls with `play.dice_from(None)` and tells it, or works it out. It must not refuse.
    initiative: Callable[[Play, Character], Initiative]
    standing: Callable[[Character], Standing]
    #: The one-tap buttons for `KEY.initiative`: labels, with their parameters. With none, nobody
    #: rolls, and `initiative` is asked as each character comes in.
    initiative_taps: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    #: A result makes a slot that anyone of its side may claim.
    claims: bool = False
    #: A dataclass of plain values, for what a waiting hit must remember.
    particulars: type = dict
    #: Their place in the order has come, or they have claimed a slot.
    turn_begins: Callable[[Play, Character], None] = _nothing
    #: They are out of the encounter, or it has ended.
    encounter_ends: Callable[[Play, Character], None] = _nothing


FIGHTING: dict[str, Fighting] = {}


def register_fighting(fighting: Fighting) -> Fighting:
    FIGHTING[fighting.key] = fighting
    return fighting


def standing_of(character: Character, key: str) -> Standing:
    return FIGHTING[key].standing(character) if key in FIGHTING else Standing(1)


def for_this_encounter(effect: Effect) -> Effect:
    """It ends with the encounter, or else with the scene."""
    return replace(effect, ends_on=ENCOUNTER, ends_with_scene=True)
