"""One request at a time: against the baseline, a smaller party, and a shorter history."""

from dataclasses import replace
from functools import partial

from tests.bench.client import Player
from tests.bench.figures import Row, medians, ratio
from tests.bench.sheets import PLAYBOOKS
from tests.bench.sites import new_site

ROUNDS = 200
STORED_TAPS = 1000


async def actions(site):
    players = [Player(site.tables(system=system)[0]) for system in PLAYBOOKS]
    site.start()
    for noun, method, limit in (("tap’s reply", "tap", None), ("roll", "roll", 3)):
        for player in players:
            baseline, taken = await medians(ROUNDS, player.baseline, getattr(player, method))
            yield ratio(f"A {noun}, {player.table.playbook.name}", taken, baseline, limit)


async def party(site):
    few, many = (Player(site.tables(characters=size)[0]) for size in (6, 60))
    site.start()
    yield ratio(
        "A tap with 60 characters, against 6", *await medians(ROUNDS, many.tap, few.tap), 1.2
    )


async def storage(site):
    player = Player(site.tables()[0])
    site.start()
    before = site.seed("bytes_stored")
    for _ in range(STORED_TAPS):
        await player.tap()
    yield Row(
        "Storage per tap", (site.seed("bytes_stored") - before) / STORED_TAPS / 1000, 1.5, "KB"
    )


async def history(site):
    """Two databases, or a query that read a whole table would slow both sides alike."""
    [table] = site.tables(events=1000)
    with new_site(like=site) as grown:
        assert grown.seed("repeat_history", times=100) >= 100_000
        site.start()
        grown.start()
        players = Player(replace(table, port=grown.installation.port)), Player(table)
        home = f"/campaigns/{table.campaign}"
        pages = {
            "The dashboard": (home, 1.3),
            "A history page": (f"{home}/history", 1.3),
            "A search with many matches": (f"{home}/history?q=smuggler", 3),
            "A search with none": (f"{home}/history?q=wookiee", 3),
            "The charts": (f"{home}/charts", 3),
        }
        for name, (path, limit) in pages.items():
            taken = await medians(30, *(partial(one.gm.get, path) for one in players))
            yield ratio(f"{name} at 100,000 events, against 1,000", *taken, limit)
        taken = await medians(ROUNDS, *(one.tap for one in players))
        yield ratio("A tap at 100,000 events, against 1,000", *taken, 1.3)


async def past(site):
    """Three databases: a short history, ten times that, and the long one among others as long."""
    [table] = site.tables(events=1000)
    with new_site(like=site) as grown:
        grown.seed("repeat_history", times=10)
        with new_site(like=grown) as shared:
            shared.seed("lend_history", source=table.campaign, number=3)
            reads = []
            for one in (site, grown, shared):
                one.start()
                player = Player(replace(table, port=one.installation.port))
                reads.append(partial(player.get, f"{player.path}/sessions/1"))
            short, long, beside = await medians(20, *reads)
    yield ratio("A past sheet at 10,000 events, against 1,000", long, short, 10)
    yield ratio("The same beside three other campaigns, against alone", beside, long, 1.3)
