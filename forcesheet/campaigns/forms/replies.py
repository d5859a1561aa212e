"""Describes what the API replies, as plain data that is read only when the schema is asked for.

| Written                    | Means                                         |
| `int`, `str | None`        | That type; a dataclass is an object           |
| `Annotated[int, "In ft."]` | The same, with a description                  |
| `{"xp": int, "why?": str}` | An object, from which `why` may be absent     |
| `{str: int}`               | An object with any keys                       |
| `[int]`                    | A list                                        |
| `({"id": int}, None)`      | One or the other                              |
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from django.db import models

from forcesheet.campaigns.columns import Names, label_of
from forcesheet.campaigns.models.tracking import Tracked

Fields = Mapping[Any, Any]


@dataclass(frozen=True, eq=False)
class Named:
    """A description that the schema lists once, under this name."""

    name: str
    reply: Any


def optional(fields: Fields) -> dict[str, Any]:
    """The same fields, any of which may be absent."""
    return {f"{name.removesuffix('?')}?": kind for name, kind in fields.items()}


def column_type(column: "models.Field[Any, Any]") -> Any:
    kind: Any = str
    if isinstance(column, models.BooleanField):
        kind = bool
    elif isinstance(column, models.IntegerField):
        kind = int
    elif isinstance(column, models.FloatField):
        kind = float
    elif isinstance(column, Names):
        kind = list[str]
    elif column.choices:
        kind = Literal[(*([""] if column.blank else []), *dict(column.flatchoices))]
    text = f"{label_of(column)}. {column.help_text}".strip()
    return Annotated[kind | None if column.null else kind, text]


def column_types(model: type[Tracked], names: Iterable[str]) -> dict[str, Any]:
    """Describes `read_columns`, which gives a player no `gm_only` column."""
    return {
        f"{name}?" if name in model.gm_only else name: column_type(model.column(name))
        for name in names
    }
