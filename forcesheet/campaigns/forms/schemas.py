"""A form's fields as plain descriptions, read from its JSON schema."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from pydantic import BaseModel


@dataclass(frozen=True)
class Shape:
    """`type` is the JSON type. `item` describes a list's entries or a map's values."""

    type: str
    label: str = ""
    help: str = ""
    default: Any = None
    optional: bool = False
    required: bool = False
    low: float | None = None
    high: float | None = None
    choices: Mapping[str, str] = field(default_factory=dict)
    widget: str = ""
    more: bool = False
    is_edit: bool = False
    fields: Mapping[str, "Shape"] = field(default_factory=dict)
    item: "Shape | None" = None

    def child(self, name: str) -> "Shape | None":
        return self.fields.get(name) or self.item

    def at(self, path: str) -> "Shape":
        """The field that a page would name "gurps.skills.0.level"."""
        shape = self
        for name in path.split("."):
            child = shape.child(name)
            if child is None:
                raise LookupError(f"The form has no field {path}.")
            shape = child
        return shape

    def label_at(self, path: Sequence[str]) -> str:
        shape, label, inside_list = self, "", False
        for name in path:
            child = shape.child(name)
            if child is None:
                break
            if name in shape.fields:
                label = f"{label}: {child.label}" if inside_list else child.label
            elif shape.type == "array":
                label, inside_list = f"{label}, entry {int(name) + 1}", True
            else:
                label, inside_list = f"{label} ({name.replace('_', ' ')})", True
            shape = child
        return label


@cache
def shape_of(form: type[BaseModel]) -> Shape:
    schema = form.model_json_schema()
    return _shape(schema, schema.get("$defs", {}))


def _shape(schema: dict[str, Any], definitions: dict[str, Any], required: bool = False) -> Shape:
    options = schema.get("anyOf", [])
    schema = next((option for option in options if option.get("type") != "null"), {}) | schema
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]] | schema
    item = schema.get("items") or schema.get("additionalProperties")
    return Shape(
        type=schema.get("type", "string"),
        label=schema.get("title", ""),
        help=schema.get("description", ""),
        default=schema.get("default", schema.get("x-default")),
        optional={"type": "null"} in options,
        required=required,
        low=schema.get("minimum", schema.get("ge")),
        high=schema.get("maximum", schema.get("le")),
        choices=schema.get("x-labels")
        or {str(key): str(key).replace("_", " ").capitalize() for key in schema.get("enum", ())},
        widget=schema.get("x-widget", ""),
        more=schema.get("x-more", False),
        is_edit=schema.get("x-edit", False),
        fields={
            name: _shape(one, definitions, name in schema.get("required", ()))
            for name, one in schema.get("properties", {}).items()
        },
        item=_shape(item, definitions) if isinstance(item, dict) else None,
    )
