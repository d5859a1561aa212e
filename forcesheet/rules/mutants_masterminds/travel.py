"""How long a hyperspace trip takes between the regions of the galaxy."""

from dataclasses import dataclass
from fractions import Fraction

from forcesheet.rules.wording import counted

REGIONS = {
    "deep_core": "Deep Core",
    "core": "Core Worlds",
    "colonies": "Colonies",
    "inner_rim": "Inner Rim",
    "expansion": "Expansion Region",
    "mid_rim": "Mid Rim",
    "outer_rim": "Outer Rim",
    "wild_space": "Wild Space",
    "unknown": "Unknown Regions",
}

# Hours from each region to the others, in the order of REGIONS. The way back can differ.
_HOURS = {
    "deep_core": (12, 18, 24, 48, 72, 96, 120, 144, 168),
    "core": (24, 6, 24, 36, 60, 84, 96, 120, 144),
    "colonies": (48, 24, 12, 24, 48, 72, 96, 120, 96),
    "inner_rim": (72, 36, 24, 18, 24, 48, 72, 96, 72),
    "expansion": (96, 60, 48, 24, 24, 24, 48, 72, 96),
    "mid_rim": (120, 84, 72, 48, 24, 36, 24, 48, 72),
    "outer_rim": (144, 96, 96, 72, 48, 24, 48, 24, 60),
    "wild_space": (168, 120, 120, 96, 72, 48, 24, 12, 120),
    "unknown": (192, 144, 96, 72, 60, 72, 96, 120, 48),
}


@dataclass(frozen=True)
class Route:
    origin: str
    destination: str
    hyperdrive: Fraction = Fraction(1)
    same_quadrant: bool = False

    @property
    def chart_hours(self) -> int:
        return _HOURS[self.origin][list(REGIONS).index(self.destination)]

    @property
    def hours(self) -> Fraction:
        return self.chart_hours * self.hyperdrive / (2 if self.same_quadrant else 1)

    @property
    def explained(self) -> str:
        halved = ", halved within one quadrant" if self.same_quadrant else ""
        drive = "" if self.hyperdrive == 1 else f", times {float(self.hyperdrive):g} for the drive"
        return f"The chart gives {counted(self.chart_hours, 'hour')}{drive}{halved}."
