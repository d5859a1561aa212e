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
from tests.bench.figures import WARM_UP, Row, medians, p95, ratio
from tests.bench.sheets import PLAYBOOKS
from tests.sockets import subscription

TABLES = 200
PERIOD = 10
TAPS_A_TABLE = 4
TAPS_ALONE = 200
PATIENCE = 60
#: Seconds. A crowd whose p95 is longer is not served.
TOO_SLOW = 1


class Page:
    """What live.js does, without the swapping."""

    def __init__(self, client, path):
        self.client, self.path = client, path
        self.turn = asyncio.Lock()
        #: When each event came to be on this page.
        self.shown = defaultdict(asyncio.Future)
        self.bytes, self.jobs = 0, []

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
            self.bytes += len(text.encode())
            for event in json.loads(text).get("notices", ()):
                self.shown[int(event)].set_result(perf_counter())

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
        try:
            event = await sheet.tap()
        except (AssertionError, EOFError, OSError):
            # An overloaded server refuses, or drops the connection.
            return None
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
        baseline_cost = await cost_of_a_baseline(site, player)
        own, last, baselines, used = [], [], [], site.processor_seconds()
        for _ in range(WARM_UP + TAPS_ALONE // 2):
            baselines.append((await player.baseline()).seconds)
            began = perf_counter()
            event = await sheet.tap()
            async with asyncio.timeout(PATIENCE):
                shown = [await page.shown[event] - began for page in pages]
            own.append(shown[0])
            last.append(max(shown))
        cost = (site.processor_seconds() - used) / len(own) - baseline_cost
        name, baseline = table.playbook.name, median(baselines)
        yield ratio(f"A tap with its partial, {name}", median(own[WARM_UP:]), baseline, 2)
        yield ratio(f"Six sockets hold a tap, p95, {name}", p95(last[WARM_UP:]), baseline, 5)
        yield ratio(f"The server’s processor time for that, {name}", cost, baseline_cost)
        most = max(page.bytes for page in pages) / len(own)
        yield Row(f"Bytes sent to a page for a tap, {name}", most / 1000, 4, "KB")
        for page in pages:
            page.jobs[0].cancel()


async def cost_of_a_baseline(site, player):
    await medians(1, player.baseline)
    used = site.processor_seconds()
    for _ in range(TAPS_ALONE):
        await player.baseline()
    return (site.processor_seconds() - used) / TAPS_ALONE


async def crowd(site, sizes=(TABLES,)):
    """More tables join for each size, until taps are lost or too slow."""
    allow_open_files(max(sizes) * 6 * 2 + 500)
    tables = [OpenTable(table) for table in site.tables(max(sizes))]
    site.start()
    await tables[0].open()
    await asyncio.sleep(1)
    alone = [await tables[0].tap(turn, 0.05) for turn in range(TAPS_ALONE)]
    assert None not in alone, "A tap was lost with only one table open."
    served = 0
    for size in sizes:
        for table in tables[max(served, 1) : size]:
            await table.open()
        await asyncio.sleep(2)
        taken, lost, cost = await play_together(site, tables[:size])
        name, has_targets = f"{size} tables", size <= TABLES
        yield ratio(f"{name} against one, p95", p95(taken), p95(alone), 3 if has_targets else None)
        yield ratio(f"{name} against one, median", median(taken), median(alone))
        taps = f"{size * TAPS_A_TABLE:,} taps"
        yield Row(f"{name}: taps, updates or sockets lost", lost, 0, "", taps)
        yield Row(
            f"{name}: the worker’s memory", site.megabytes(), 200 if has_targets else None, "MB"
        )
        busy, each = 100 * cost * size / PERIOD, f"{cost * 1000:.1f} ms a tap"
        yield Row(f"{name}: the worker’s use of a core", busy, None, "%", each)
        if lost or p95(taken) > TOO_SLOW:
            break
        served = size
    if len(sizes) > 1:
        end = "no more were tried" if served == size else f"it breaks at {size}"
        yield Row(f"Most tables with nothing lost and p95 in {TOO_SLOW} s", served, None, "", end)
    for job in jobs_of(tables):
        job.cancel()


async def play_together(site, tables):
    """Each tap's seconds, how much was lost, and the server's processor time for one tap."""
    events = await asyncio.to_thread(site.seed, "events_stored")
    used = site.processor_seconds()
    # Tables know nothing of one another, so their taps sometimes bunch.
    choose = random.Random(7)
    taps = await asyncio.gather(
        *(
            table.tap(turn, start + turn * PERIOD)
            for table, start in [(table, choose.uniform(0, PERIOD)) for table in tables]
            for turn in range(TAPS_A_TABLE)
        )
    )
    cost = (site.processor_seconds() - used) / len(taps)
    stored = await asyncio.to_thread(site.seed, "events_stored") - events
    dropped = sum(job.done() for job in jobs_of(tables))
    lost = taps.count(None) + abs(len(taps) - stored) + dropped
    return [PATIENCE if one is None else one for one in taps], lost, cost


def jobs_of(tables):
    return [job for table in tables for page in table.pages for job in page.jobs]


def allow_open_files(wanted):
    """The server inherits the limit."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
