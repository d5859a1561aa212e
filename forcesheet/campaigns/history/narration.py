"""Puts recorded changes into words, for edits and for undo."""

from collections.abc import Iterator
from typing import Any

from django.db import models

from forcesheet.campaigns.models import Audience, Character, Owned, Row
from forcesheet.campaigns.models.tracking import RowChange, Tracked
from forcesheet.campaigns.play import Play
from forcesheet.rules.wording import agreeing, counted, plural, true_minus

MOST_TOLD = 12
_EMPTY: tuple[Any, ...] = (None, "", [])
_COUNTED = {"points": "point", "ranks": "rank"}
_BECOMES = {
    "npc": ("now a player character", "now a non-player character"),
    "revealed": ("no longer revealed to the players", "revealed to the players"),
}


def in_words(column: "models.Field[Any, Any]", value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value in _EMPTY:
        return "none"
    if isinstance(value, list):
        return listed(value)
    if column.choices:
        return str(dict(column.flatchoices).get(value, value))
    if isinstance(value, str):
        return f"“{value}”"
    return f"{value:g}" if isinstance(value, float) else true_minus(f"{value:,}")


def listed(names: list[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def tell_changes(play: Play, unchanged: Character | None = None, *, new_rows: bool = True) -> None:
    """Tell what the action has changed so far in the columns and lists that people edit."""
    changes = [one for one in play.recorder.changes() if new_rows or one.before is not None]
    sentences = [one for change in changes for one in _sentences(play, change)]
    groups: dict[tuple[Character | None, Audience], list[str]] = {}
    for about, audience, text in sentences:
        groups.setdefault((about, audience), []).append(text)
    for (about, audience), texts in groups.items():
        rest = texts[MOST_TOLD:]
        more = [f"That leaves out {counted(len(rest), 'more change')}."] if rest else []
        play.tell(" ".join([*texts[:MOST_TOLD], *more]), about, to=audience, notes=rest)
    if not play.lines:
        play.tell(f"{unchanged or play.campaign} is saved with nothing changed.", unchanged)


def _sentences(play: Play, change: RowChange) -> Iterator[tuple[Character | None, Audience, str]]:
    row = change.row
    about = play.any_character(row.about) if row.about else None
    holder = str(about) if about else "The campaign"
    audience = Audience.GM if row.is_secret else Audience.PARTY
    if change.before is None or change.after is None:
        if isinstance(row, Row):
            verb = "gains" if change.before is None else "loses"
            yield about, audience, f"{holder} {verb} the {_named(row)}{_headline(row)}."
        return
    for name, after in change.after.items():
        column = row.column(name)
        if not column.editable or column.is_relation:
            continue
        what = f"{holder}’s {column.verbose_name}"
        if isinstance(row, Row) and change.before[name] and _is_named_by(row, name):
            old = f"{row._meta.verbose_name} “{change.before[name]}”"
            yield about, audience, f"{holder}’s {old} is now called “{after}”."
            continue
        if isinstance(row, Row):
            what = f"{holder}’s {_named(row)}: {column.verbose_name}"
        elif not isinstance(row, Owned) and name == "name":
            yield about, audience, f"{change.before[name]} is now called {after}."
            continue
        if isinstance(after, bool):
            text = _switched(row, holder, column, after)
        else:
            text = f"{what} {_moved(column, change.before[name], after)}."
        yield about, Audience.GM if name in row.gm_only else audience, text


def _moved(column: "models.Field[Any, Any]", before: Any, after: Any) -> str:
    label = str(column.verbose_name)
    be, old, new = agreeing(label, "is", "are"), in_words(column, before), in_words(column, after)
    if isinstance(column, models.TextField):
        return f"{be} {'cleared' if not after else 'rewritten' if before else 'written'}"
    if before in _EMPTY:
        return f"{be} now {new}"
    if after in _EMPTY:
        return f"{be} no longer {old}"
    return f"{agreeing(label, 'goes', 'go')} from {old} to {new}"


def _switched(row: Tracked, holder: str, column: "models.Field[Any, Any]", is_on: bool) -> str:
    if isinstance(row, Character) and column.name in _BECOMES:
        return f"{holder} is {_BECOMES[column.name][is_on]}."
    if not isinstance(row, Row) and row.about is None:
        return f"The setting “{column.verbose_name}” is turned {'on' if is_on else 'off'}."
    who = f"{holder}’s {_named(row)}" if isinstance(row, Row) else holder
    return f"{who} is {'now' if is_on else 'no longer'} marked “{column.verbose_name}”."


def _is_named_by(row: Row, name: str) -> bool:
    return name == "name" and str(row) == getattr(row, name)


def _named(row: Tracked) -> str:
    return f"{row._meta.verbose_name} “{row}”"


def _headline(row: Row) -> str:
    if not row.headline:
        return ""
    column = row.column(row.headline)
    label, value = str(column.verbose_name), getattr(row, row.headline)
    if label in _COUNTED:
        return f" ({in_words(column, value)} {plural(abs(value), _COUNTED[label])})"
    return f" ({label} {in_words(column, value)})"
