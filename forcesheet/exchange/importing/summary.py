"""A character in a file at a glance, for someone to tell that it is the right one."""

from dataclasses import dataclass

from django.db import models

from forcesheet.campaigns.blocks import RowList, RowMap
from forcesheet.campaigns.columns import Bounded, label_of
from forcesheet.campaigns.forms import Form
from forcesheet.campaigns.forms.from_models import editable
from forcesheet.campaigns.history.narration import in_words
from forcesheet.campaigns.systems import System, all_systems


@dataclass(frozen=True)
class Summary:
    system: str
    words: list[str]
    figures: dict[str, str]
    #: The entries of each list, by its title.
    lists: dict[str, list[str]]


def summarise(sheet: Form) -> list[Summary]:
    given = sheet.given()
    keys = [key for key in given.get("systems") or all_systems() if key in given]
    return [_summary(all_systems()[key], given[key]) for key in keys]


def _summary(system: System, form: Form) -> Summary:
    block, summary = system.sheet, Summary(system.name, [], {}, {})
    for name, value in form.given().items():
        rows = block.collections.get(name)
        if not value:
            continue
        if rows is None:
            column = block.model.column(name)
            if isinstance(column, Bounded | models.BooleanField):
                summary.figures[label_of(column)] = in_words(column, value)
            elif isinstance(column, models.CharField):
                summary.words.append(value)
            continue
        if isinstance(rows, RowList):
            names = editable(rows.model)
            entries = [
                str(rows.model(**{key: getattr(one, key) for key in names})) for one in value
            ]
        elif isinstance(rows, RowMap):
            entries = [
                f"{rows.model(**{rows.key: key})} {'' if one is True else one}".strip()
                for key, one in value.items()
                if one is not None
            ]
        else:
            entries = [str(rows.model(**{rows.key: key})) for key in value]
        title = str(rows.model._meta.verbose_name_plural)
        summary.lists[title[:1].upper() + title[1:]] = entries
    return summary
