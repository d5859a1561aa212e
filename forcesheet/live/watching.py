"""When a page that subscribes is drawn again. News that comes meanwhile makes one more drawing."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from functools import partial
from typing import Any, Protocol

from forcesheet.campaigns.engine.announcing import Due, News

#: Seconds from a change until a sheet's hidden tabs are drawn.
HIDDEN_TABS_AFTER = 5.0


class Drawn(Protocol):
    follows: int | None

    def draw(self, query: str, due: Due, shared: dict[Hashable, str]) -> str | None: ...


Runner = Callable[[Callable[[], str | None]], Awaitable[str | None]]


class Watcher:
    def __init__(self, drawn: Drawn, query: str, run: Runner) -> None:
        self.drawn, self.query, self.run = drawn, query, run
        self.due = Due()
        #: Partials drawn since the campaign's latest news, by audience.
        self.shared: dict[Hashable, str] = {}
        self.wanted = asyncio.Event()
        self.timer: asyncio.TimerHandle | None = None
        self.draw_all()

    def draw_all(self) -> None:
        if self.timer:
            self.timer.cancel()
        self.timer = None
        self.due.everything = self.due.thorough = True
        self.due.slight = False
        self.wanted.set()

    def turn_to(self, query: str) -> None:
        self.query = query
        self.draw_all()

    def hear(
        self, news: News, message: dict[str, Any] | None, user: int, shared: dict[Hashable, str]
    ) -> None:
        """`message` is what the viewer's role is told."""
        self.shared = shared
        slight = news.slight if message is news.for_gms else news.slight_for_players
        is_own = news.actor == user
        if is_own:
            # Even of what no other player hears, such as a private note.
            message = message or {"event": news.event, "all": True}
            self.due.own = news.event
        if message is None:
            return
        characters, follows = message.get("characters", ()), self.drawn.follows
        on_sheet = message.get("all") or follows in characters
        if follows and not (on_sheet or is_own or news.rolled):
            return
        self.due.characters.update(characters)
        self.due.everything |= bool(message.get("all") or not characters)
        self.due.rolled |= news.rolled
        self.due.slight &= slight and message.get("event") == news.event
        if "event" in message:
            self.due.events.append(message["event"])
        if news.recheck:
            self.draw_all()
        elif follows and on_sheet and not slight and not self.timer:
            self.timer = asyncio.get_running_loop().call_later(HIDDEN_TABS_AFTER, self.draw_all)
        self.wanted.set()

    async def next_message(self) -> str:
        while True:
            await self.wanted.wait()
            self.wanted.clear()
            due, self.due = self.due, Due()
            shared, self.shared = self.shared, {}
            if text := await self.run(partial(self.drawn.draw, self.query, due, shared)):
                return text
