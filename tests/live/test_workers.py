"""Two servers on one PostgreSQL database, as two workers or two machines would be."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tests.servers import Installation, new_database
from tests.sockets import hear, last_words, listen

pytestmark = pytest.mark.postgres


@pytest.fixture(scope="module")
def machines(tmp_path_factory):
    with new_database() as url:
        key = {"FORCESHEET_SECRET_KEY": "one key for both " * 4}
        both = [Installation(tmp_path_factory.mktemp("home"), url, **key) for _ in range(2)]
        try:
            # At the same moment, so that both find the database empty and want to migrate it.
            with ThreadPoolExecutor() as starting:
                yield list(starting.map(Installation.start, both))
        finally:
            for machine in both:
                machine.kill()


@pytest.fixture
def table(machines):
    """The GM uses the first machine and the player the second."""
    gm, player = machines[0].people("Mara", "Dev")
    player = replace(player, url=machines[1].url)
    return gm, player, gm.campaign("force_and_destiny", players=[player])


def test_news_and_removals_cross_between_machines(table):
    gm, player, campaign = table
    with listen(player, campaign) as socket:
        gm.character(campaign, "Inquisitor", npc=True)
        event = gm.act_on_campaign(campaign, "scene.end")["event"]
        assert hear(socket)["event"] == event
        member = gm.get(f"/campaigns/{campaign}/members")["items"][1]["id"]
        gm.act_on_campaign(campaign, "member.remove", member=member)
        assert last_words(socket) == ([], 4403)


def test_someone_with_a_page_on_each_machine_stays_online_when_one_closes(machines, table):
    gm, player, campaign = table
    online = (
        "from forcesheet.campaigns.models import Member; "
        f"print(Member.objects.get(campaign={campaign}, is_gm=False).online)"
    )
    with listen(gm, campaign) as watching:
        hear(watching, "presence")
        with listen(player, campaign):
            hear(watching, "presence")
            with listen(replace(player, url=gm.url), campaign):
                pass
            # The first machine reports a departure, and the second corrects it.
            hear(watching, "presence")
            hear(watching, "presence")
            assert machines[0].python(online) == "True"


def test_sign_in_limits_are_shared(table):
    gm, player, _ = table
    guess = {"username": "Otto", "password": "wrong"}
    statuses = [via.form("/account/login", **guess)[0] for via in [gm, player] * 6]
    assert statuses == [200] * 10 + [429] * 2
