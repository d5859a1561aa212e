"""Many tables at once. Each page holds a real socket, and is pushed its partials."""

import asyncio
import json
import random
import resource
from collections import defaultdict
from statistics import median
from time import perf_counter

from websockets.asyncio.client import connect

from tests.bench.client import Client, Player
from tests.bench.figures import WARM_UP, Row, p95, ratio
from tests.bench.sheets import PLAYBOOKS
from tests.sockets import subscription

TABLES = 200
PERIOD = 10
TAPS_A_TABLE = 4
TAPS_ALONE = 200
PATIENCE = 60


class Page:
    """What live.js does, without the swapping."""

    def __init__(self, client, path):
        self.client, self.path = client, path
        self.turn = asyncio.Lock()
        #: When each event came to be on this page, and in how many bytes.
        self.shown, self.sizes = defaultdict(asyncio.Future), []

    async def open(self, campaign):
        origin = f"127.0.0.1:{self.client.port}"
        query = subscription((await self.client.get(self.path)).text)
        socket = await connect(
            f"ws://{origin}/live/{campaign}{query}",
            origin=f"http://{origin}",
            additional_headers={"Cookie": self.client.cookie},
            proxy=None,
            ping_interval=None,
        )
        while "partials" not in json.loads(await socket.recv()):
            pass
        self.jobs = [asyncio.create_task(self.listen(socket))]

    async def listen(self, socket):
        async for text in socket:
            for event in json.loads(text).get("notices", ()):
                self.shown[int(event)].set_result(perf_counter())
                self.sizes.append(len(text.encode()))

    async def tap(self):
        async with self.turn:
            return int((await self.client.tap()).headers["x-event"])


class OpenTable:
    """The GM's dashboard and five players' sheets."""

    def __init__(self, table):
        self.campaign = table.campaign
        self.dashboard = Page(Client(table.port, table.gm), f"/campaigns/{table.campaign}")
        players = (Player(table, seat) for seat in range(len(table.players)))
        self.sheets = [Page(player, player.path) for player in players]
        self.pages = [self.dashboard, *self.sheets]

    async def open(self):
        for page in self.pages:
            await page.open(self.campaign)

    async def tap(self, seat, delay=0):
        """Seconds from a tap until its sheet and the dashboard hold it, or None if lost."""
        due = perf_counter() + delay
        await asyncio.sleep(delay)
        sheet = self.sheets[seat % len(self.sheets)]
        event = await sheet.tap()
        shown = [page.shown[event] for page in (sheet, self.dashboard)]
        _, missing = await asyncio.wait(shown, timeout=PATIENCE)
        return None if missing else max(one.result() for one in shown) - due


async def sockets(site):
    """The tapper's sheet, the GM's dashboard, and the four other players' view of the party."""
    tables = [site.tables(system=system)[0] for system in PLAYBOOKS]
    site.start()
    for table in tables:
        player, home = Player(table), f"/campaigns/{table.campaign}"
        sheet = Page(player, player.path)
        others = [table.gm, *(session for session, _ in table.players[1:])]
        pages = [sheet, *(Page(Client(table.port, session), home) for session in others)]
        for page in pages:
            await page.open(table.campaign)
        own, last, baselines = [], [], []
        for _ in range(WARM_UP + TAPS_ALONE // 2):
            baselines.append((await player.baseline()).seconds)
            began = perf_counter()
            event = await sheet.tap()
            async with asyncio.timeout(PATIENCE):
                shown = [await page.shown[event] - began for page in pages]
            own.append(shown[0])
            last.append(max(shown))
        name, baseline = table.playbook.name, median(baselines)
        yield ratio(f"A tap with its partial, {name}", median(own[WARM_UP:]), baseline, 2)
        yield ratio(f"Six sockets hold a tap, p95, {name}", p95(last[WARM_UP:]), baseline, 5)
        most = max(median(page.sizes) for page in pages)
        yield Row(f"Bytes sent to a page for a tap, {name}", most / 1000, 4, "KB")
        for page in pages:
            page.jobs[0].cancel()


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
