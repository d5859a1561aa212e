"""Symbols, pips and Morality rolls as the verdicts that are shown large."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from forcesheet.rules.force_and_destiny import morality
from forcesheet.rules.force_and_destiny.checks import Symbols
from forcesheet.rules.force_and_destiny.force import Pips
from forcesheet.rules.modifiers import signed
from forcesheet.rules.verdicts import (
    Flash,
    Gauge,
    Mark,
    Moment,
    Term,
    Tone,
    Verdict,
    pass_or_fail,
    weightiest,
)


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


def to_spend(verdict: Verdict, symbols: Symbols) -> Verdict:
    """With the buttons that spend its symbols, if it has any."""
    if symbols.net_advantages or symbols.triumph or symbols.despair:
        return replace(verdict, follow_up="force_and_destiny/spend")
    return verdict


def to_choose_pips(verdict: Verdict) -> Verdict:
    return replace(verdict, follow_up="force_and_destiny/pips")


def of_left(left: Symbols) -> Verdict:
    marks = _marks(
        (left.advantage, "advantage", "advantage", "advantages"),
        (left.threat, "threat", "threat", "threats"),
        (left.triumph, "triumph", "Triumph", "Triumphs"),
        (left.despair, "despair", "Despair", "Despairs"),
    )
    return to_spend(Verdict("Left to spend", "", marks=marks), left)


def of_attack(title: str, symbols: Symbols, damage: int) -> Verdict:
    verdict = of_check(title, symbols)
    if symbols.succeeded:
        return replace(verdict, word="Hit", figure=str(damage))
    return replace(verdict, word="Miss")


def of_initiative(skill: str, symbols: Symbols) -> Verdict:
    return replace(of_check(skill, symbols), word="Initiative", tone=Tone.PLAIN)


def of_pips(title: str, pips: Pips) -> Verdict:
    marks = _marks((pips.light, "light", "light", "light"), (pips.dark, "dark", "dark", "dark"))
    if pips.light and pips.dark:
        return Verdict(title, "Light and dark", marks=marks)
    return Verdict(title, "Light" if pips.light else "Dark", Tone.of(not pips.dark), marks=marks)


def _scores(roll: morality.MoralityRoll) -> tuple[int, int]:
    return roll.before.score or 0, roll.after.score or 0


def of_morality(roll: morality.MoralityRoll, turn: str) -> Verdict:
    """`turn` is what the roll changes besides the score, if anything."""
    before, after = _scores(roll)
    if before == after:
        word, tone, aside = "Holds at", Tone.PLAIN, ""
    else:
        word = "Rises to" if after > before else "Sinks to"
        tone, aside = Tone.of(after > before), f"from {before}"
    flashes = (Flash(turn, tone),) if turn else ()
    return Verdict("Morality", word, tone, str(after), aside, flashes=flashes)


def morality_moment(
    roll: morality.MoralityRoll,
    verdict: Verdict,
    session: int | None,
    deeds: Mapping[str, int],
    changes: Sequence[str],
    *,
    secret: bool,
) -> Moment:
    """Of a `secret` roll, the party learns only where the score went."""
    before, after = _scores(roll)
    steps = [Term(signed(roll.die), "d10"), Term(f"−{roll.conflict}", "Conflict")]
    if secret:
        steps = [Term(signed(after - before), "Tonight")]
    held = not secret and before + roll.change != after
    return Moment(
        f"Session {session} ends",
        (Term(str(before), "Morality"), *steps, Term(f"= {after}", "The limit" if held else "")),
        Gauge(before, after, morality.HIGHEST, (morality.DARK_BELOW, morality.PARAGON_ABOVE)),
        verdict.flashes[0].word if verdict.flashes else f"{verdict.word} {after}",
        verdict.tone,
        weightiest(deeds),
        tuple(changes),
    )
