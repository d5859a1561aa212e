"""Other tools allow longer texts and lists than a sheet does. That is no reason to refuse one."""

from collections.abc import Mapping
from typing import Any

from django.db import models

from forcesheet.campaigns.columns import Bounded
from forcesheet.campaigns.history.narration import listed
from forcesheet.campaigns.models import Character
from forcesheet.campaigns.models.tracking import Tracked
from forcesheet.campaigns.systems import all_systems
from forcesheet.rules.wording import single_spaced

MOST_NAMED = 8


def some_of(names: list[str]) -> str:
    """A list short enough for a sentence."""
    names = [name[:60] for name in dict.fromkeys(names)]
    rest = len(names) - MOST_NAMED
    return listed([*names[:MOST_NAMED], f"{rest:,} more"] if rest > 1 else names)


def paragraphs(*texts: str, between: str = "\n") -> str:
    return between.join(text for text in texts if text)


def fitted(
    own: Mapping[str, Any], system: str, values: Mapping[str, Any], skipped: list[str]
) -> dict[str, Any]:
    """A character's fields, without empty texts. What had to be cut is added to `skipped`."""
    block = all_systems()[system].sheet
    columns = {name: value for name, value in values.items() if name not in block.collections}
    sheet = {name: value for name, value in values.items() if name in block.collections}
    for name, rows in block.lists.items():
        if name not in values:
            continue
        entries, most = values[name], rows.model.most
        if most and len(entries) > most:
            plural = rows.model._meta.verbose_name_plural
            skipped.append(f"Only the first {most:,} {plural} fit on a sheet.")
        sheet[name] = [_row(rows.model, entry, skipped) for entry in entries[:most]]
    return _texts(Character, own, skipped) | {system: _texts(block.model, columns, skipped) | sheet}


def _texts(
    model: type[Tracked], values: Mapping[str, Any], skipped: list[str], of: str = ""
) -> dict[str, Any]:
    kept = {}
    for name, value in values.items():
        column = model.column(name)
        if isinstance(value, str):
            if not isinstance(column, models.TextField):
                value = single_spaced(value)
            if column.max_length and len(value) > column.max_length:
                value = value[: column.max_length]
                skipped.append(
                    f"The {column.verbose_name}{of} was cut to {len(value):,} characters."
                )
        if value not in ("", None):
            kept[name] = value
    return kept


def _row(model: type[Tracked], entry: Mapping[str, Any], skipped: list[str]) -> dict[str, Any]:
    of = f" of “{entry['name'][:60]}”"
    kept = _texts(model, entry, skipped, of)
    for name, value in kept.items():
        column = model.column(name)
        if isinstance(column, Bounded) and not column.low <= value <= column.high:
            kept[name] = min(max(value, column.low), column.high)
            skipped.append(
                f"The {column.verbose_name}{of} is {value:,} in the file and {kept[name]:,} here, "
                "which is as far as a sheet goes."
            )
    return kept
