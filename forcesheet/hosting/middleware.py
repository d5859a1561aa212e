"""What every reply passes through."""

from collections.abc import Callable

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

Responder = Callable[[HttpRequest], HttpResponseBase]

CONTENT_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def health(respond: Responder) -> Responder:
    """Answer /healthz ahead of the host and TLS checks, which a load balancer's probe fails."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path != "/healthz":
            return respond(request)
        try:
            with connection.cursor() as cursor:
                cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
        except Error:
            return HttpResponse("The database does not answer.\n", "text/plain", 503)
        return HttpResponse("ok\n", "text/plain")

    return middleware


def page_policies(respond: Responder) -> Responder:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = respond(request)
        response.setdefault("Content-Security-Policy", CONTENT_POLICY)
        # Pages are personal and change by the second; Back must not show an old one or a fragment.
        response.setdefault("Cache-Control", "no-store")
        return response

    return middleware


class CompressText(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        kind = response.get("Content-Type", "").partition(";")[0]
        is_text = kind.startswith("text/") or kind.endswith(("json", "+xml"))
        if is_text and response.status_code != 206:
            return super().process_response(request, response)
        return response
