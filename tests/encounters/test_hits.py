"""Through a stand-in for a system's attack, so that only what the systems share is tried."""

from dataclasses import replace

import pytest

from forcesheet.campaigns.effects import add_effect
from forcesheet.campaigns.forms import Form
from forcesheet.campaigns.models import Campaign, Character, Effect
from forcesheet.campaigns.perform import perform
from forcesheet.campaigns.registry import Action, Kind, Who
from forcesheet.encounters import hits
from forcesheet.encounters.fighting import FIGHTING, Initiative, for_this_encounter
from forcesheet.rules import effects
from tests.encounters.scenes import begin, column, encounter, told

FAD = "force_and_destiny"


def run(table, function):
    def acting(play, campaign, form):
        function(play)
        play.tell("Something happens.")

    action = Action("stand_in", "Stand-in", Campaign, Form, acting, Who.GM, Kind.ROLL)
    perform(table.gm.user, action, table.id, {})


def strike(table, attacker, target, damage):
    def leave_hit(play):
        by, on = play.character(attacker.id), play.character(target.id)
        hits.add_hit(
            play, FAD, by, on, weapon="Longshot", summary=f"{damage} damage", particulars={}
        )

    run(table, leave_hit)


@pytest.fixture
def plain_hits(monkeypatch):
    monkeypatch.setitem(FIGHTING, FAD, replace(FIGHTING[FAD], particulars=dict))


@pytest.mark.usefixtures("plain_hits")
def test_hits_wait_in_order_and_a_named_one_goes_only_once(table):
    kira, guard = table.character(), table.character("Guard", npc=True)
    sniper = table.character("Sniper", npc=True)
    begin(table, kira, guard, sniper, unseen=[sniper.id])
    strike(table, guard, kira, 9)
    strike(table, sniper, kira, 12)
    table.act("time.advance", days=1)
    first, second = kira.read(table.owner)[FAD]["hits"]
    assert (first["attacker"], first["weapon"], first["summary"]) == (
        "Guard",
        "Longshot",
        "9 damage",
    )
    assert (second["attacker"], second["weapon"]) == (None, "")
    assert "Sniper" not in told(table, table.owner)
    kira.act("encounter.dismiss_hit", by=table.gm, hit=first["id"])
    again = kira.refusal("encounter.dismiss_hit", by=table.gm, hit=first["id"])
    assert again == (409, "That hit has been taken or dismissed already.")
    assert kira["hits"] == [second]
    assert table.undo(kira.last_event).status_code == 200
    assert kira["hits"] == [first, second]


def test_what_lasts_this_encounter_ends_with_it_or_else_the_scene(table):
    kira = table.character()
    dazed = for_this_encounter(effects.Effect("reminder", "Dazed"))
    begin(table, kira)
    for ending in ("encounter.end", "scene.end"):
        run(table, lambda play: add_effect(play.character(kira.id), FAD, dazed))
        table.act("time.advance", seconds=6)
        assert Effect.objects.count() == 1
        table.act(ending)
        assert not Effect.objects.exists()


def test_a_system_where_nobody_rolls_has_a_fixed_order_at_once(table, monkeypatch):
    fixed = replace(
        FIGHTING[FAD],
        round_seconds=1,
        claims=False,
        initiative_taps={},
        initiative=lambda play, character: Initiative("", len(character.name)),
    )
    monkeypatch.setitem(FIGHTING, FAD, fixed)
    kira, guard = table.character(), table.character("Guard", npc=True)
    table.act("encounter.start", characters=[kira.id, guard.id])
    assert column(table, "character", table.owner) == [guard.id, kira.id]
    assert "It is Guard’s turn." in told(table, table.owner)
    for _ in range(2):
        table.act("encounter.next")
    assert (encounter(table)["round"], table.read()["clock"]) == (2, 1)


def test_the_spent_count_toward_no_limit_and_their_effects_still_run_out(table, monkeypatch):
    monkeypatch.setattr("forcesheet.campaigns.editing.edits.MOST_WITH_ARCHIVED", 1)
    timed = effects.Effect("reminder", "Dazed", expires_at=6)
    for _ in range(3):
        guard = table.character("Guard", npc=True)
        run(table, lambda play, pk=guard.id: add_effect(play.character(pk), FAD, timed))
        guard.act("character.archive", archived=True)
    assert (Character.objects.count(), Effect.objects.count()) == (3, 3)
    table.act("time.advance", seconds=6)
    assert not Effect.objects.exists()
