"""Turns the descriptions of `campaigns.forms.replies` into JSON Schema."""

from collections.abc import Mapping
from dataclasses import is_dataclass
from functools import cache
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from pydantic import TypeAdapter

from forcesheet.campaigns.forms.replies import Named


def schema_of(reply: Any, components: dict[str, Any]) -> dict[str, Any]:
    """Adds the named parts to `components`. Objects stay open, as a release may add fields."""
    if isinstance(reply, Named):
        if reply.name not in components:
            components[reply.name] = schema_of(reply.reply, components)
        return {"$ref": f"#/components/schemas/{reply.name}"}
    if isinstance(reply, list):
        return {"type": "array", "items": schema_of(reply[0], components)}
    if isinstance(reply, tuple):
        return {"anyOf": [schema_of(one, components) for one in reply]}
    if isinstance(reply, Mapping):
        return _object(reply, components)
    if get_origin(reply) is Annotated:
        kind, text = get_args(reply)
        return schema_of(kind, components) | {"description": text}
    if is_dataclass(reply):
        return _object(get_type_hints(reply), components)
    return dict(_plain(reply))


def _object(fields: Mapping[Any, Any], components: dict[str, Any]) -> dict[str, Any]:
    if str in fields:
        return {"type": "object", "additionalProperties": schema_of(fields[str], components)}
    return {
        "type": "object",
        "properties": {
            name.removesuffix("?"): schema_of(kind, components) for name, kind in fields.items()
        },
        "required": [name for name in fields if not name.endswith("?")],
    }


@cache
def _plain(kind: Any) -> dict[str, Any]:
    return TypeAdapter(kind).json_schema(mode="serialization")
