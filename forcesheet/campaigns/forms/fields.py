"""The types of forms' fields, which accept values as people type them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
)
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema, core_schema

from forcesheet.campaigns.columns import NAME_LENGTH
from forcesheet.campaigns.forms.spellings import accepted_for
from forcesheet.rules import names
from forcesheet.rules.wording import one_line

MOST_CHARACTERS = 100
MOST_TYPED_DICE = 200
LARGEST_ID = 2**53


def _typed_number(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("must be a number")
    return value.strip().replace("−", "-").replace("–", "-") if isinstance(value, str) else value


def _typed_whole(value: Any) -> Any:
    value = _typed_number(value)
    # In a whole number, groups of three digits can only be thousands.
    if isinstance(value, str) and re.fullmatch(r"[+-]?[1-9]\d{0,2}([,.'\s]\d{3})+", value):
        return re.sub(r"[,.'\s]", "", value)
    return value


def _typed_fraction(value: Any) -> Any:
    value = _typed_number(value)
    if isinstance(value, str) and re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", value):
        raise ValueError(f"is unclear: write {value.replace(',', '')} or {value.replace(',', '.')}")
    return value.replace(",", ".") if isinstance(value, str) else value


def _typed_line(value: Any) -> Any:
    return one_line(value) if isinstance(value, str) else value


def _typed_faces(value: Any) -> Any:
    if isinstance(value, str):
        return re.findall(r"[^\s,;+]+", value)
    if isinstance(value, list):
        return [str(face) if type(face) is int else face for face in value]
    return value


def key_form(text: str) -> str:
    """The older path of `rules.names.key_form`."""
    return names.key_form(text)


@dataclass(frozen=True, eq=False)
class OneOf:
    """Limits text to some keys. A key is accepted in any case or spacing.

    So are its kept `spellings`, and then, for people, today's label.
    """

    labels: Mapping[str, str]

    def key_for(self, text: str) -> str:
        if text in self.labels:
            return text
        kept = [(key, one) for key in self.labels for one in (key, *accepted_for(key))]
        for spellings in (kept, self.labels.items()):
            # Some differ only in their signs, so the exact text comes first.
            for fold in (str.casefold, key_form):
                wanted = fold(text)
                for key, spelling in spellings:
                    if fold(spelling) == wanted:
                        return key
        raise ValueError(f"must be one of {', '.join(self.labels)}, not “{text[:40]}”")

    def __get_pydantic_core_schema__(
        self, source: Any, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        return core_schema.no_info_after_validator_function(
            lambda text: text if text is None else self.key_for(text), handler(source)
        )

    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        return {**handler(schema), "enum": list(self.labels), "x-labels": dict(self.labels)}


@dataclass(frozen=True)
class Shown:
    """How a dialog draws a field. `more` tucks it under "More options".

    Widgets: "segments" (a button per choice or number), "prose", "characters", "hidden".
    """

    widget: str = ""
    more: bool = False

    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        hints = {"x-widget": self.widget, "x-more": self.more}
        return handler(schema) | {name: hint for name, hint in hints.items() if hint}


@dataclass(frozen=True)
class _AsTyped:
    """Tidies what people type, leaving the inner schema open to `Field(ge=…, le=…)`."""

    tidy: Any

    def __get_pydantic_core_schema__(
        self, source: Any, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        return core_schema.no_info_before_validator_function(self.tidy, handler(source))


Whole = Annotated[int, _AsTyped(_typed_whole)]
Fractional = Annotated[float, _AsTyped(_typed_fraction)]
Id = Annotated[Whole, Field(ge=1, le=LARGEST_ID)]
#: Marks text for a one-line box: a line break in it becomes a space. It goes after the limits.
ONE_LINE = _AsTyped(_typed_line)
Name = Annotated[str, Field(min_length=1, max_length=NAME_LENGTH), ONE_LINE]
Reason = Annotated[str, Field(max_length=500), ONE_LINE]
#: The `secret` field of a roll.
Secret = Annotated[bool, Shown(more=True), Field(title="Only GMs see the result")]
CharacterIds = Annotated[
    list[Id],
    Field(max_length=MOST_CHARACTERS),
    AfterValidator(lambda ids: list(dict.fromkeys(ids))),
    Shown("characters"),
]
_Face = Annotated[str, Field(max_length=20)]
_Pips = Annotated[int, Field(ge=1, le=1000)]
_FEW_ENOUGH = Field(max_length=MOST_TYPED_DICE)
Faces = Annotated[
    list[_Face],
    _FEW_ENOUGH,
    BeforeValidator(
        _typed_faces, json_schema_input_type=Annotated[list[_Pips | _Face], _FEW_ENOUGH]
    ),
    Shown("dice"),
]
