"""Keeps the waiting calls true as the game moves on around them."""

from collections.abc import Iterator
from copy import copy
from typing import Any
from urllib.parse import urlencode

from django.dispatch import receiver

from forcesheet.calls.models import CalledRoll
from forcesheet.calls.offers import own_offer, title_of
from forcesheet.calls.reading import awaited
from forcesheet.campaigns.engine.signals import acted
from forcesheet.campaigns.forms import parse
from forcesheet.campaigns.models import Character, Row
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import ACTIONS, Action, Kind
from forcesheet.rules.names import key_form

_ENDING_CALLS = ("session.start", "session.end", "mission.end")


@receiver(acted)
def keep_up(play: Play, action: Action, **_: Any) -> None:
    if action.name in _ENDING_CALLS:
        everyone = play.unspent()
        Character.load_together(everyone)
        for row in (row for one in everyone for row in one.rows(CalledRoll)):
            row.delete()
    elif action.kind != Kind.ROLL and (renamed := dict(_renamings(play))):
        for row in (row for one in play.characters() for row in awaited(one)):
            _follow(play, row, renamed)


def _renamings(play: Play) -> Iterator[tuple[tuple[str, int | None, str], str]]:
    """A row's system, character and old name, with what it is called now."""
    for change in play.recorder.changes():
        row = change.row
        if isinstance(row, Row) and change.before and change.after:
            old = copy(row)
            old.assume(change.before)
            if str(old) != str(row):
                yield (row._meta.app_label, row.about, key_form(str(old))), str(row)


def _follow(play: Play, row: CalledRoll, renamed: dict[tuple[str, int | None, str], str]) -> None:
    """A term that is no longer on offer becomes the one that took over its row."""
    roll, terms = ACTIONS[row.action], row.parameters
    offer = own_offer(play.member, roll, row.character, terms)
    offered = {name: {one: one for one in some} for name, some in offer.suggestions.items()}
    for name, choices in {**offered, **offer.choices}.items():
        keys = {key_form(str(word)): str(key) for key in choices for word in (key, choices[key])}
        old = key_form(terms.get(name, ""))
        for owner in (row.character_id, None):
            new = key_form(renamed.get((roll.system, owner, old), ""))
            if old not in keys and new and new in keys:
                terms[name] = keys[new]
    if terms != row.parameters:
        given = parse(roll.form, terms).given()
        row.terms, row.title = urlencode(terms), title_of(play.member, roll, row.character, given)
        row.save()
