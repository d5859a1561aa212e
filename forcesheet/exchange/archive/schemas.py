"""What each column accepts from a file, read from the models."""

from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from functools import cache
from typing import Any, Literal

from django.db import models
from django.db.backends.base.operations import BaseDatabaseOperations
from pydantic_core import CoreSchema, SchemaValidator, ValidationError
from pydantic_core import core_schema as schema

from forcesheet.campaigns import columns
from forcesheet.campaigns.blocks import RowMap, RowSet
from forcesheet.campaigns.forms import LARGEST_ID
from forcesheet.campaigns.models import Campaign, Change, Character, Line
from forcesheet.campaigns.systems import all_systems
from forcesheet.exchange.archive.layout import Column, Model, target_of

MOST_DEPTH = 10
_STORABLE = r"^[^\x00]*$"
_EARLIEST, _LATEST = datetime(1970, 1, 1, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC)


def validator_of(wanted: Mapping[str, Column]) -> SchemaValidator:
    """For an object of these columns. One that an older file lacks takes its default."""
    fields = {}
    for name, column in wanted.items():
        value = value_schema(column)
        if column.has_default() or column.null:
            value = schema.with_default_schema(value, default_factory=column.get_default)
        fields[name] = schema.typed_dict_field(value, required=value["type"] != "default")
    return SchemaValidator(schema.typed_dict_schema(fields, extra_behavior="forbid"))


def complaint(invalid: ValidationError) -> str:
    error = invalid.errors(include_url=False)[0]
    where = ".".join(str(part)[:60] for part in error["loc"][:4])
    if error["type"] == "extra_forbidden":
        return f"there is no column “{where}”, unless in a newer forcesheet"
    if error["type"] == "string_pattern_mismatch":
        return f"{where}: this holds a character that cannot be stored"
    message = error["msg"].removeprefix("Value error, ").rstrip(".")[:200]
    return f"{where}: {message}" if where else message


def value_schema(column: Column) -> CoreSchema:
    value = _typed(column)
    if check := _extra_checks().get((column.model, column.name)):
        value = schema.no_info_after_validator_function(check, value)
    return schema.nullable_schema(value) if column.null else value


def _typed(column: Column) -> CoreSchema:
    if target_of(column):
        return schema.int_schema(ge=1, strict=True)
    if isinstance(column, models.BooleanField):
        return schema.bool_schema()
    if isinstance(column, columns.Quantity):
        return schema.float_schema(ge=column.low, le=column.high, allow_inf_nan=False)
    if isinstance(column, models.IntegerField):
        # PostgreSQL's ranges, whichever database this is.
        low, high = BaseDatabaseOperations.integer_field_ranges[column.get_internal_type()]
        if isinstance(column, columns.Bounded):
            low, high = int(column.low), int(column.high)
        return schema.int_schema(ge=max(low, -LARGEST_ID), le=min(high, LARGEST_ID))
    if isinstance(column, columns.Names):
        name = schema.str_schema(max_length=columns.NAME_LENGTH, pattern=r"^[^\x00\n]+$")
        return schema.list_schema(name, max_length=column.most)
    if isinstance(column, models.DateTimeField):
        return schema.datetime_schema(tz_constraint="aware", ge=_EARLIEST, le=_LATEST)
    if isinstance(column, models.JSONField):
        return _json(column)
    if column.choices:
        return schema.literal_schema([key for key, _ in column.flatchoices] + [""] * column.blank)
    if isinstance(column, models.CharField | models.TextField):
        named = isinstance(column, columns.Name) and column.name == "name"
        return _text(min_length=int(named), max_length=column.max_length)
    raise TypeError(f"An archive cannot hold {column}: give it a type from campaigns.columns.")


def _text(**limits: Any) -> CoreSchema:
    return schema.str_schema(pattern=_STORABLE, **limits)


