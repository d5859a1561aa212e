"""Many tables at once. Each page holds a real socket and refetches as its scripts would."""

import asyncio
import json
import random
import resource
from collections import defaultdict
from statistics import median
from time import perf_counter

from websockets.asyncio.client import connect

from tests.bench.client import HTMX, Client, Player
from tests.bench.figures import Row, p95, ratio

TABLES = 200
PERIOD = 10
TAPS_A_TABLE = 4
TAPS_ALONE = 200
PATIENCE = 60


class Page:
    """socket.js and the loop in outbox.js: one request at a time, and news that piles up."""

    def __init__(self, client, path, follows=None):
        self.client, self.path, self.follows = client, path, follows
        self.turn = asyncio.Lock()
        self.own, self.heard, self.stale = set(), [], asyncio.Event()
        #: When each event came to be on this page.
        self.shown = defaultdict(asyncio.Future)

    async def open(self, campaign):
        origin = f"127.0.0.1:{self.client.port}"
        socket = await connect(
            f"ws://{origin}/live/{campaign}",
            origin=f"http://{origin}",
            additional_headers={"Cookie": self.client.cookie},
            proxy=None,
            ping_interval=None,
        )
        await self.client.get(self.path, HTMX)
        self.jobs = [asyncio.create_task(job) for job in (self.listen(socket), self.refetch())]

    async def listen(self, socket):
        async for text in socket:
            news = json.loads(text)
            wanted = (
                self.follows in news.get("characters", ()) if self.follows else "ping" not in news
            )
            if (wanted or news.get("all")) and news.get("event") not in self.own:
                self.heard.append(news)
                self.stale.set()

    async def refetch(self):
        while await self.stale.wait():
            async with self.turn:
                self.stale.clear()
                heard, self.heard = self.heard, []
                events = [news["event"] for news in heard if "event" in news]
                others = " ".join(str(event) for event in events if event not in self.own)
                named = [[] if news.get("all") else news.get("characters", []) for news in heard]
                changed = {str(pk) for some in named for pk in some} if all(named) else ()
                headers = {"X-Events": others, "X-Characters": " ".join(changed)}
                await self.client.get(self.path, HTMX | headers)
                for event in {event for event in events if not self.shown[event].done()}:
                    self.shown[event].set_result(perf_counter())

    async def tap(self):
        async with self.turn:
            headers = (await self.client.tap()).headers
            event = int(headers["x-event"])
            self.own.add(event)
            if "x-tracker-only" in headers:
                self.shown[event].set_result(perf_counter())
            else:
                self.heard.append({"event": event})
                self.stale.set()
        return event


class OpenTable:
    """The GM's dashboard and five players' sheets."""

    def __init__(self, table):
        self.campaign = table.campaign
        self.dashboard = Page(Client(table.port, table.gm), f"/campaigns/{table.campaign}")
        players = (Player(table, seat) for seat in range(len(table.players)))
        self.sheets = [Page(player, player.path, player.character) for player in players]
        self.pages = [self.dashboard, *self.sheets]

    async def open(self):
        for page in self.pages:
            await page.open(self.campaign)

    async def tap(self, seat, delay=0):
        """Seconds from a tap to the end of the last refetch that it causes, or None if lost."""
        due = perf_counter() + delay
        await asyncio.sleep(delay)
        sheet = self.sheets[seat % len(self.sheets)]
        event = await sheet.tap()
        shown = [page.shown[event] for page in (sheet, self.dashboard)]
        _, missing = await asyncio.wait(shown, timeout=PATIENCE)
        return None if missing else max(one.result() for one in shown) - due


async def crowd(site):
    allow_open_files(TABLES * 6 * 2 + 500)
    tables = [OpenTable(table) for table in site.tables(TABLES)]
    site.start()
    events_before = site.seed("events_stored")
    await tables[0].open()
    await asyncio.sleep(1)
    alone = [await tables[0].tap(turn, 0.05) for turn in range(TAPS_ALONE)]

    for table in tables[1:]:
        await table.open()
    await asyncio.sleep(2)
    # Tables know nothing of one another, so their taps sometimes bunch.
    choose = random.Random(7)
    together = await asyncio.gather(
        *(
            table.tap(turn, start + turn * PERIOD)
            for table, start in [(table, choose.uniform(0, PERIOD)) for table in tables]
            for turn in range(TAPS_A_TABLE)
        )
    )
    megabytes = site.megabytes()
    jobs = [job for table in tables for page in table.pages for job in page.jobs]
    dropped = sum(job.done() for job in jobs)
    for job in jobs:
        job.cancel()

    taps = alone + together
    lost = taps.count(None) + abs(events_before + len(taps) - site.seed("events_stored")) + dropped
    alone, together = ([one for one in taken if one] for taken in (alone, together))
    yield ratio(f"{TABLES} tables against one, p95", p95(together), p95(alone), 3)
    yield ratio(f"{TABLES} tables against one, median", median(together), median(alone))
    yield Row(f"{TABLES} tables: taps, updates or sockets lost", lost, 0, "", f"{len(taps):,} taps")
    yield Row(f"{TABLES} tables: the worker’s memory", megabytes, 200, "MB")


def allow_open_files(wanted):
    """The server inherits the limit."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
