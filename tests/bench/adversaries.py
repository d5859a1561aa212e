"""A campaign that has put away 5,000 adversaries, against one that has put away 50."""

import json
from dataclasses import replace
from functools import partial

from tests.bench.client import Player
from tests.bench.figures import Row, medians, ratio
from tests.bench.single import ROUNDS
from tests.bench.sites import new_site

SPENT = 5_000


async def spent(site):
    [table] = site.tables(events=200)
    site.seed("spend_adversaries", number=50)
    with new_site(like=site) as grown:
        assert grown.seed("spend_adversaries", number=SPENT - 50) == SPENT
        site.start()
        grown.start()
        players = Player(replace(table, port=grown.installation.port)), Player(table)
        home = f"/campaigns/{table.campaign}"
        taken = await medians(30, *(partial(one.gm.get, home) for one in players))
        yield ratio("The dashboard at 5,000 spent adversaries, against 50", *taken, 1.3)
        taken = await medians(ROUNDS, *(one.tap for one in players))
        yield ratio("A tap at 5,000 spent adversaries, against 50", *taken, 1.3)
        code = "from tests.bench.archives import round_trip; round_trip()"
        for measure, figure, unit in json.loads(grown.installation.python(code)):
            yield Row(f"{measure}, 5,000 spent adversaries", figure, None, unit)
