"""A 3d6 roll and a threshold, as they are shown large."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from forcesheet.rules.gurps.dark_side import Table
from forcesheet.rules.gurps.rolls import Roll
from forcesheet.rules.gurps.wounds import Wound
from forcesheet.rules.modifiers import figure, signed
from forcesheet.rules.verdicts import (
    Flash,
    Gauge,
    Moment,
    Term,
    Tone,
    Verdict,
    pass_or_fail,
    weightiest,
)


def of_roll(title: str, roll: Roll) -> Verdict:
    aside = f"{roll.total} against {figure(roll.level)}"
    if roll.critical:
        flash = Flash(roll.verdict.capitalize(), Tone.of(roll.success))
        return replace(pass_or_fail(title, roll.success, aside=aside), flashes=(flash,))
    # A 17 fails even at a level that it is under, and then by no margin.
    has_margin = roll.success or roll.margin < 0
    return pass_or_fail(title, roll.success, f"by {abs(roll.margin)}" * has_margin, aside)


def of_resistance(title: str, roll: Roll, resisted: bool) -> Verdict:
    """A success is not enough where there is a margin to beat."""
    word = "Resisted" if resisted else "Overcome"
    return replace(of_roll(title, roll), word=word, tone=Tone.of(resisted), figure="")


def of_attack(title: str, roll: Roll) -> Verdict:
    return replace(of_roll(title, roll), word="Hit" if roll.success else "Miss", figure="")


def of_defence(title: str, roll: Roll) -> Verdict:
    return replace(of_roll(title, roll), word="Defended" if roll.success else "Struck", figure="")


def of_peril(title: str, roll: Roll, left: Wound | None) -> Verdict:
    return replace(of_roll(title, roll), word=left.label if left else "Holds on", figure="")


def of_threshold(before: int, now: int) -> Verdict:
    flashes = (Flash("Crosses a threshold", Tone.BAD),)
    return Verdict(
        "Dark Side points", "Rises to", Tone.BAD, str(now), f"from {before}", (), flashes
    )


def threshold_moment(
    table: Table, before: int, now: int, deeds: Mapping[str, int], changes: Sequence[str]
) -> Moment:
    thresholds = tuple(step.points for step in table[1:])
    return Moment(
        "The Dark Side takes its due",
        (Term(str(before), "Dark Side"), Term(signed(now - before), "Now"), Term(f"= {now}", "")),
        Gauge(before, now, max(now, *thresholds), thresholds, dark_is_low=False),
        "Crosses a threshold",
        Tone.BAD,
        weightiest(deeds),
        tuple(changes),
    )
