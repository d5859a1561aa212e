"""Plotting a course through hyperspace: the DC, hazards, rushing, delays and mishaps."""

from dataclasses import dataclass
from fractions import Fraction

from forcesheet.rules.dice import Dice
from forcesheet.rules.errors import BadInput, NotAllowed
from forcesheet.rules.modifiers import Modifier, total
from forcesheet.rules.mutants_masterminds import skills
from forcesheet.rules.mutants_masterminds.skills import Check, HouseRules
from forcesheet.rules.mutants_masterminds.travel import Route
from forcesheet.rules.odds import chance, distribution

PLOTTING_ROUNDS = 10
MOST_ROUNDS_SAVED = PLOTTING_ROUNDS - 1


@dataclass(frozen=True)
class Data:
    """Navigation data no older than `days`. `hazard` adds to the hazard d20."""

    label: str
    days: float
    dc: int
    hazard: int


DATA_AGES = (
    Data("Data up to a day old", 1, 10, 2),
    Data("Data up to a week old", 7, 15, 4),
    Data("Data up to a month old", 30, 20, 8),
    Data("Data over a month old", float("inf"), 25, 16),
)
NO_DATA = Data("No data", float("inf"), 30, 32)

# What each hazard total, or any above it, adds to the DC.
HAZARDS = {10: 2, 15: 4, 20: 6, 25: 8, 30: 10, 35: 15, 40: 20, 45: 25, 50: 30}

NAVIGATION = {
    "computer": Modifier("Nav computer", -4),
    "droid": Modifier("Astromech droid alone", -2),
    "none": Modifier("No nav computer or droid", 5),
}
JURY_RIGGED = Modifier("Jury-rigged hyperdrive", 5)
NO_HOLONET = Modifier("No HoloNet", 5)


def data_of_age(days: float | None) -> Data:
    return NO_DATA if days is None else next(data for data in DATA_AGES if days <= data.days)


def hazard_modifier(hazard_total: int) -> int:
    return max((dc for least, dc in HAZARDS.items() if hazard_total >= least), default=0)


@dataclass(frozen=True)
class Plot:
    """Everything that is settled before the dice. One that the rules forbid cannot be made."""

    ranks: int
    intelligence: int
    data: Data
    navigation: str = "computer"
    jury_rigged: bool = False
    holonet: bool = True
    rounds_saved: int = 0
    modifier: int = 0
    take_10: bool = False
    route: Route | None = None
    house: HouseRules = HouseRules()  # noqa: RUF009 (frozen)

    def __post_init__(self) -> None:
        skills.require_trained("Astrogate", self.ranks)
        if not 0 <= self.rounds_saved <= MOST_ROUNDS_SAVED:
            raise BadInput(
                f"Between 0 and {MOST_ROUNDS_SAVED} rounds can be saved.", field="rounds_saved"
            )
        if self.rounds_saved > self.ranks:
            raise NotAllowed(
                f"Each round saved takes a rank of Astrogate, and this character has {self.ranks}.",
                field="rounds_saved",
            )
        if self.take_10:
            skills.require_may_take_10(self.house, rushed=self.rounds_saved > 0)

    @property
    def rounds(self) -> int:
        return PLOTTING_ROUNDS - self.rounds_saved

    @property
    def dc_parts(self) -> tuple[Modifier, ...]:
        """The DC before the hazard."""
        return (
            Modifier(self.data.label, self.data.dc),
            NAVIGATION[self.navigation],
            *([JURY_RIGGED] if self.jury_rigged else []),
            *([] if self.holonet else [NO_HOLONET]),
        )

    @property
    def check_parts(self) -> tuple[Modifier, ...]:
        extras = (Modifier("Rushing", -self.rounds_saved), Modifier("Situation", self.modifier))
        return (
            *skills.bonus_parts(self.ranks, "intelligence", self.intelligence),
            *(extra for extra in extras if extra.amount),
        )


@dataclass(frozen=True)
class Course:
    """A plotted course. `hours` is None without a route, or when a mishap cuts the trip short."""

    hazard_total: int
    hazard: int
    check: Check
    mishap: bool
    delay_percent: int
    hours: Fraction | None

    @property
    def delayed(self) -> bool:
        return not (self.check.success or self.mishap)


def astrogate(plot: Plot, dice: Dice) -> Course:
    """Roll the hazard d20, then the check's."""
    hazard_total = dice.roll(20) + plot.data.hazard
    dc = total(plot.dc_parts) + hazard_modifier(hazard_total)
    check = skills.check(plot.check_parts, dc, dice, take_10=plot.take_10)
    return course_of(hazard_total, check, plot.house, plot.route.hours if plot.route else None)


def course_of(
    hazard_total: int, check: Check, house: HouseRules, planned_hours: Fraction | None
) -> Course:
    mishap = check.miss >= house.mishap_margin
    delay = 0 if mishap else check.miss * house.delay_percent
    hours = None if mishap or planned_hours is None else planned_hours * (100 + delay) / 100
    return Course(hazard_total, hazard_modifier(hazard_total), check, mishap, delay, hours)


@dataclass(frozen=True)
class Odds:
    success: Fraction
    delay: Fraction
    mishap: Fraction
    hazards: dict[int, Fraction]
    """The chance of each DC modifier, lowest first."""


def odds(plot: Plot) -> Odds:
    courses = distribution(lambda dice: astrogate(plot, dice))
    hazards = distribution(lambda dice: hazard_modifier(dice.roll(20) + plot.data.hazard))
    return Odds(
        success=chance(courses, lambda course: course.check.success),
        delay=chance(courses, lambda course: course.delayed),
        mishap=chance(courses, lambda course: course.mishap),
        hazards=dict(sorted(hazards.items())),
    )
