"""What an update did to a character, as short lines for the preview."""

from collections.abc import Iterator

from django.db import models

from forcesheet.campaigns.columns import label_of
from forcesheet.campaigns.history.narration import in_words
from forcesheet.campaigns.models import Character, Row
from forcesheet.campaigns.models.tracking import RowChange


def differences(character: Character, changes: list[RowChange], *, secret: bool) -> list[str]:
    """Either the lines that only a GM may read, or the others."""
    own = [change for change in changes if change.row.about == character.pk]
    return [line for change in own for line in _lines(change, secret)]


def _lines(change: RowChange, secret: bool) -> Iterator[str]:
    row = change.row
    named = f"{row._meta.verbose_name} “{row}”"
    if change.before is None or change.after is None:
        if isinstance(row, Row) and row.is_secret == secret:
            yield f"{'Adds' if change.before is None else 'Removes'} the {named}"
        return
    for name, after in change.after.items():
        if secret != (row.is_secret or name in row.gm_only):
            continue
        column = row.column(name)
        if name == "portrait_id":
            yield "A new portrait"
        if not column.editable or column.is_relation:
            continue
        what = f"{row}, {column.verbose_name}" if isinstance(row, Row) else label_of(column)
        if isinstance(column, models.TextField):
            yield f"{what}: {'rewritten' if after else 'cleared'}"
        else:
            yield f"{what}: {in_words(column, change.before[name])} → {in_words(column, after)}"
