"""Symbols and pips as the verdicts that are shown large."""

from dataclasses import replace

from forcesheet.rules.force_and_destiny.checks import Symbols
from forcesheet.rules.force_and_destiny.force import Pips
from forcesheet.rules.verdicts import Flash, Mark, Tone, Verdict, pass_or_fail


def _marks(*counts: tuple[int, str, str, str]) -> tuple[Mark, ...]:
    return tuple(
        Mark(count, one if count == 1 else many, f"force_and_destiny/{symbol}")
        for count, symbol, one, many in counts
        if count > 0
    )


def of_check(title: str, symbols: Symbols) -> Verdict:
    marks = _marks(
        (symbols.net_successes, "success", "success", "successes"),
        (-symbols.net_successes, "failure", "failure", "failures"),
        (symbols.net_advantages, "advantage", "advantage", "advantages"),
        (-symbols.net_advantages, "threat", "threat", "threats"),
        (symbols.triumph, "triumph", "Triumph", "Triumphs"),
        (symbols.despair, "despair", "Despair", "Despairs"),
    )
    rare = (
        (symbols.triumph, Flash("Triumph", Tone.GOOD)),
        (symbols.despair, Flash("Despair", Tone.BAD)),
    )
    flashes = tuple(flash for count, flash in rare if count)
    return replace(pass_or_fail(title, symbols.succeeded), marks=marks, flashes=flashes)


def of_attack(title: str, symbols: Symbols, damage: int) -> Verdict:
    verdict = of_check(title, symbols)
    if symbols.succeeded:
        return replace(verdict, word="Hit", figure=str(damage))
    return replace(verdict, word="Miss")


def of_pips(title: str, pips: Pips) -> Verdict:
    marks = _marks((pips.light, "light", "light", "light"), (pips.dark, "dark", "dark", "dark"))
    if pips.light and pips.dark:
        return Verdict(title, "Light and dark", marks=marks)
    return Verdict(title, "Light" if pips.light else "Dark", Tone.of(not pips.dark), marks=marks)
