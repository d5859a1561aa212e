"""What a rule system asks to have charted. The values come from the history."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from forcesheet.campaigns.models import Campaign, Character


class Reading(StrEnum):
    #: The value as each session ended.
    CLOSING = auto()
    #: How far it rose from the end of one session to just before the end of the next.
    GAINED = auto()
    #: Every change in one session.
    RUNNING = auto()


@dataclass(frozen=True)
class Guide:
    """A band across the chart, or with no `high` a line. `tone` is "dark" or "light"."""

    label: str
    tone: str
    low: int
    high: int | None = None


@dataclass(frozen=True)
class Chart:
    title: str
    #: A whole-number column of the system's sheet, which players may read.
    column: str
    reading: Reading
    caption: str
    #: Fixed marks on the vertical axis, lowest first. Without them it fits the values.
    scale: Sequence[int] = ()
    guides: Callable[[Campaign], Sequence[Guide]] = lambda campaign: ()
    applies: Callable[[Character], bool] = lambda character: True
