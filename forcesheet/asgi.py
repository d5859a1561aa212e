"""The application that uvicorn serves: Django for HTTP, and the live hub for sockets."""

import gc
import os
import sys
from functools import partial

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "forcesheet.settings")
django.setup()

from forcesheet.hosting.handler import PooledHandler, Receive, Scope, Send  # noqa: E402
from forcesheet.live.hub import Hub  # noqa: E402
from forcesheet.live.seats import Ticket  # noqa: E402
from forcesheet.live.sockets import serve_socket  # noqa: E402
from forcesheet.live.watching import Watcher  # noqa: E402
from forcesheet.notifications import sending  # noqa: E402
from forcesheet.pages.pushing import OpenPage  # noqa: E402

pages, hub = PooledHandler(), Hub()
# The collector would otherwise walk all of Django now and then, and every request would wait.
gc.freeze()
gc.set_threshold(10_000)
# A tap gives up the interpreter's lock at every query. Beside a long request, it would wait the
# default 5 ms each time to get it back.
sys.setswitchinterval(0.0005)


def watch(ticket: Ticket, asked: dict[str, str]) -> Watcher:
    page = OpenPage(ticket.campaign, ticket.user, asked["page"], asked.get("digest", ""))
    page.origin = asked["origin"]
    return Watcher(page, asked.get("query", ""), partial(pages.lanes.reads.run, ticket.session))


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "http":
        await pages(scope, receive, send)
    elif scope["type"] == "websocket":
        await serve_socket(hub, watch, scope, receive, send)
    else:
        await receive()
        async with hub.running():
            with sending.running():
                await send({"type": "lifespan.startup.complete"})
                await receive()
        await send({"type": "lifespan.shutdown.complete"})
