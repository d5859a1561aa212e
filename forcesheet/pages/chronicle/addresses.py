"""These pages keep their whole state in the address."""

from typing import Any, TypeVar
from urllib.parse import urlencode

from django.http import HttpRequest

from forcesheet.campaigns.forms import Form, parse

F = TypeVar("F", bound=Form)


def read_query(request: HttpRequest, form: type[F]) -> F:
    """Ignores empty boxes, and whatever a chat app added to a shared link."""
    given = {name: request.GET.get(name, "").strip() for name in form.model_fields}
    return parse(form, {name: value for name, value in given.items() if value})


def query_of(form: Form, **changes: Any) -> str:
    values = dict(form) | changes
    return "?" + urlencode({name: value for name, value in values.items() if value})
