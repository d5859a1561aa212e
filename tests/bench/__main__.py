"""Prints the table of docs/performance.md. Name some measures to take only those."""

import argparse
import asyncio
import os
import platform
from functools import partial

from tests.bench import (
    adversaries,
    archives,
    attacks,
    browsers,
    catalogues,
    crowd,
    neighbours,
    single,
    uploads,
)
from tests.bench.figures import HEADER
from tests.bench.sites import new_site
from tests.servers import DATABASE_URL

MEASURES = {
    "actions": single.actions,
    "attack": attacks.attack,
    "sockets": crowd.sockets,
    "live": browsers.live,
    "crowd": crowd.crowd,
    "history": single.history,
    "party": single.party,
    "storage": single.storage,
    "weight": browsers.weight,
    "archive": archives.archive,
    "spent": adversaries.spent,
    "past": single.past,
    "import": neighbours.importing,
    "clock": neighbours.clock,
    "restore": neighbours.restore,
    "deletion": neighbours.deletion,
    "uploads": uploads.mixed,
    "catalogue": catalogues.catalogue,
}


async def report(measure, site):
    async for row in measure(site):
        print(row, flush=True)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help=", ".join(MEASURES))
    parser.add_argument(
        "--tables",
        type=int,
        nargs="+",
        default=[crowd.TABLES],
        metavar="N",
        help="the sizes of `crowd`, which stops at the first that one worker cannot serve",
    )
    asked = parser.parse_args()
    chosen = asked.measures or MEASURES
    measures = MEASURES | {"crowd": partial(crowd.crowd, sizes=sorted(set(asked.tables)))}
    if min(asked.tables) < 1:
        parser.error("a crowd has at least one table")
    if unknown := set(chosen) - set(MEASURES):
        parser.error(f"no measure is called {min(unknown)}; choose from {', '.join(MEASURES)}")
    database = "PostgreSQL" if DATABASE_URL else "SQLite"
    print(f"{database}, Python {platform.python_version()}, {os.cpu_count()} cores\n\n{HEADER}")
    with new_site() as empty:
        for name in chosen:
            with new_site(like=empty) as site:
                asyncio.run(report(measures[name], site))


main()
