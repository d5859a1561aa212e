"""Fills a form, or says in one sentence what is wrong with the request."""

from typing import Any, TypeVar

from pydantic import (
    ValidationError,
)
from pydantic_core import ErrorDetails

from forcesheet.campaigns.forms.base import Form
from forcesheet.campaigns.forms.schemas import spec_of
from forcesheet.rules.errors import BadInput
from forcesheet.rules.wording import agreeing

F = TypeVar("F", bound=Form)

_COMPLAINTS = {
    "missing": "must be given",
    "greater_than_equal": "must be at least {ge:,}",
    "greater_than": "must be more than {gt:,}",
    "less_than_equal": "must be at most {le:,}",
    "less_than": "must be less than {lt:,}",
    "string_too_short": "cannot be empty",
    "string_too_long": "{holds} at most {max_length:,} characters",
    "string_pattern_mismatch": "is not written in the expected way",
    "too_short": "must have at least {min_length:,} entries",
    "too_long": "{holds} at most {max_length:,} entries",
    "value_error": "{error}",
    "literal_error": "must be {expected}",
    "enum": "must be {expected}",
}
_WANTED = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "string": "text",
    "list": "a list",
}


def parse(form: type[F], params: Any) -> F:
    try:
        return form.model_validate(params)
    except ValidationError as invalid:
        error = invalid.errors(include_url=False)[0]
        path = [_printable(part) for part in error["loc"] if part != "[key]"]
        raise BadInput(_sentence(form, error, path), field=".".join(path)) from None


def _printable(part: str | int) -> str:
    return str(part)[:60].encode(errors="replace").decode()


def _sentence(form: type[Form], error: ErrorDetails, path: list[str]) -> str:
    if error["type"] == "extra_forbidden":
        return f"There is no field called “{'.'.join(path)}”."
    wanted = _WANTED.get(error["type"].split("_")[0], "an object")
    label, limits = spec_of(form).label_at(path) or "The request", error.get("ctx", {})
    if error["type"] == "too_short" and limits["min_length"] == 1:
        return f"Choose at least one under “{label}”."
    complaint = _COMPLAINTS.get(error["type"], f"must be {wanted}").format(
        holds=agreeing(label, "holds", "hold"), **limits
    )
    if complaint.endswith("."):  # A form's own validator wrote a whole sentence.
        return complaint
    is_question = label.split()[0].rstrip(",") in ("Who", "What", "How")
    return f"“{label}” {complaint}." if is_question else f"{label} {complaint}."
