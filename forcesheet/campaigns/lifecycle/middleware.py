"""A campaign can be deleted under a request that has already been let in."""

import logging
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from forcesheet.campaigns.engine import access
from forcesheet.hosting.errors import failure, is_storage_failure
from forcesheet.rules.errors import NotFound, Refusal

logger = logging.getLogger(__name__)


class NoticeDeletion(MiddlewareMixin):
    """Answers 404 where missing rows broke a view, or may have left holes in a download."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal) or is_storage_failure(error):
            return None
        if gone := _if_gone(request):
            logger.warning("%r met a deleted campaign: %r", request.path, error)
        return gone

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        return ("Content-Disposition" in response and _if_gone(request)) or response


def _if_gone(request: HttpRequest) -> HttpResponse | None:
    route = request.resolver_match
    subject = route and _subject(route.kwargs)
    user: Any = getattr(request, "auth", request.user)
    if subject and user and user.is_authenticated:
        try:
            access.membership(user, *subject)
        except NotFound as refusal:
            return failure(request, refusal.status, refusal.message)
    return None


def _subject(address: dict[str, Any]) -> tuple[str, int] | None:
    if "on" in address:
        return address["on"]._meta.model_name, address["pk"]
    for noun in ("campaign", "character", "event"):
        if pk := address.get(f"{noun}_id"):
            return noun, pk
    return None
