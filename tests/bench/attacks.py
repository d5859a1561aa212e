"""An attack that lands on a rival in an encounter, against the baseline."""

from tests.bench.client import Player
from tests.bench.figures import medians, ratio
from tests.bench.single import ROUNDS


async def attack(site):
    [table] = site.tables()
    player = Player(table)
    # Three automatic successes outweigh the one difficulty die, so every attack hits.
    fields = site.seed("face_a_rival", character=player.character) | {"added.success": 3}
    site.start()

    async def attack_and_undo():
        reply = await player.post(f"{player.path}/actions/force_and_destiny.attack", fields)
        assert "damage before soak" in reply.text
        undo = f"/campaigns/{table.campaign}/actions/event.undo"
        await player.gm.post(undo, {"event": reply.headers["x-event"]})
        return reply

    baseline, taken = await medians(ROUNDS, player.baseline, attack_and_undo)
    yield ratio("An attack that lands", taken, baseline, 3)
