"""A form's fields as plain descriptions, read from its JSON schema."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from pydantic import BaseModel


@dataclass(frozen=True)
class FieldSpec:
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
    fields: Mapping[str, "FieldSpec"] = field(default_factory=dict)
    item: "FieldSpec | None" = None

    def child(self, name: str) -> "FieldSpec | None":
        return self.fields.get(name) or self.item

    def steps(self, path: str) -> list[str]:
        """A map of plain values is the end of a path, so its keys may hold dots."""
        name, _, rest = path.partition(".")
        child = self.child(name)
        if not rest or (self.item and not (self.item.fields or self.item.item)):
            return [path]
        return [name, *(child.steps(rest) if child else [rest])]

    def at(self, path: str) -> "FieldSpec":
        """The field that a page would name "gurps.skills.0.level"."""
        spec = self
        for name in self.steps(path):
            child = spec.child(name)
            if child is None:
                raise LookupError(f"The form has no field {path}.")
            spec = child
        return spec

    def label_at(self, path: Sequence[str]) -> str:
        spec, label, inside_list = self, "", False
        for name in path:
            child = spec.child(name)
            if child is None:
                break
            if name in spec.fields:
                label = f"{label}: {child.label}" if inside_list else child.label
            elif spec.type == "array":
                label, inside_list = f"{label}, entry {int(name) + 1}", True
            else:
                label, inside_list = f"{label} ({name.replace('_', ' ')})", True
            spec = child
        return label


@cache
def spec_of(form: type[BaseModel]) -> FieldSpec:
    schema = form.model_json_schema()
    return _spec(schema, schema.get("$defs", {}))


def _spec(schema: dict[str, Any], definitions: dict[str, Any], required: bool = False) -> FieldSpec:
    options = schema.get("anyOf", [])
    schema = next((option for option in options if option.get("type") != "null"), {}) | schema
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]] | schema
    item = schema.get("items") or schema.get("additionalProperties")
    return FieldSpec(
        type=schema.get("type", "string"),
        label=schema.get("title", ""),
        help=schema.get("description", ""),
        default=schema.get("default", schema.get("x-default")),
        optional={"type": "null"} in options,
        required=required,
        low=schema.get("minimum", schema.get("ge")),
        high=schema.get("maximum", schema.get("le")),
        # In the order of `enum`, since pydantic sorts the keys of `x-labels`.
        choices={
            key: schema.get("x-labels", {}).get(key, key.replace("_", " ").capitalize())
            for key in map(str, schema.get("enum", ()))
        },
        widget=schema.get("x-widget", ""),
        more=schema.get("x-more", False),
        is_edit=schema.get("x-edit", False),
        fields={
            name: _spec(one, definitions, name in schema.get("required", ()))
            for name, one in schema.get("properties", {}).items()
        },
        item=_spec(item, definitions) if isinstance(item, dict) else None,
    )
