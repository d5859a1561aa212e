"""The WebSocket at /live/CAMPAIGN_ID, as a plain ASGI application."""

import asyncio
import logging
import re
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import parse_qsl

from django.conf import settings
from django.http import parse_cookie

from forcesheet.hosting.handler import Receive, Scope, Send
from forcesheet.live.hub import TRY_LATER, Hub, Page
from forcesheet.live.seats import Ticket
from forcesheet.live.watching import Watcher

logger = logging.getLogger(__name__)

#: Makes the watcher for a socket, from its ticket and the parameters of its address.
Watch = Callable[[Ticket, dict[str, str]], Watcher]

PATH = re.compile(r"/live/([0-9]{1,18})/?")


async def serve_socket(hub: Hub, watch: Watch, scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    headers = {name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]}
    address = PATH.fullmatch(scope["path"])
    if not address or not is_our_page(headers):
        await send({"type": "websocket.close"})
        return
    session = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME, "")
    page = await hub.admit(int(address[1]), session if session.isalnum() else "")
    # ASGI servers raise an OSError for sending to a client that has gone.
    with suppress(OSError):
        if isinstance(page, int):
            # Accepted first, or the browser could not tell a refusal from being offline.
            await send({"type": "websocket.accept"})
            await send({"type": "websocket.close", "code": page})
            return
        try:
            subscription = dict(parse_qsl(scope["query_string"].decode("latin1")))
            if "page" in subscription:
                page.watcher = watch(page.ticket, subscription | {"origin": headers["origin"]})
            await send({"type": "websocket.accept"})
            await talk(page, receive, send)
        finally:
            hub.release(page)


def is_our_page(headers: dict[str, str]) -> bool:
    """Browsers send cookies with any site's handshake, so only Origin tells whose page it is."""
    host = headers.get("host")
    ours = (
        [settings.FORCESHEET_URL]
        if settings.FORCESHEET_URL
        else [f"http://{host}", f"https://{host}"]
    )
    return headers.get("origin") in ours


async def talk(page: Page, receive: Receive, send: Send) -> None:
    async def speak() -> None:
        with suppress(OSError):
            while isinstance(item := await page.outbox.get(), str):
                await send({"type": "websocket.send", "text": item})
            await send({"type": "websocket.close", "code": item})

    async def draw(watcher: Watcher) -> None:
        try:
            while True:
                page.tell(await watcher.next_message())
        except Exception:
            logger.exception("A page could not be drawn for its socket")
            page.outbox.put_nowait(TRY_LATER)

    jobs = [asyncio.create_task(speak())]
    if page.watcher:
        jobs.append(asyncio.create_task(draw(page.watcher)))
    try:
        # A page says only that its query has changed: writes go through HTTP.
        while (heard := await receive())["type"] != "websocket.disconnect":
            if page.watcher:
                page.watcher.turn_to(heard.get("text") or "")
    finally:
        for job in jobs:
            job.cancel()
