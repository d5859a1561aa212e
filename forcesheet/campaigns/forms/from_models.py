"""Forms made from models, so that a column's limits are written once."""

from collections.abc import Iterable
from typing import Annotated, Any

from django.db import models
from pydantic import AfterValidator, BeforeValidator, Field, create_model

from forcesheet.campaigns.columns import Bounded, Names, label_of
from forcesheet.campaigns.forms import (
    ONE_LINE,
    EditForm,
    Form,
    Fractional,
    Name,
    OneOf,
    Shown,
    Whole,
)
from forcesheet.campaigns.models.tracking import Tracked

Definitions = dict[str, Any]


def editable(model: type[Tracked]) -> list[str]:
    """The columns that people set directly."""
    return [
        column.name
        for column in model._meta.fields
        if column.editable and not column.is_relation and not column.primary_key
    ]


def _lines(value: Any) -> Any:
    """A page sends its whole box as one entry."""
    texts = [value] if isinstance(value, str) else value
    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
        return value
    return [line for text in texts for line in text.splitlines() if line.strip()]


def annotation_of(column: "models.Field[Any, Any]") -> Any:
    kind: Any
    if isinstance(column, models.BooleanField):
        kind = bool
    elif isinstance(column, Bounded):
        number = Whole if isinstance(column, models.IntegerField) else Fractional
        kind = Annotated[number, Field(ge=column.low, le=column.high)]
    elif isinstance(column, Names):
        kind = Annotated[
            list[Name], Field(max_length=column.most), BeforeValidator(_lines), Shown("lines")
        ]
    elif column.choices:
        labels = {"": "None"} if column.blank else {}
        labels |= {key: str(label) for key, label in column.flatchoices}
        kind = Annotated[str, OneOf(labels)]
    elif isinstance(column, models.TextField):
        lines = AfterValidator(lambda text: text.replace("\r\n", "\n"))
        kind = Annotated[str, Field(max_length=column.max_length), lines, Shown("prose")]
    elif isinstance(column, models.CharField):
        length = Field(min_length=0 if column.blank else 1, max_length=column.max_length)
        kind = Annotated[str, length, ONE_LINE]
    else:
        raise TypeError(f"{column} is editable, so it needs a type from campaigns.columns.")
    return kind | None if column.null else kind


def omissible(annotation: Any, title: str, description: str | None = None) -> Any:
    """A field that may be left out, but not sent as null unless its type allows that."""
    return annotation, Field(default_factory=lambda: None, title=title, description=description)


def definitions(model: type[Tracked], names: Iterable[str], *, edit: bool) -> Definitions:
    fields: Definitions = {}
    for name in names:
        column = model.column(name)
        kind, title, help_text = annotation_of(column), label_of(column), str(column.help_text)
        if edit:
            fields[name] = omissible(kind, title, help_text or None)
        else:
            default = column.get_default() if column.has_default() or column.null else ...
            fields[name] = kind, Field(default, title=title, description=help_text or None)
    return fields


def make_form(name: str, fields: Definitions, *, edit: bool) -> type[Form]:
    title = "".join(word.capitalize() for word in name.replace(".", "_").split("_"))
    return create_model(title, __base__=EditForm if edit else Form, **fields)
