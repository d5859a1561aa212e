"""Holds real replies to the OpenAPI schema, more strictly than it reads: no field undescribed."""

import re
from functools import cache

from forcesheet.api.root import api

_TYPES = {
    "object": (dict,),
    "array": (list,),
    "string": (str,),
    "integer": (int,),
    "number": (int, float),
    "boolean": (bool,),
    "null": (type(None),),
}
_UNDERSTOOD = {"$ref", "anyOf", "type", "enum", "items", "properties", "required"}
_UNDERSTOOD |= {"additionalProperties", "description", "format"}


@cache
def document():
    return api.get_openapi_schema(path_prefix="")


def faults(value, schema, where="reply"):
    assert schema.keys() <= _UNDERSTOOD, schema
    if "$ref" in schema:
        named = document()["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        yield from faults(value, named, where)
    elif "anyOf" in schema:
        yield from min((list(faults(value, one, where)) for one in schema["anyOf"]), key=len)
    elif "type" not in schema:
        return
    elif type(value) not in _TYPES[schema["type"]] or value not in schema.get("enum", [value]):
        yield f"{where} is {value!r}, not {schema.get('enum', schema['type'])}"
    elif isinstance(value, list):
        for index, one in enumerate(value):
            yield from faults(one, schema["items"], f"{where}[{index}]")
    elif isinstance(value, dict):
        yield from (
            f"{where}.{name} is missing" for name in schema.get("required", ()) if name not in value
        )
        for name, one in value.items():
            field = schema.get("properties", {}).get(name, schema.get("additionalProperties"))
            if field is None:
                yield f"{where}.{name} is not described"
            elif field is not True:
                yield from faults(one, field, f"{where}.{name}")


def _route(path):
    return re.sub(r"(?<=/)(\d+|\{\w+\}|[^/]+(?=/accept$))(?=/|$)", "*", path.partition("?")[0])


@cache
def _operations():
    return {_route(path): methods for path, methods in document()["paths"].items()}


def as_described(method, path, reply, status=200):
    """The reply, which must fit its route's description. `path` starts after /api/v1."""
    described = _operations()[_route(path)][method.lower()]["responses"][str(status)]
    found = list(faults(reply, described["content"]["application/json"]["schema"]))
    assert not found, f"{method} {path} strays from the schema: {found}"
    return reply
