"""What a page costs depends on neither the size of the party nor the length of the history."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from forcesheet.campaigns.systems import all_systems
from tests.tables import Table

HTMX = {"HX-Request": "true"}


def counts(table, kira):
    player, gm = table.owner.browser, table.gm.browser
    requests = {
        "tap": lambda: player.post(kira.route("harm"), {"strain": 1}, headers=HTMX),
        "sheet": lambda: player.get(kira.path),
        "log": lambda: player.get(f"{kira.path}?tab=log"),
        "party": lambda: player.get(table.path),
        "dashboard": lambda: gm.get(table.path),
        "API": lambda: table.gm.send("GET", table.path),
    }
    found = {}
    for name, request in requests.items():
        with CaptureQueriesContext(connection) as queries:
            assert request().status_code == 200
        found[name] = len(queries)
    return found


@pytest.mark.django_db
def test_query_counts_do_not_grow():
    table = Table(*all_systems())
    table.system = "force_and_destiny"
    kira = table.character(force_rating=2)
    table.character("Vex", npc=True)
    table.act("session.start")
    few = counts(table, kira)
    for number in range(8):
        extra = table.character(f"Extra {number}", by=table.teammate, force_rating=2)
        extra.act("commit", count=1, purpose="Sense")
        extra.act("gurps.call_dark_side")
        for _ in range(4):
            kira.act("conflict", amount=1, reason="Lied")
    assert counts(table, kira) == few
