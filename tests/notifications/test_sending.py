"""A real server and a stand-in for Discord."""

import re

from tests.notifications.stand_in import ADDRESS, HANG, TOKEN, stand_in
from tests.servers import DATABASE_URL, eventually


def test_messages_keep_their_order_through_a_hang_a_crash_and_a_limit(install):
    flags = ("--workers", "2") if DATABASE_URL else ()
    with stand_in() as discord:
        site = install(FORCESHEET_DISCORD_API=discord.api)
        (gm,) = site.people("Mara")
        site.start(*flags)
        campaign = gm.campaign("force_and_destiny")
        kira = gm.character(campaign)
        gm.ok("PUT", f"/campaigns/{campaign}/discord", {"url": ADDRESS})

        discord.answers += [HANG, (429, {}, {"retry_after": 1.5}), (200, {}, {}), (503, {}, {})]
        for deed in range(6):
            gm.act(kira, "force_and_destiny.conflict", amount=1, reason=f"Deed {deed}")
            eventually(lambda: discord.requests)
        assert gm.get(f"/campaigns/{campaign}/discord")["waiting"] == 6
        assert len(discord.requests) == 1

        site.kill()
        site.start(*flags)
        eventually(lambda: not gm.get(f"/campaigns/{campaign}/discord")["waiting"])
        assert re.findall(r"Deed (\d)", "\n".join(discord.posted)) == list("012345")
        assert discord.requests[2].at - discord.requests[1].at >= 1.5
        assert TOKEN not in site.log()
