"""Samples, and the table that they become."""

from dataclasses import dataclass
from statistics import median, quantiles

WARM_UP = 10
HEADER = "| Measure | Measured | Against | Figure | Target | |\n|---|---|---|---|---|---|"


async def medians(rounds, *requests):
    """Taken in turn, so that whatever else the machine does falls on all alike."""
    taken = [[(await one()).seconds for one in requests] for _ in range(WARM_UP + rounds)]
    return [median(column) for column in zip(*taken[WARM_UP:], strict=True)]


def p95(samples):
    return quantiles(samples, n=20, method="inclusive")[-1]


@dataclass(frozen=True)
class Row:
    """With no `limit`, it is there for information."""

    measure: str
    figure: float
    limit: float | None
    unit: str
    measured: str = ""
    against: str = ""

    def __str__(self):
        target = verdict = ""
        if self.limit is not None:
            target = f"{self.limit:g} {self.unit}"
            verdict = "met" if self.figure <= self.limit else "**missed**"
        figure = (
            f"{self.figure:.{2 if isinstance(self.figure, float) and self.figure < 10 else 0}f}"
        )
        cells = self.measure, self.measured, self.against, f"{figure} {self.unit}", target, verdict
        return f"| {' | '.join(cell.strip() for cell in cells)} |"


def ratio(measure, seconds, against, limit=None):
    times = (f"{one * 1000:.1f} ms" for one in (seconds, against))
    return Row(measure, seconds / against, limit, "×", *times)
