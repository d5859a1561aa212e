"""Every field of every action states a limit, and holds it."""

from functools import reduce

import pytest
from pydantic import ValidationError

from forcesheet.campaigns.editing.edits import NewCampaign
from forcesheet.campaigns.forms import parse
from forcesheet.campaigns.history.timeline import Filters
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.rules.errors import BadInput

FORMS = {name: action.form for name, action in ACTIONS.items()}
FORMS |= {"campaign.create": NewCampaign, "history": Filters}

pytestmark = pytest.mark.parametrize("name", FORMS)

DEEP = reduce(lambda inner, _: [inner], range(500), [])
# A portrait is measured once it is decoded, and each die knows its own faces.
CHECKED_BY_THE_ACTION = {("image",), ("characters", 0, "portrait"), ("dice", 0)}
LIMITS = {
    "integer": [("minimum", "ge"), ("maximum", "le")],
    "number": [("minimum", "ge", "exclusiveMinimum", "gt"), ("maximum", "le")],
    "string": [("maxLength", "enum")],
    "array": [("maxItems",)],
    "map": [("maxProperties",)],
    "object": [],
    "boolean": [],
    "null": [],
    "ignored": [],  # A figure that the server works out may be sent back, and is dropped.
}


def fields(schema, definitions=None, path=()):
    """Each field's path, type and schema. In a path, 0 is a list's entry and "1" a map's."""
    if schema is True:
        assert "in_play" in path  # Only there may a value be anything: its column checks it.
        return
    definitions = definitions or schema.get("$defs", {})
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]] | schema
    for option in schema.get("anyOf", []):
        yield from fields({**schema, "anyOf": []} | option, definitions, path)
    if schema.get("anyOf"):
        return
    values = schema.get("additionalProperties")
    yield path, "map" if values else schema.get("type", "ignored"), schema
    inner = dict(schema.get("properties", {}))
    inner |= {"1": values} if values else {}
    inner |= {0: schema["items"]} if "items" in schema else {}
    for key, part in inner.items():
        yield from fields(part, definitions, (*path, key))


def test_every_field_states_its_limits(name):
    unlimited = [
        (path, kind)
        for path, kind, schema in fields(FORMS[name].model_json_schema())
        if not all(schema.keys() & set(spellings) for spellings in LIMITS[kind])
    ]
    assert not unlimited


def too_much(kind, schema):
    """Values past a field's limits, and values that no database could store."""
    if kind in ("integer", "number"):
        high = schema.get("maximum", schema.get("le"))
        yield from (10**400, -(10**400), float("inf"), float("nan"), "9" * 5000)
        yield high + 1 if kind == "integer" else high * 1.001 + 0.001
    elif kind == "string":
        yield from ("a\0b", "a\ud800b", "x" * (schema.get("maxLength", 1000) + 1))
    elif kind == "array":
        yield ["1"] * (schema["maxItems"] + 1)
    elif kind == "map":
        yield {str(key + 1): None for key in range(schema["maxProperties"] + 1)}
        yield from ({key: 1} for key in ("a\ud800b", "x" * 1000))
    yield DEEP


def holding(path, value):
    for key in reversed(path):
        value = [value] if key == 0 else {key: value}
    return value


def test_a_value_past_a_limit_is_refused_with_a_sentence(name):
    form = FORMS[name]
    for path, kind, schema in fields(form.model_json_schema()):
        if kind == "ignored" or path in CHECKED_BY_THE_ACTION:
            continue
        for value in too_much(kind, schema):
            params = holding(path, value)
            with pytest.raises(ValidationError) as invalid:
                form.model_validate(params)
            # The fields that were left out are at fault too, so this one must be among them.
            errors = [one for one in invalid.value.errors() if one["type"] != "missing"]
            assert errors, f"{path} takes {ascii(value)[:40]}"
            with pytest.raises(BadInput) as refusal:
                parse(form, params)
            assert len(refusal.value.message.encode()) < 1000
            assert refusal.value.message.endswith(".")
