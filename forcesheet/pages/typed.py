"""Turns a page's flat text fields into the nested values that a form expects."""

from typing import Any

from django.http import QueryDict

from forcesheet.campaigns.forms.schemas import FieldSpec

_OMIT = object()


def params_from(spec: FieldSpec, fields: QueryDict) -> dict[str, Any]:
    """Names are dotted paths. One that starts with an underscore belongs to the page."""
    sent = {name: values for name, values in fields.lists() if not name.startswith("_")}
    sent.pop("csrfmiddlewaretoken", None)
    return _object(spec, sent)


def _object(spec: FieldSpec, sent: dict[str, list[str]]) -> dict[str, Any]:
    groups: dict[str, dict[str, list[str]]] = {}
    for path, values in sent.items():
        # A map of plain values is the end of the path, so its keys may hold dots.
        plain = spec.item is not None and not spec.item.fields
        name, _, rest = (path, "", "") if plain else path.partition(".")
        groups.setdefault(name, {})[rest] = values
    params = {name: _value(spec, spec.child(name), group) for name, group in groups.items()}
    return {name: value for name, value in params.items() if value is not _OMIT}


def _value(parent: FieldSpec, spec: FieldSpec | None, sent: dict[str, list[str]]) -> Any:
    if spec is None:
        return ""
    if "" not in sent:
        nested = _object(spec, sent)
        return [one for one in nested.values() if one != ""] if spec.type == "array" else nested
    values = sent[""]
    if spec.widget == "dice":
        values = [" ".join(values)]
    elif spec.type == "array":
        return [value for value in values if value]
    # A checkbox follows a hidden field that stands for "unticked", so the last value counts.
    text = values[-1]
    if text.strip() or (parent.item is not None and parent.type == "object"):
        return text
    if spec.optional:
        return None
    may_be_empty = spec.type == "string" and (not spec.choices or "" in spec.choices)
    return "" if may_be_empty or parent.is_edit else _OMIT


def flattened(name: str, value: Any) -> list[tuple[str, str]]:
    """The fields that `params_from` would read back as this value."""
    if isinstance(value, dict):
        return [pair for key, one in value.items() for pair in flattened(f"{name}.{key}", one)]
    if isinstance(value, list | tuple):
        if any(isinstance(one, dict) for one in value):
            return flattened(name, dict(enumerate(value)))
        return [(name, as_text(one)) for one in value] or [(name, "")]
    return [(name, as_text(value))]


def as_text(value: Any) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return f"{value:.12g}"
    return "" if value is None else str(value)
