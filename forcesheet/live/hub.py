"""One worker's open pages, and the order in which they hear things."""

import asyncio
import json
import logging
import time
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial

from django.db import Error

from forcesheet.campaigns.engine.announcing import News
from forcesheet.live import presence, relay
from forcesheet.live.seats import Seat, Ticket, ask_database, seats_for, ticket_for
from forcesheet.live.watching import Watcher

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 25.0
# Moving from one page to the next closes a socket and opens another. That is not leaving.
GRACE_SECONDS = 3.0
BACKLOG = 100
PAGES_PER_MEMBER = 100

# Close codes. A page reconnects after the second, and not after the first.
NOT_WELCOME, TRY_LATER = 4403, 1013

REFETCH, PING = json.dumps(relay.EVERYTHING), json.dumps({"ping": True})


@dataclass(eq=False)
class Page:
    ticket: Ticket
    seat: Seat
    # Texts to send, then perhaps a close code.
    outbox: asyncio.Queue[str | int] = field(default_factory=asyncio.Queue)
    #: None for a client that is told only ids.
    watcher: Watcher | None = None

    def tell(self, text: str) -> None:
        if self.outbox.qsize() >= BACKLOG:
            while not self.outbox.empty():
                if isinstance(code := self.outbox.get_nowait(), int):
                    self.outbox.put_nowait(code)
                    return
            text = REFETCH
        self.outbox.put_nowait(text)


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[int, set[Page]] = {}
        # None stands for news that may have been missed.
        self.inbox: asyncio.Queue[News | None] = asyncio.Queue()
        # Held from reading a right until acting on it, so a removal cannot slip in between.
        self.door = asyncio.Lock()
        self.marked_online: set[int] = set()
        self.lingering: dict[int, float] = {}
        self.presence_changed = asyncio.Event()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()
        jobs = [asyncio.create_task(job) for job in (self.deliver(), self.keep_time())]
        try:
            async with relay.subscription(
                lambda news: loop.call_soon_threadsafe(self.inbox.put_nowait, news)
            ):
                yield
        finally:
            for job in jobs:
                job.cancel()
            with suppress(Error):
                await ask_database(partial(presence.record, set(), self.marked_online, sweep=False))

    def pages(self) -> list[Page]:
        return [page for room in self.rooms.values() for page in room]

    async def admit(self, campaign: int, session: str) -> Page | int:
        """A place in the campaign's room, or the code to close with."""
        try:
            ticket = await ask_database(partial(ticket_for, campaign, session))
            if ticket is None:
                return NOT_WELCOME
            async with self.door:
                seat = (await ask_database(partial(seats_for, [ticket]))).get(ticket)
                return self.seat(Page(ticket, seat)) if seat else NOT_WELCOME
        except Error:
            return TRY_LATER

    def seat(self, page: Page) -> Page | int:
        room = self.rooms.setdefault(page.ticket.campaign, set())
        if sum(other.seat == page.seat for other in room) >= PAGES_PER_MEMBER:
            return TRY_LATER
        room.add(page)
        if page.seat.member not in self.marked_online:
            self.presence_changed.set()
        return page

    def release(self, page: Page) -> None:
        room = self.rooms.get(page.ticket.campaign, set())
        if page not in room:
            return
        room.remove(page)
        if not room:
            del self.rooms[page.ticket.campaign]
        self.lingering[page.seat.member] = time.monotonic() + GRACE_SECONDS
        asyncio.get_running_loop().call_later(GRACE_SECONDS + 0.05, self.presence_changed.set)

    async def recheck(self, pages: list[Page], *, must_know: bool) -> None:
        tickets = {page.ticket for page in pages}
        if not tickets:
            return
        try:
            seats, code = await ask_database(partial(seats_for, tickets)), NOT_WELCOME
        except Error:
            if not must_know:
                return
            seats, code = {}, TRY_LATER
        for page in pages:
            if page.ticket in seats:
                if page.watcher and page.seat != seats[page.ticket]:
                    page.watcher.draw_all()
                page.seat = seats[page.ticket]
            else:
                self.release(page)
                page.outbox.put_nowait(code)

    async def deliver(self) -> None:
        """Pass news on one message at a time, so none overtakes the removal of a member."""
        while True:
            news = await self.inbox.get()
            try:
                await (self.pass_on(news) if news else self.catch_up())
            except Exception:
                logger.exception("A live update was not delivered")

    async def pass_on(self, news: News) -> None:
        if news.recheck:
            async with self.door:
                concerned = [
                    page
                    for page in self.pages()
                    if news.campaign == page.ticket.campaign or news.user == page.ticket.user
                ]
                await self.recheck(concerned, must_know=True)
        if self.marked_online.intersection(news.left):
            self.marked_online.difference_update(news.left)
            self.presence_changed.set()
        room = self.rooms.get(news.campaign or 0, set())
        shared: dict[Hashable, str] = {}
        # Whoever acted is waiting for it, so their pages are drawn first.
        for page in sorted(room, key=lambda page: page.ticket.user != news.actor):
            message = news.for_gms if page.seat.is_gm else news.for_players
            if page.watcher:
                page.watcher.hear(news, message, page.ticket.user, shared)
            elif message is not None:
                page.tell(json.dumps(message))

    async def catch_up(self) -> None:
        async with self.door:
            await self.recheck(self.pages(), must_know=True)
        for page in self.pages():
            page.tell(REFETCH)

    async def keep_time(self) -> None:
        next_beat = time.monotonic() + HEARTBEAT_SECONDS
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(next_beat - time.monotonic()):
                    await self.presence_changed.wait()
            self.presence_changed.clear()
            is_beat = time.monotonic() >= next_beat
            try:
                if is_beat:
                    next_beat = time.monotonic() + HEARTBEAT_SECONDS
                    await self.beat()
                await self.record_presence(renew=is_beat)
            except Error as error:
                logger.warning("Who is connected was not recorded: %s", error)

    async def beat(self) -> None:
        for page in self.pages():
            page.tell(PING)
        # For what no news announces: a session that expires, or a change made from a shell.
        async with self.door:
            await self.recheck(self.pages(), must_know=False)

    async def record_presence(self, *, renew: bool) -> None:
        now = time.monotonic()
        self.lingering = {member: end for member, end in self.lingering.items() if end > now}
        here = {page.seat.member for page in self.pages()} | self.lingering.keys()
        arrived, left = here - self.marked_online, self.marked_online - here
        self.marked_online = set(here)
        if renew or arrived or left:
            await ask_database(
                partial(presence.record, here if renew else arrived, left, sweep=renew)
            )
