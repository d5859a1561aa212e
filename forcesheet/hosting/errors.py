"""Failures as a sentence: JSON for the API, plain text for htmx, otherwise a page."""

import sys

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from forcesheet.rules.errors import Refusal

TITLES = {
    403: "Not yours to open",
    404: "Nothing here",
    408: "The upload stalled",
    413: "Too large",
    429: "Too many tries",
    500: "Something broke",
    503: "Cannot save or load just now",
}
STORAGE_FAILED = (
    "The server cannot use its database: it may be restarting, or its disk may be full. "
    "Everything saved earlier is safe. Try again in a moment."
)


def failure(request: HttpRequest, status: int, message: str, title: str = "") -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"error": message}, status=status)
    if "HX-Request" in request.headers:
        return HttpResponse(message, "text/plain; charset=utf-8", status)
    # Rendered without the request, so that it needs no session and no database.
    context = {"title": title or TITLES.get(status, "That did not work"), "message": message}
    return HttpResponse(render_to_string("errors/failure.html", context), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return failure(request, 413, "That is more than the 2.5 MB of text a request may hold.")
    if isinstance(exception, TooManyFieldsSent | TooManyFilesSent):
        return failure(request, 413, "A request may hold 5,000 fields and 100 files at most.")
    return failure(request, 400, "The server could not make sense of that request or address.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return failure(request, 403, "Your account may not do that. Your GM may be able to.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return failure(request, 404, "There is nothing at this address, or it is not shared with you.")


def is_storage_failure(error: BaseException | None) -> bool:
    # PostgreSQL files the disk errors that it has no name for, and corruption, under XX.
    state = getattr(error and error.__cause__, "sqlstate", None) or ""
    return isinstance(error, OperationalError | InterfaceError) or state.startswith("XX")


def server_error(request: HttpRequest) -> HttpResponse:
    if is_storage_failure(sys.exception()):
        return failure(request, 503, STORAGE_FAILED)
    if isinstance(sys.exception(), MemoryError):
        return failure(request, 503, "The server is short of memory. Try again in a moment.")
    message = "The server ran into a fault. Try again; if it repeats, the host's log has the cause."
    return failure(request, 500, message)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = (
        "Nothing was changed, because the page was out of date or this browser blocks cookies. "
        "Reload the page and try again."
    )
    return failure(request, 403, message, "That page had expired")


class ExplainRefusals(MiddlewareMixin):
    """Any view may raise a Refusal, and the person reads its sentence."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return failure(request, error.status, error.message) if isinstance(error, Refusal) else None

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        """Django answers a wrong method with an empty page, and Ninja with bare text."""
        if response.status_code != 405:
            return response
        allowed = response.get("Allow", "")
        explained = failure(request, 405, f"This address takes only {allowed} requests.")
        explained["Allow"] = allowed
        return explained
