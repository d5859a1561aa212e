"""What play gave a character, and no edit can: effects, disadvantages, a roll that is open.

In a character's file these are rows by model. A column whose name ends in `_at` is a game time,
and is counted from the moment of the export, so that it means the same on another clock.
"""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any

from django.db import IntegrityError
from pydantic import Field
from pydantic_core import ValidationError

from forcesheet.campaigns.forms import Name
from forcesheet.campaigns.models import Character, CharacterRow, Effect, Member
from forcesheet.campaigns.models.tracking import tracked_models
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.systems import all_systems, systems_of
from forcesheet.exchange.archive.layout import Column, label_of
from forcesheet.exchange.archive.schemas import complaint, validator_of
from forcesheet.rules.errors import BadInput, Forbidden

Rows = dict[str, list[dict[str, Any]]]
# The values are checked against their columns as they are stored.
Row = Annotated[dict[Name, Any], Field(max_length=100)]
InPlay = Annotated[
    dict[Name, Annotated[list[Row], Field(max_length=Effect.most)]], Field(max_length=100)
]


@cache
def _models() -> dict[str, type[CharacterRow]]:
    """The rows that no block lists. Logs, which have no `most`, are the campaign's history."""
    blocks = [system.sheet for system in all_systems().values()]
    listed = {rows.model for block in blocks for rows in block.collections.values()}
    return {
        label_of(model): model
        for model in tracked_models()
        if issubclass(model, CharacterRow) and model.most is not None and model not in listed
        if model is Effect or model._meta.app_label in all_systems()
    }


def _columns(model: type[CharacterRow]) -> dict[str, Column]:
    left_out = ("id", "character", "position")
    return {one.name: one for one in model._meta.fields if one.name not in left_out}


def _involves_others(model: type[CharacterRow]) -> bool:
    return any(column.is_relation for column in _columns(model).values())


def _is_timed(model: type[CharacterRow]) -> bool:
    return any(name.endswith("_at") for name in _columns(model))


def _system_of(model: type[CharacterRow], values: Mapping[str, Any]) -> str:
    return str(values.get("system")) if model is Effect else model._meta.app_label


def _shifted(values: Mapping[str, Any], seconds: int) -> dict[str, Any]:
    return {
        name: value + seconds if name.endswith("_at") and value is not None else value
        for name, value in values.items()
    }


def taken_from(character: Character) -> tuple[Rows, list[str]]:
    """The rows, and the names of those that cannot leave their campaign."""
    rows: Rows = {}
    left_out = []
    for label, model in _models().items():
        for row in character.rows(model):
            values = {name: getattr(row, one.attname) for name, one in _columns(model).items()}
            if not character.campaign.plays(_system_of(model, values)):
                continue
            if _involves_others(model):
                left_out.append(f"{model._meta.verbose_name} “{row}”")
            else:
                rows.setdefault(label, []).append(_shifted(values, -character.campaign.clock))
    return rows, left_out


def _needs_a_gm(model: type[CharacterRow], values: Mapping[str, Any]) -> bool:
    """What is timed runs whenever the GM moves the clock, so only a GM brings it in."""
    return _is_timed(model) or bool(values.get("secret"))


def for_this_table(viewer: Member, rows: Rows, skipped: list[str]) -> Rows:
    """Without the systems that are off, or what this person may not bring in."""
    kept: Rows = {}
    for label, entries in rows.items():
        model = _model(label)
        for values in entries:
            if not viewer.campaign.plays(_system_of(model, values)):
                continue
            if viewer.is_gm or not _needs_a_gm(model, values):
                kept.setdefault(label, []).append(values)
            else:
                skipped.append("Running effects were left out. They stay if a GM imports the file.")
    return kept


def _model(label: str) -> type[CharacterRow]:
    if label not in _models() or _involves_others(_models()[label]):
        raise BadInput(f"A character has no “{label[:60]}”, unless in a newer forcesheet.")
    return _models()[label]


def give_to(play: Play, character: Character, rows: Rows) -> None:
    """For a character that has just been made."""
    for label, entries in rows.items():
        model = _model(label)
        validator, noun = validator_of(_columns(model)), model._meta.verbose_name_plural
        try:
            for values in map(validator.validate_python, entries):
                if not play.is_gm and _needs_a_gm(model, values):
                    raise Forbidden(f"Only a GM can import {noun}.")
                model(character=character, **_shifted(values, play.campaign.clock)).save()
        except ValidationError as invalid:
            raise BadInput(f"The file’s {noun} are damaged: {complaint(invalid)}.") from None
        except IntegrityError:
            raise BadInput(f"The file holds too many {noun}.") from None
    try:
        for system in systems_of(play.campaign) if rows else ():
            system.sheet.read(character, is_gm=True)
    except (LookupError, ValueError, TypeError, ArithmeticError) as fault:
        raise BadInput("The rules can make no sense of the file’s “in_play” part.") from fault
