"""What a roll came to, and what a turning point changed, in the few words that are shown large."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from forcesheet.rules.modifiers import figure

MOST_DEEDS = 5


class Tone(StrEnum):
    GOOD = "good"
    BAD = "bad"
    PLAIN = "plain"

    @classmethod
    def of(cls, success: bool) -> "Tone":
        return cls.GOOD if success else cls.BAD


@dataclass(frozen=True)
class Mark:
    """A count of one symbol."""

    count: int
    #: Read after the count, as in "2 threats".
    name: str
    #: "KEY/ID", for that id in a system's `symbols.svg`. Without one, the name is shown.
    symbol: str = ""


@dataclass(frozen=True)
class Flash:
    """A result that the table cheers or groans at, such as a critical."""

    word: str
    tone: Tone


@dataclass(frozen=True)
class Verdict:
    #: What was rolled.
    title: str
    #: Without one it is no result, only marks and buttons, and the table's rolls leave it out.
    word: str
    tone: Tone = Tone.PLAIN
    #: Follows the word, as the 8 of "Hit 8".
    figure: str = ""
    #: A few words beside them, such as "against DC 15".
    aside: str = ""
    marks: tuple[Mark, ...] = ()
    flashes: tuple[Flash, ...] = ()
    #: "KEY/NAME", for the buttons in the template `KEY/follow_ups/NAME.html`.
    follow_up: str = ""


def pass_or_fail(title: str, success: bool, figure: str = "", aside: str = "") -> Verdict:
    return Verdict(title, "Success" if success else "Failure", Tone.of(success), figure, aside)


@dataclass(frozen=True)
class Term:
    """A figure as it is written, such as "−7", and what it is."""

    figure: str
    label: str


def weightiest(deeds: Mapping[str, int]) -> tuple[Term, ...]:
    """As many as fit a screen, the last of them standing for all the rest."""
    ranked = sorted((one for one in deeds.items() if one[1]), key=lambda one: -one[1])
    if len(ranked) > MOST_DEEDS:
        rest = ranked[MOST_DEEDS - 1 :]
        ranked[MOST_DEEDS - 1 :] = [(f"{len(rest)} other deeds", sum(n for _, n in rest))]
    return tuple(Term(figure(amount), deed) for deed, amount in ranked)


@dataclass(frozen=True)
class Gauge:
    """A score's move along a track that starts at 0."""

    before: int
    after: int
    highest: int
    thresholds: tuple[int, ...]
    dark_is_low: bool = True


@dataclass(frozen=True)
class Moment:
    """A turning point, which takes the whole of its player's screen and of the shared one."""

    occasion: str
    #: The sum, whose last term is the result.
    terms: tuple[Term, ...]
    gauge: Gauge
    headline: str
    tone: Tone
    deeds: tuple[Term, ...] = ()
    changes: tuple[str, ...] = ()