def _json(column: Column) -> CoreSchema:
    if column.model is Change:  # Checked against the column that it is a value of.
        return schema.any_schema()
    if column.model is Line:
        whole = schema.int_schema(ge=-LARGEST_ID, le=LARGEST_ID, strict=True)
        number = schema.union_schema([whole, schema.float_schema(allow_inf_nan=False)])
        face = schema.union_schema([whole, _text()])
        return _object(
            dice=schema.list_schema(_object(die=_text(), face=face, typed=schema.bool_schema())),
            working=schema.list_schema(_object(label=_text(), amount=number)),
            notes=schema.list_schema(_text()),
            verdict=_verdict(whole),
            moment=_moment(whole),
            total=False,
            others=schema.no_info_plain_validator_function(_plain),
        )
    return schema.no_info_plain_validator_function(_plain)


def _texts(*names: str) -> dict[str, Any]:
    return {name: _text() for name in names}


def _verdict(whole: CoreSchema) -> CoreSchema:
    return _object(
        **_texts("who", "title", "word", "tone", "figure", "aside", "follow_up"),
        marks=schema.list_schema(_object(count=whole, name=_text(), symbol=_text())),
        flashes=schema.list_schema(_object(word=_text(), tone=_text())),
    )


def _moment(whole: CoreSchema) -> CoreSchema:
    terms = schema.list_schema(_object(figure=_text(), label=_text()))
    gauge = _object(
        before=whole,
        after=whole,
        highest=schema.int_schema(ge=1, le=LARGEST_ID, strict=True),
        thresholds=schema.list_schema(whole),
        dark_is_low=schema.bool_schema(),
    )
    return _object(
        **_texts("who", "occasion", "headline", "tone"),
        terms=terms,
        gauge=gauge,
        deeds=terms,
        changes=schema.list_schema(_text()),
    )


def _object(
    *, total: bool = True, others: CoreSchema | None = None, **fields: CoreSchema
) -> CoreSchema:
    typed = {name: schema.typed_dict_field(one, required=total) for name, one in fields.items()}
    extra: Literal["allow", "forbid"] = "allow" if others else "forbid"
    return schema.typed_dict_schema(typed, extra_behavior=extra, extras_schema=others)


def _plain(value: Any, depth: int = 0) -> Any:
    """JSON that every database stores."""
    if depth > MOST_DEPTH:
        raise ValueError(f"this is nested more than {MOST_DEPTH} deep")
    if isinstance(value, dict | list):
        for inner in [*value, *value.values()] if isinstance(value, dict) else value:
            _plain(inner, depth + 1)
    elif isinstance(value, str) and "\0" in value:
        raise ValueError("this holds a character that cannot be stored")
    elif isinstance(value, int | float) and not abs(value) <= LARGEST_ID:
        raise ValueError("this number is too large")
    return value


@cache
def _extra_checks() -> dict[tuple[Model, str], Callable[[Any], Any]]:
    """Keys that a block limits, where the column itself takes any text."""
    checks: dict[tuple[Model, str], Callable[[Any], Any]] = {
        (owner, "system_keys"): _systems for owner in (Campaign, Character)
    }
    for system in all_systems().values():
        for rows in (
            *system.sheet.collections.values(),
            *system.campaign_block.collections.values(),
        ):
            if isinstance(rows, RowMap):
                checks[rows.model, rows.key] = _tidied(rows.tidy)
            elif isinstance(rows, RowSet) and rows.choices:
                checks[rows.model, rows.key] = _one_of(rows.choices)
    return checks


def _tidied(tidy: Callable[[str], str]) -> Callable[[str], str]:
    def check(key: str) -> str:
        if not (tidied := tidy(key)):
            raise ValueError("this cannot be empty")
        return tidied

    return check


def _one_of(keys: Mapping[str, str]) -> Callable[[str], str]:
    def check(key: str) -> str:
        if key not in keys:
            raise ValueError(f"“{key[:40]}” is not one of the choices")
        return key

    return check


def _systems(keys: str) -> str:
    for key in keys.split():
        if key not in all_systems():
            raise ValueError(f"this installation has no rule system called “{key[:40]}”")
    return keys
