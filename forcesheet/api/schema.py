"""Completes the OpenAPI schema from the forms and replies, with one path for each action."""

from copy import deepcopy
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from forcesheet.api import replies
from forcesheet.api.reply_schemas import schema_of
from forcesheet.api.requests import gives
from forcesheet.campaigns.models import Character
from forcesheet.campaigns.registry import ACTIONS

_FAILURES = {
    "400": "Not a readable request",
    "401": "No valid token",
    "403": "Someone else may do this",
    "404": "Not there, or not yours to see",
    "409": "The rules or the state of the game refuse",
    "413": "Past a limit of size",
    "422": "Bad input",
    "429": "Past a limit of rate",
    "503": "The database cannot be used just now",
}
_BOUNDS = {"ge": "minimum", "le": "maximum", "gt": "exclusiveMinimum", "lt": "exclusiveMaximum"}


def _json(schema: dict[str, Any]) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": schema}}}


def complete(schema: dict[str, Any]) -> None:
    paths = schema["paths"]
    for path in [path for path in paths if path.endswith("/{name}")]:
        paths |= _path_per_action(path, paths.pop(path)["post"])
    operations = [operation for methods in paths.values() for operation in methods.values()]
    forms = {operation["x-body"]: None for operation in operations if "x-body" in operation}
    references, described = models_json_schema(
        [(form, "validation") for form in forms], ref_template="#/components/schemas/{model}"
    )
    named: dict[str, Any] = {}
    error = _json(schema_of(replies.ERROR, named))
    for operation in operations:
        if form := operation.pop("x-body", None):
            operation["requestBody"] = _json(references[form, "validation"])
        if form := operation.pop("x-query", None):
            operation["parameters"] += _query_parameters(form)
        responses = {str(status): reply for status, reply in operation["responses"].items()}
        if reply := operation.pop("x-reply", None):
            responses["200"] = {"description": "OK"} | _json(schema_of(reply(), named))
        operation["responses"] = responses | {
            status: {"description": text} | error for status, text in _FAILURES.items()
        }
    schema["components"]["schemas"] |= _with_bounds(described["$defs"]) | named


def _with_bounds(schema: Any) -> Any:
    """Pydantic leaves its own names on the bounds of a number that is tidied first."""
    if isinstance(schema, list):
        return [_with_bounds(one) for one in schema]
    if isinstance(schema, dict):
        return {_BOUNDS.get(name, name): _with_bounds(one) for name, one in schema.items()}
    return schema


def _path_per_action(path: str, general: dict[str, Any]) -> dict[str, Any]:
    paths = {}
    for name, action in ACTIONS.items():
        if (action.on is Character) != ("/characters/" in path):
            continue
        if "/odds/" in path and not action.preview:
            continue
        operation = deepcopy(general) | {
            "operationId": f"{'odds' if '/odds/' in path else 'act'}.{name}",
            "summary": action.label,
            "description": action.help,
            "x-body": action.form,
            **gives(replies.odds(action) if "/odds/" in path else replies.acted(action)),
        }
        operation["parameters"] = [one for one in general["parameters"] if one["name"] != "name"]
        paths[path.replace("{name}", name)] = {"post": operation}
    return paths


def _query_parameters(form: type[BaseModel]) -> list[dict[str, Any]]:
    return [
        {"in": "query", "name": name, "schema": _with_bounds(field.get("anyOf", [field])[0])}
        for name, field in form.model_json_schema()["properties"].items()
    ]
