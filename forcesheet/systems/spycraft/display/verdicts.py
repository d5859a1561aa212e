"""A check as the verdict that is shown large."""

from forcesheet.rules.modifiers import figure
from forcesheet.rules.spycraft.roll import Degree, Roll
from forcesheet.rules.verdicts import Flash, Tone, Verdict


def of_roll(title: str, roll: Roll, degree: Degree, feet_short: int) -> Verdict:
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
