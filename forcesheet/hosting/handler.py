"""Django behind ASGI, on a fixed set of threads.

Django's own handler starts a thread and opens a database connection for each request, with no
bound on either. Every view here is synchronous, so a few lasting threads do the same for less.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial
from io import SEEK_END, BytesIO
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from forcesheet.hosting.errors import STORAGE_FAILED, failure
from forcesheet.hosting.lanes import Lanes, caller_of
from forcesheet.rules.errors import TooLarge

logger = logging.getLogger(__name__)

Scope = Mapping[str, Any]
Receive = Callable[[], Awaitable[Any]]
Send = Callable[[Any], Awaitable[None]]

#: Seconds that a body may stand still, and the bytes a second that it must average after those.
STALLED_AFTER = 30
SLOWEST_RATE = 1024
STALLED = "The upload stalled, so nothing was changed. Check the connection and try again."


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.lanes = Lanes()
        self.database_file = sqlite_file()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            body = await self.read_body(within_limit(scope, in_time(receive)))
        except RequestAborted:
            return
        except TooLarge as refusal:
            response = self.refuse(scope, 413, refusal.message)
        except TimeoutError:
            response = self.refuse(scope, 408, STALLED)
            response["Connection"] = "close"
        except OSError:
            response = self.refuse(scope, 503, "The server has no disk space for this upload.")
        else:
            with body:
                lane = self.lanes.choose(scope, body.seek(0, SEEK_END))
                body.seek(0)
                response = await lane.run(caller_of(scope), partial(self.respond, scope, body))
        # Pages tell by this the server's own answer from a proxy's or a captive portal's.
        response["X-Forcesheet"] = "1"
        await self.send_response(response, send)

    def respond(self, scope: Scope, body: IO[bytes]) -> HttpResponseBase:
        # An open connection goes on writing to a file that was deleted or swapped, to no one's use.
        if sqlite_file() != self.database_file:
            logger.error("The database file is gone or replaced. Put it back, or restart.")
            return self.refuse(scope, 503, STORAGE_FAILED)
        signals.request_started.send(sender=type(self), scope=scope)
        request, unreadable = self.create_request(scope, body)
        response = self.get_response(request) if request else unreadable
        assert response is not None
        try:
            return gathered(response) if response.streaming else response
        finally:
            response.close()

    def refuse(self, scope: Scope, status: int, message: str) -> HttpResponseBase:
        request = self.create_request(scope, BytesIO())[0] or HttpRequest()
        return failure(request, status, message)


def sqlite_file() -> int | None:
    """Which file now has the SQLite database's name."""
    if connection.vendor == "sqlite":
        with suppress(OSError):
            return Path(connection.settings_dict["NAME"]).stat().st_ino
    return None


def gathered(stream: Any) -> HttpResponse:
    """Read a streamed reply on the thread that owns its file or cursor."""
    response = HttpResponse(stream.getvalue(), status=stream.status_code)
    response.headers, response.cookies = stream.headers, stream.cookies
    return response


def within_limit(scope: Scope, receive: Receive) -> Receive:
    """Refuse an oversized body by its declared length, or else as soon as it passes the limit."""
    limit = settings.FORCESHEET_MAX_REQUEST_BYTES
    declared = int(dict(scope["headers"]).get(b"content-length", 0))
    received = 0

    async def counted() -> Any:
        nonlocal received
        if declared <= limit:
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
        raise TooLarge(f"One request can carry at most {limit // 2**20} MB.")

    return counted


def in_time(receive: Receive) -> Receive:
    """Give up on a body that has stopped, or that only drips."""
    deadline = time.monotonic() + STALLED_AFTER

    async def timed() -> Any:
        nonlocal deadline
        async with asyncio.timeout(deadline - time.monotonic()):
            message = await receive()
        earned = len(message.get("body", b"")) / SLOWEST_RATE
        deadline = min(deadline + earned, time.monotonic() + STALLED_AFTER)
        return message

    return timed
