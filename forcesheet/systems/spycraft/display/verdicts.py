"""A check as the verdict that is shown large."""

from dataclasses import replace

from forcesheet.rules.modifiers import figure
from forcesheet.rules.spycraft.check import Strike
from forcesheet.rules.spycraft.roll import Degree, Roll
from forcesheet.rules.verdicts import Flash, Tone, Verdict


def of_roll(title: str, roll: Roll, degree: Degree, feet_short: int) -> Verdict:
    if roll.no_dc:
        flashes = (Flash("Triumph", Tone.GOOD),) if roll.triumph else ()
        return Verdict(title, "Result", figure=figure(roll.result), flashes=flashes)
    against = "DC " if roll.opposing_bonus is None else ""
    aside = f"against {against}{figure(roll.dc)}"
    rare = [] if degree in (Degree.SUCCESS, Degree.FAILURE) else [degree.words.capitalize()]
    if roll.triumph and degree.succeeded:
        rare.append("Triumph")
    word = "Success" if degree.succeeded else "Failure"
    if feet_short:
        word, aside = "Short", f"{aside}, by {feet_short} ft."
    return Verdict(
        title,
        word,
        Tone.of(degree.succeeded and not feet_short),
        figure(roll.result),
        aside,
        flashes=tuple(Flash(one, Tone.of(degree.succeeded)) for one in rare),
    )


def of_attack(title: str, roll: Roll, degree: Degree, strike: Strike | None) -> Verdict:
    """The figure is the roll until there is damage to show."""
    verdict, against = of_roll(title, roll, degree, 0), f"against Defense {figure(roll.dc)}"
    if strike is None:
        return replace(verdict, word="Hit" if degree.succeeded else "Miss", aside=against)
    aside = f"on {verdict.figure} {against}"
    return replace(verdict, word="Hit for", figure=str(strike.damage), aside=aside)
