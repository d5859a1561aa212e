"""What a fight leaves in play reaches past sheets and archives."""

from io import BytesIO

import pytest

from forcesheet.exchange.archive.restoring import restore_campaign
from forcesheet.exchange.archive.writing import export_campaign
from tests.encounters.scenes import begin
from tests.systems.force_and_destiny.playing import words_on
from tests.systems.force_and_destiny.test_attacks import HIT, attack, fighter, rival


@pytest.fixture
def cast(table):
    kira, guard, sniper = fighter(table), rival(table), rival(table, "Sniper")
    table.act("session.start")
    begin(table, kira, sniper, guard, unseen=[sniper.id])
    attack(sniper, kira, symbols=HIT)
    kira.act("modify", stat="soak", amount=2, until="scene")
    return kira, guard, sniper


def test_a_past_sheet_keeps_its_waiting_hit(table, cast):
    kira, guard, sniper = cast
    table.act("session.end")
    then = kira.read(table.owner)["force_and_destiny"]
    table.act("session.start")
    kira.act("take_hit")
    table.act("encounter.end", put_away=[guard.id, sniper.id])
    assert table.owner.ok("GET", f"{kira.path}?session=1")["force_and_destiny"] == then
    page = words_on(table.owner, f"{kira.path}/sessions/1")
    assert "Kira is hit 10 damage" in page
    assert not any(word in page for word in ("Sniper", "Take it"))


def test_a_restored_attack_still_waits_for_its_force_points(table, cast):
    kira, guard, _ = cast
    attack(kira, guard, force_dice=1, symbols=HIT, dice=["LL"])
    gm = table.gm
    packed = BytesIO(export_campaign(table.member(gm)).content)
    copy = gm.ok("GET", f"/campaigns/{restore_campaign(gm.user, packed).campaign_id}")
    paths = {one["name"]: f"/characters/{one['id']}" for one in copy["characters"]}
    action = f"{paths['Kira']}/actions/force_and_destiny"
    gm.ok("POST", f"{action}.spend", {"light": 2, "as_successes": 2})
    assert gm.ok("GET", paths["Guard"])["force_and_destiny"]["wounds"] == 9 + 3 - 4
    assert gm.ok("POST", f"{action}.take_hit", {})["outcome"]["wounds"] == 10 - 3 - 2
