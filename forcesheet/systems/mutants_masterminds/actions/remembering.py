"""Keeps each d20 roll, so that a hero point can re-roll the last."""

from dataclasses import replace
from typing import Any

from forcesheet.campaigns.models import Character
from forcesheet.campaigns.play import Play
from forcesheet.rules.mutants_masterminds.skills import Check
from forcesheet.rules.verdicts import Verdict
from forcesheet.systems.mutants_masterminds.models import KEY, Aftermath, D20Roll

# Removing only an old one leaves each recent roll free to be undone by itself.
_KEPT = 12


def remember(
    play: Play,
    character: Character,
    kind: str,
    title: str,
    check: Check,
    *,
    success: bool | None = None,
    target: Character | None = None,
    **aftermath: Any,
) -> None:
    row = D20Roll(kind=kind, name=title, die=check.die, bonus=check.bonus, dc=check.dc)
    row.success, row.target = check.success if success is None else success, target
    row.aftermath = Aftermath(**aftermath)
    _add(play, character, row)


def remember_as_final(play: Play, character: Character, title: str) -> None:
    """For a check that cannot be re-rolled, which still takes the place of the last."""
    _add(play, character, D20Roll(name=title, final=True))


def _add(play: Play, character: Character, row: D20Roll) -> None:
    for old in sorted(character.rows(D20Roll), key=lambda one: one.pk)[: 1 - _KEPT]:
        old.delete()
    row.character, row.rolled_at = character, play.campaign.clock
    row.save()


def offering_reroll(verdict: Verdict) -> Verdict:
    return replace(verdict, follow_up=f"{KEY}/reroll")
