"""The Dark Side Point Table, calling on the Dark Side, and its seduction."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from forcesheet.rules.dice import Dice
from forcesheet.rules.errors import BadInput
from forcesheet.rules.gurps.disadvantages import MOST_POINTS
from forcesheet.rules.gurps.rolls import Roll, can_roll, roll
from forcesheet.rules.modifiers import Modifier, signed

BONUS_SECONDS = 60


@dataclass(frozen=True)
class Step:
    """A column of the table. It holds from `points` up to the next one."""

    points: int
    bonus: int
    penalty: int


Table = Sequence[Step]

DEFAULT_TABLE = (Step(0, 4, 0), Step(10, 3, -1), Step(20, 2, -2), Step(30, 1, -3), Step(40, 1, -4))


def check_table(table: Table) -> None:
    """Refuse a table that makes no sense, with the reason."""
    if not table or table[0].points != 0:
        raise BadInput("The Dark Side Point Table must start at 0 points.")
    for step in table:
        if step.bonus < 0:
            raise BadInput(f"The bonus at {step.points} points cannot be negative.")
        if step.penalty > 0:
            raise BadInput(
                f"The seduction penalty at {step.points} points must be 0 or less, "
                f"such as {signed(-step.penalty)}."
            )
        if step.points > MOST_POINTS:
            raise BadInput(
                f"A threshold of {step.points} could never be paid: all the Dark Side "
                f"disadvantages together are worth {MOST_POINTS} points."
            )
    for earlier, later in pairwise(table):
        if later.points <= earlier.points:
            raise BadInput(f"Thresholds must rise, and {later.points} follows {earlier.points}.")
        if later.bonus > earlier.bonus:
            raise BadInput(
                f"The Dark Side gives less and less, so the bonus cannot grow from "
                f"{signed(earlier.bonus)} to {signed(later.bonus)} at {later.points} points."
            )
        if later.penalty > earlier.penalty:
            raise BadInput(
                f"The Dark Side grows harder to resist, so the penalty cannot ease from "
                f"{signed(earlier.penalty)} to {signed(later.penalty)} at {later.points} points."
            )


def step_at(table: Table, points: int) -> Step:
    return [step for step in table if step.points <= points][-1]


def next_threshold(table: Table, points: int) -> int | None:
    return next((step.points for step in table if step.points > points), None)


def progress(table: Table, step: Step, points: int) -> float:
    """How much of this step lies behind, from 0 to 1. The last has no end, and fills at once."""
    end = next_threshold(table, step.points)
    if end is None:
        return float(points >= step.points)
    return min(1, max(0, (points - step.points) / (end - step.points)))


def points_owed(table: Table, points: int, taken: int) -> int:
    return max(0, step_at(table, points).points - taken)


@dataclass(frozen=True)
class Stain:
    """One more Dark Side point: the new total, its column, and whether that is a new column."""

    points: int
    step: Step

    @property
    def crosses_threshold(self) -> bool:
        return self.points == self.step.points


def gain_point(table: Table, points: int) -> Stain:
    """A call or a dark ability. A call's bonus is that of the new total: `step.bonus`."""
    return Stain(points + 1, step_at(table, points + 1))


def seduction_parts(
    table: Table, will: int, points: int, modifier: int = 0
) -> tuple[Modifier, ...]:
    penalty = Modifier("Seduction penalty", step_at(table, points).penalty)
    extras = (penalty, Modifier("Situation", modifier))
    return (Modifier("Will", will), *(extra for extra in extras if extra.amount))


@dataclass(frozen=True)
class Seduction:
    """The Will roll at a stressful moment. It is None if the level was too low to roll."""

    roll: Roll | None

    @property
    def gives_in(self) -> bool:
        return self.roll is None or not self.roll.success


def face_seduction(level: int, dice: Dice) -> Seduction:
    return Seduction(roll(level, dice) if can_roll(level) else None)
