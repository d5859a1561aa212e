"""One table taps while another makes the longest requests that are allowed."""

import asyncio
from time import perf_counter

from tests.bench.client import Client, Player
from tests.bench.figures import medians, ratio

MOST_IDLE_TAPS = 100
PAUSE = 0.05
LISTS = ("Talents", "Weapons", "Armor", "Gear")


class Neighbour:
    """A player at a table of their own. Seed it last, and before the server starts."""

    def __init__(self, site):
        self.player = Player(site.tables(characters=1)[0])

    async def during(self, what, request):
        """The row for the slowest tap while the request ran, and the request's reply."""
        [idle] = await medians(30, self.player.tap)
        began = perf_counter()
        running, taps = asyncio.ensure_future(request), []
        while not running.done():
            taps.append((await self.player.tap()).seconds)
            await asyncio.sleep(PAUSE)
        measure = f"Another table’s slowest tap during {what} ({perf_counter() - began:.1f} s)"
        return ratio(measure, max(taps), idle, MOST_IDLE_TAPS), running.result()


def largest_party(edition):
    """100 rows and 12,400 entries. Editions differ by 1,400 changes, near the cap."""
    cells = [
        "; ".join(f"{edition if number < replaced else 'Same'} {number}th" for number in range(31))
        for replaced in (2, 2, 2, 1)
    ]
    rows = [",".join([f"Padawan {number}", *cells]) for number in range(100)]
    return "\n".join([",".join(["Name", *LISTS]), *rows]).encode()


async def importing(site):
    [table], neighbour = site.tables(characters=0), Neighbour(site)
    site.start()
    gm, path = Client(table.port, table.gm), f"/campaigns/{table.campaign}/import"
    row, reply = await neighbour.during(
        "the largest preview", gm.upload(path, "party.csv", largest_party("Old"))
    )
    assert "Padawan 99" in reply.text, reply.text[:1000]
    yield row
    for what, edition in (("the largest import", "Old"), ("the largest update", "New")):
        sent = gm.upload(path, "party.csv", largest_party(edition), confirm=edition)
        row, reply = await neighbour.during(what, sent)
        assert "hx-redirect" in reply.headers, reply.text[:1000]
        yield row


async def clock(site):
    [table], neighbour = site.tables(characters=100), Neighbour(site)
    site.start()
    gm, actions = Client(table.port, table.gm), f"/campaigns/{table.campaign}/actions"
    for what, action, fields in (
        ("a day’s passing", "time.advance", {"seconds": 86_400}),
        ("a session’s end", "session.end", {}),
    ):
        sent = gm.post(f"{actions}/{action}", fields)
        row, reply = await neighbour.during(f"{what} for 100 characters", sent)
        assert "x-event" in reply.headers, reply.text[:1000]
        yield row


def long_campaign(site):
    """Its GM and its address, with a neighbour, on a running server."""
    [table] = site.tables(events=1000)
    assert site.seed("repeat_history", times=100) >= 100_000
    neighbour = Neighbour(site)
    site.start()
    return Client(table.port, table.gm), f"/campaigns/{table.campaign}", neighbour


async def restore(site):
    gm, home, neighbour = long_campaign(site)
    row, archive = await neighbour.during("an export of 100,000 events", gm.get(f"{home}/export"))
    yield row
    sent = gm.upload("/campaigns/restore", "campaign.zip", archive.body, statuses=(302,))
    yield (await neighbour.during("a restore of 100,000 events", sent))[0]


async def deletion(site):
    gm, home, neighbour = long_campaign(site)

    async def delete():
        await gm.post(f"{home}/delete", {"name": "Ashes of Ossus"}, statuses=(302,))
        # Not through `seed`, whose transaction would hold the write lock.
        code = "from tests.bench.seeding import wait_until_cleared; wait_until_cleared()"
        await asyncio.to_thread(site.installation.python, code)

    yield (await neighbour.during("a deletion of 100,000 events", delete()))[0]
