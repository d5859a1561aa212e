"""What an archive holds: a zip of a manifest, a table for each model, and portraits.

A table has one JSON object on each line. Its ids run from 1, so they say nothing of the
installation that wrote it, nor of rows that the reader may not see.
"""

from functools import cache
from graphlib import TopologicalSorter
from typing import Annotated, Any, TypeAlias

from django.db import models
from pydantic import Field

from forcesheet.accounts.models import User
from forcesheet.campaigns.columns import NAME_LENGTH
from forcesheet.campaigns.editing.edits import MOST_WITH_ARCHIVED
from forcesheet.campaigns.forms import Form, Id
from forcesheet.campaigns.models import Change, Event, Line, Member, Portrait
from forcesheet.campaigns.models.tracking import tracked_models
from forcesheet.rules.errors import BadInput

FORMAT = "forcesheet-campaign"
VERSION = 2
MANIFEST = "manifest.json"
CATALOGUE = "catalogue.jsonl"

MOST_BYTES = 100 * 2**20
MOST_UNPACKED_BYTES = 750 * 2**20
MOST_LINE_BYTES = 16 * 2**20
#: Of a line's bytes, those that are not text. Each can take thirty times its size once parsed.
MOST_STRUCTURE_BYTES = 2 * 2**20
MOST_ROWS = 3_000_000
MOST_PORTRAITS = 5_000
MOST_FILES = 12_000

Model = type[models.Model]
Column: TypeAlias = "models.Field[Any, Any]"
Record = dict[str, Any]

# What belongs to one installation's requests, or is worked out again.
_LEFT_OUT: dict[Model, set[str]] = {
    Event: {"request_key", "outcome"},
    Line: {"id"},
    Change: {"id"},
}


class Manifest(Form):
    format: str
    version: int
    exported: Annotated[str, Field(max_length=40)]
    #: False for a player's copy.
    complete: bool
    #: The highest id of each table, counting rows that now exist only in the history.
    ids: dict[str, Annotated[int, Field(ge=0)]]
    #: The number of lines in each table, which shows when one is lost or cut short.
    rows: dict[str, Annotated[int, Field(ge=0)]]
    #: The number of lines in the catalogue's file.
    additions: Annotated[int, Field(ge=0)] = 0
    #: Who played each character. It is only ever shown.
    players: Annotated[
        dict[Id, Annotated[str, Field(max_length=2 * NAME_LENGTH, pattern=r"^[^\x00]*$")]],
        Field(max_length=MOST_WITH_ARCHIVED),
    ]


@cache
def tables() -> dict[str, Model]:
    """Each comes after those that it points at, so that they can be stored a few rows at a time."""
    kinds = tracked_models()
    needs = {
        model: [one for one in kinds if one is not model and one in _targets(model)]
        for model in kinds
    }
    return _by_label(*TopologicalSorter(needs).static_order(), Event, Line, Change)


def _targets(model: Model) -> list[Model | None]:
    return [target_of(column) for column in model._meta.fields]


def numbered() -> dict[str, Model]:
    """The models whose rows something can point at."""
    return _by_label(*tracked_models(), Event, Portrait)


def _by_label(*kinds: Model) -> dict[str, Model]:
    return {label_of(model): model for model in kinds}


def label_of(model: Model) -> str:
    return model._meta.label_lower


def table_file(model: Model) -> str:
    return f"tables/{label_of(model)}.jsonl"


def portrait_file(number: int) -> str:
    return f"portraits/{number}.webp"


def author_column(model: Model) -> str | None:
    """A secret row that names an account is private to it, and kept from the GMs too."""
    for column in model._meta.fields:
        if column.related_model is User and hasattr(model, "secret"):
            return column.attname
    return None


def columns_of(model: Model) -> dict[str, Column]:
    """Those that travel. Accounts and memberships stay behind."""
    return {
        column.attname: column
        for column in model._meta.fields
        if column.related_model not in (User, Member)
        and column.name not in _LEFT_OUT.get(model, ())
    }


def target_of(column: Column) -> Model | None:
    """The model whose id this column holds."""
    target = column.model if column.primary_key else column.related_model
    return target if isinstance(target, type) else None


def damaged(cause: str) -> BadInput:
    return BadInput(f"This archive is damaged, so nothing was restored: {cause}.")
