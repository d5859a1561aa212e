"""Gathers the result of a roll that answers a call."""

from functools import cache
from typing import Any

from django.dispatch import receiver

from forcesheet.calls.models import CalledRoll
from forcesheet.calls.reading import callable_checks
from forcesheet.calls.terms import answered_by
from forcesheet.campaigns.columns import PROSE_LENGTH
from forcesheet.campaigns.engine.signals import acted
from forcesheet.campaigns.forms import Form
from forcesheet.campaigns.models import Audience, Character
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Action


@cache
def _continuations() -> dict[str, str]:
    """The check that each continuing action belongs to."""
    return {
        f"{name.partition('.')[0]}.{later}": name
        for name, check in callable_checks().items()
        for later in check.continued_by
    }


@receiver(acted)
def note_answer(play: Play, action: Action, subject: Any, form: Form, **_: Any) -> None:
    if action.name in callable_checks():
        _rolled(play, action, subject, form)
    elif action.name in _continuations():
        for row in _followed(subject, _continuations()[action.name]):
            row.result = _result(play, subject)
            row.save()


def _rolled(play: Play, action: Action, character: Character, form: Form) -> None:
    for row in _followed(character, action.name):
        row.following = False
        row.save()
    if answered := answered_by(character, form):
        answered.answered = True
        answered.following = bool(callable_checks()[action.name].continued_by)
        answered.result = _result(play, character)
        answered.save()


def amend_answer(character: Character, number: int | None, result: str) -> None:
    """For a system that knows which call a later action changes the answer to."""
    for row in character.rows(CalledRoll):
        if row.answered and row.number == number:
            row.result = result[:PROSE_LENGTH]
            row.save()


def _followed(character: Character, action: str) -> list[CalledRoll]:
    return [row for row in character.rows(CalledRoll) if row.following and row.action == action]


def _result(play: Play, character: Character) -> str:
    lines = [one for one in play.lines if one.character == character]
    return " ".join(one.text for one in lines if one.audience != Audience.AUTHOR)[:PROSE_LENGTH]


def revise_answer(character: Character, was: str, now: str) -> None:
    """For a result that changes later. `was` is a phrase of the line that first told it."""
    for row in character.rows(CalledRoll):
        if was in row.result:
            row.result = row.result.replace(was, now)[:PROSE_LENGTH]
            row.save()
