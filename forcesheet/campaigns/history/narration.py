"""Puts recorded changes into words, for edits and for undo."""

from collections.abc import Iterator
from typing import Any

from django.db import models

from forcesheet.campaigns.models import Audience, Character, Owned, Row
from forcesheet.campaigns.models.tracking import RowChange, Tracked
from forcesheet.campaigns.play import Play
from forcesheet.rules.wording import true_minus

MOST_TOLD = 12


def in_words(column: "models.Field[Any, Any]", value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value in (None, "", []):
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
        more = [f"There are {len(rest)} more changes."] if rest else []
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
        if isinstance(row, Row):
            what = f"{holder}’s {_named(row)}: {column.verbose_name}"
        elif not isinstance(row, Owned) and name == "name":
            yield about, audience, f"{change.before[name]} is now called {after}."
            continue
        if isinstance(column, models.TextField):
            text = f"{what}: {'rewritten' if after else 'cleared'}."
        else:
            old, new = in_words(column, change.before[name]), in_words(column, after)
            text = f"{what} goes from {old} to {new}."
        yield about, Audience.GM if name in row.gm_only else audience, text


def _named(row: Tracked) -> str:
    return f"{row._meta.verbose_name} “{row}”"


def _headline(row: Row) -> str:
    if not row.headline:
        return ""
    column = row.column(row.headline)
    return f" ({column.verbose_name} {in_words(column, getattr(row, row.headline))})"
