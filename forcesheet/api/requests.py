"""Who is calling, and what they sent."""

import json
from typing import Any

from django.http import HttpRequest
from ninja.security import HttpBearer
from pydantic import BaseModel

from forcesheet.accounts.limits import throttle_in_memory
from forcesheet.accounts.models import User
from forcesheet.accounts.tokens import digest, user_for_token
from forcesheet.rules.errors import BadInput

REQUESTS_A_MINUTE = 20_000


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if user := user_for_token(token):
            throttle_in_memory("api", digest(token), REQUESTS_A_MINUTE, 60)
        return user


def caller(request: HttpRequest) -> User:
    user: User = request.auth  # type: ignore[attr-defined]
    return user


def request_key(request: HttpRequest) -> str:
    return request.headers.get("Idempotency-Key", "")


def body(request: HttpRequest) -> Any:
    try:
        return json.loads(request.body or b"{}")
    except RecursionError:
        raise BadInput("The request is nested too deeply.") from None
    except ValueError as error:
        raise BadInput(f"The request is not valid JSON: {error}.") from None


def query(request: HttpRequest) -> dict[str, Any]:
    return {name: value for name, value in request.GET.items() if value}


def takes(form: type[BaseModel]) -> dict[str, Any]:
    """A route's `openapi_extra`: its body is this form. `schema.py` fills in the details."""
    return {"x-body": form}


def gives(reply: Any) -> dict[str, Any]:
    """A route's `openapi_extra`: it replies with this, from `replies.py`."""
    # In a function, since Ninja would merge plain data into the document.
    return {"x-reply": lambda: reply}


def filters_by(form: type[BaseModel]) -> dict[str, Any]:
    return {"x-query": form}
