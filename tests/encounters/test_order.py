from tests.encounters.scenes import begin, column, encounter, told


def test_results_make_slots_and_the_party_wins_a_tie(table):
    kira, vex = table.character(), table.character("Vex")
    guard = table.character("Guard", npc=True)
    table.act("encounter.start", characters=[kira.id, vex.id, guard.id])
    guard.act("initiative", symbols={"success": 2})
    kira.act("initiative", symbols={"success": 1, "advantage": 2})
    assert encounter(table)["round"] == 0
    assert "everyone has rolled" in table.refusal("encounter.next")[1]
    assert "already" in kira.refusal("initiative")[1]
    vex.act("initiative", symbols={"success": 2})
    assert column(table, "side") == ["party", "opposition", "party"]
    assert encounter(table)["round"] == 1


def test_a_slot_is_claimed_once_and_a_round_moves_the_clock(table):
    kira, vex = table.character(), table.character("Vex", by=table.teammate)
    guard = table.character("Guard", npc=True)
    begin(table, kira, guard, vex)
    vex.act("encounter.claim")
    assert kira.refusal("encounter.claim")[1].startswith("Vex claimed this slot first")
    table.act("encounter.next")
    assert kira.refusal("encounter.claim")[1] == "It is not the party’s turn."
    table.act("encounter.next")
    assert vex.refusal("encounter.claim")[1] == "Vex has acted this round."
    kira.act("encounter.claim")
    assert column(table, "character", table.owner) == [vex.id, None, kira.id]
    assert table.act("encounter.next") == {"round": 2}
    assert (table.read()["clock"], column(table, "character")) == (6, [None] * 3)
    assert table.undo(table.last_event).status_code == 200
    assert (table.read()["clock"], encounter(table, table.owner)["turn"]) == (0, 2)


def test_a_latecomer_and_a_new_order_leave_the_turn_where_it_is(table):
    kira, guard = table.character(), table.character("Guard", npc=True)
    late = table.character("Late", npc=True)
    begin(table, kira, guard)
    table.act("encounter.next")
    table.act("encounter.join", characters=[late.id], allies=[late.id])
    late.act("initiative", symbols={"success": 2})
    assert (column(table, "side"), encounter(table)["turn"]) == (
        ["party", "party", "opposition"],
        2,
    )
    table.act("encounter.reorder", characters=[guard.id, late.id, kira.id])
    assert (column(table, "side")[0], encounter(table, table.owner)["turn"]) == ("opposition", 0)
    assert table.refusal("encounter.reorder", characters=[guard.id])[0] == 422


def test_whoever_is_archived_leaves_and_the_turn_passes_on(table):
    guard, kira = table.character("Guard", npc=True), table.character()
    begin(table, guard, kira)
    before = encounter(table, table.owner)
    guard.act("character.archive", archived=True)
    assert column(table, "side", table.owner) == ["party"]
    assert table.undo(guard.last_event).status_code == 200
    assert encounter(table, table.owner) == before


def test_the_end_sums_up_and_puts_adversaries_away(table):
    kira, guard = table.character(), table.character("Guard", npc=True)
    begin(table, kira, guard)
    guard.act("harm", wounds=50)
    assert "Guard is down." in told(table, table.owner)
    assert [one["defeated"] for one in encounter(table, table.owner)["seen"]] == [False, True]
    table.act("encounter.end", put_away=[guard.id])
    assert (encounter(table), guard.read()["archived"]) == (None, True)
    assert "ends after 1 round: Kira against Guard. Down: Guard." in told(table, table.owner)
    assert table.undo(table.last_event).status_code == 200
    assert (encounter(table)["round"], guard.read()["archived"]) == (1, False)


def test_a_prepared_encounter_waits_off_the_dashboard_and_meets_the_party(table):
    kira, guard = table.character(), table.character("Guard", npc=True)
    sniper = table.character("Sniper", npc=True)
    ids = [guard.id, sniper.id]
    table.act("encounter.prepare", name="Ambush", characters=ids, unseen=ids[1:], put_away=True)
    assert [one["id"] for one in table.read()["characters"]] == [kira.id]
    table.act("encounter.start", prepared="ambush", roll=True)
    assert [one["name"] for one in encounter(table, table.owner)["seen"]] == ["Kira", "Guard"]
    assert column(table, "side") == ["opposition"] * 2
    assert "Ambush" not in told(table, table.owner)


def test_undoing_a_departure_never_leaves_someone_in_twice_or_in_no_encounter(table):
    kira, guard = table.character(), table.character("Guard", npc=True)
    begin(table, kira, guard)
    guard.act("encounter.leave")
    table.act("encounter.join", characters=[guard.id], roll=True)
    table.undo(guard.last_event)
    assert column(table, "side").count("opposition") == 1
    guard.act("encounter.leave")
    table.act("encounter.end")
    table.undo(guard.last_event)
    begin(table, kira, guard)
    assert column(table, "side") == ["party", "opposition"]


def test_a_sessions_page_sums_up_its_fights(table):
    kira, guard = table.character(), table.character("Guard", npc=True)
    table.act("session.start")
    begin(table, kira, guard, name="The stair")
    table.act("encounter.end", put_away=[guard.id])
    page = table.owner.browser.get(f"{table.path}/sessions/1").content.decode()
    assert "“The stair” ends after 1 round: Kira against Guard. Nobody is down." in page
    found = table.gm.browser.get(f"{table.path}/settings?archived=gua").content.decode()
    assert f'href="{guard.path}"' in found
