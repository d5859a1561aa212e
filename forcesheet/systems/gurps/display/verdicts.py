"""A 3d6 roll as the verdict that is shown large."""

from dataclasses import replace

from forcesheet.rules.gurps.rolls import Roll
from forcesheet.rules.modifiers import figure
from forcesheet.rules.verdicts import Flash, Tone, Verdict, pass_or_fail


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
