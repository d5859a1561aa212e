"""The values that a GURPS sheet hands to its templates."""

from dataclasses import dataclass
from fractions import Fraction

from forcesheet.rules.gurps import dark_side, odds
from forcesheet.rules.gurps.rolls import can_roll
from forcesheet.rules.modifiers import Total
from forcesheet.rules.odds import chance
from forcesheet.systems.gurps import stats
from forcesheet.systems.gurps.models import (
    Ability,
    Hold,
    Running,
    Skill,
    Spell,
    Weapon,
)


@dataclass(frozen=True)
class Entry:
    """A list's row with its level as it stands."""

    row: Ability | Skill | Spell
    level: Total
    next_level_at: int = 0

    @property
    def pk(self) -> int:
        return self.row.pk

    @property
    def name(self) -> str:
        return str(self.row)

    @property
    def lasting_level(self) -> int:
        """Without the Dark Side's passing help."""
        return stats.level_of(self.row) if isinstance(self.row, Ability) else self.row.level


@dataclass(frozen=True)
class Armed:
    """A weapon with its level as it stands, and its damage in dice where ST gives them."""

    row: Weapon
    level: Total
    damage: str

    @property
    def pk(self) -> int:
        return self.row.pk

    @property
    def detail(self) -> str:
        parry = f"Parry {self.row.parries_at}" if self.row.parries_at else "Melee"
        return f"{self.damage or 'No damage'} · {parry if self.row.melee else 'Ranged'}"


@dataclass(frozen=True)
class Chance:
    """A roll that is offered at one tap."""

    level: Total
    stakes: str = ""

    @property
    def success(self) -> Fraction:
        return chance(odds.rolls(self.level.value), lambda roll: roll.success)


@dataclass(frozen=True)
class Upkept:
    row: Running
    seconds_left: int
    target: str

    @property
    def target_may_resist(self) -> bool:
        """For a target that has no sheet to offer the roll on."""
        row = self.row
        return can_roll(row.resistance or 0) and row.last_roll_at < row.character.campaign.clock


@dataclass(frozen=True)
class Held:
    row: Hold
    attacker: str
    may_resist: bool
    #: Of breaking free. None if the resistance is too low to roll.
    chance: Fraction | None


@dataclass(frozen=True)
class TrackRow:
    """A row of the Dark Side Point Table, as it bears on one character."""

    step: dark_side.Step
    #: How much of the way to the next row has been come, as an SVG width.
    filled: str
    will: int

    @property
    def giving_in(self) -> Fraction:
        return odds.giving_in(self.will)
