import pytest

from forcesheet.campaigns.models import Character, Session
from forcesheet.campaigns.models.querysets import untracked


def last(table):
    return table.events()[0]["id"]


def test_a_blocked_undo_names_the_blocker_and_works_once_that_is_undone(table):
    kira = table.character()
    kira.act("conflict", amount=2, reason="Theft")
    first = kira.last_event
    kira.act("conflict", amount=1, reason="Lied to the council")
    refused = table.undo(first)
    assert refused.status_code == 409
    assert "Lied to the council" in refused.json()["error"]
    assert table.undo(kira.last_event).status_code == 200
    assert table.undo(first).status_code == 200
    assert kira["conflict"] == 0


def test_a_value_that_came_back_by_itself_still_blocks(table):
    kira = table.character()
    kira.act("harm", strain=2)
    first = kira.last_event
    kira.act("harm", strain=1)
    kira.act("harm", strain=-1)
    assert table.undo(first).status_code == 409


def test_the_record_stays_and_an_undo_is_final(table):
    kira = table.character()
    kira.act("harm", wounds=3)
    undoing = table.undo(kira.last_event).json()["event"]
    newest, undone, *_ = table.events()
    assert (newest["undoes"], undone["undone"]) == (kira.last_event, True)
    assert table.undo(undoing).status_code == 409


def test_a_removed_row_comes_back_as_it_was(table):
    kira = table.character(force_rating=1, force_powers=[{"name": "Move"}, {"name": "Sense"}])
    before = kira.read()
    kira.set(force_powers=[{"name": "Sense"}])
    assert table.undo(last(table)).status_code == 200
    assert kira.read() == before


def test_a_removed_row_cannot_come_back_beside_its_replacement(table):
    table.set(conflict_presets=[{"name": "Theft", "amount": 2}])
    table.set(conflict_presets=[])
    removal = last(table)
    table.set(conflict_presets=[{"name": "theft", "amount": 3}])
    refused = table.undo(removal)
    assert (refused.status_code, "“theft”" in refused.json()["error"]) == (409, True)
    assert [preset["amount"] for preset in table["conflict_presets"]] == [3]


def test_undoing_a_creation_archives_unless_the_character_has_played(table):
    kira = table.character()
    creation = last(table)
    kira.act("harm", wounds=1)
    assert table.undo(creation).status_code == 409
    table.undo(kira.last_event)
    assert table.undo(creation, by=table.owner).status_code == 200
    assert table.read()["characters"] == []
    assert Character.objects.get(pk=kira.id).archived


def test_a_player_cannot_undo_for_a_character_that_was_handed_on(table):
    kira = table.character()
    kira.act("harm", wounds=1)
    harm = kira.last_event
    assert table.undo(harm, by=table.teammate).status_code == 403
    kira.act("character.hand_over", by=table.gm, member=table.member(table.teammate).pk)
    assert table.undo(harm, by=table.owner).status_code == 403


def test_a_hand_over_cannot_return_to_someone_who_left(table):
    kira = table.character()
    kira.act("character.hand_over", by=table.gm, member=table.member(table.teammate).pk)
    table.act("member.leave", by=table.owner)
    assert table.undo(kira.last_event).status_code == 409


def test_unstarting_a_session_keeps_what_happened_and_frees_its_number(table):
    kira = table.character()
    table.act("session.start")
    start = table.last_event
    kira.act("harm", wounds=1)
    assert table.undo(start).status_code == 200
    assert kira["wounds"] == 1
    assert table.act("session.start") == {"session": 1}


@pytest.mark.parametrize("systems", [["gurps"], ["gurps", "force_and_destiny"]])
def test_undoing_a_change_of_systems_leaves_everyone_a_sheet(table, systems):
    table.gm.ok("PATCH", table.path, {"systems": systems})
    change = last(table)
    made = table.gm.ok("POST", f"{table.path}/characters", {"name": "Vex"})
    assert table.undo(change).status_code == 200
    sheet = table.gm.ok("GET", f"/characters/{made['id']}")
    assert (sheet["force_and_destiny"]["morality"], "gurps" in sheet) == (50, False)


def undo_with(table, event, also, by=None, key=None):
    return (by or table.gm).send("POST", f"/events/{event}/undo", {"also": also}, key)


def test_the_gm_is_offered_the_chain_and_a_retry_undoes_nothing_more(table):
    kira, harms = table.character(), []
    for _ in range(3):
        kira.act("harm", wounds=1)
        harms.append(kira.last_event)
    kira.act("conflict", amount=2, reason="Theft")
    assert table.undo(harms[0], by=table.owner).json()["also"] == []
    also = table.undo(harms[0]).json()["also"]
    assert (also, kira["wounds"]) == ([harms[2], harms[1]], 3)
    first = undo_with(table, harms[0], also, key="once").json()
    assert undo_with(table, harms[0], also, key="once").json() == first
    assert kira["wounds", "conflict"] == (0, 2)


def test_a_chain_that_is_not_enough_undoes_nothing(table):
    kira, harms = table.character(), []
    for _ in range(3):
        kira.act("harm", wounds=1)
        harms.append(kira.last_event)
    assert undo_with(table, harms[0], [harms[2]]).status_code == 409
    assert undo_with(table, harms[0], harms[:0:-1], by=table.teammate).status_code == 403
    assert kira["wounds"] == 3


def test_the_chain_for_an_impossible_state_leaves_out_bystanders(table):
    kira = table.character(force_rating=3)
    kira.act("commit", count=3, purpose="Sense")
    kira.act("release", purpose="Sense")
    release = kira.last_event
    kira.act("commit", count=3, purpose="Enhance")
    commit = kira.last_event
    kira.act("harm", wounds=1)
    refused = table.undo(release)
    assert (refused.status_code, refused.json()["also"]) == (409, [commit])


def test_the_page_offers_to_undo_both(table):
    kira, gm = table.character(), table.gm.browser
    kira.act("conflict", amount=2, reason="Theft")
    first = kira.last_event
    kira.act("conflict", amount=1, reason="Lied")
    url = f"{table.path}/actions/event.undo"
    assert "X-Ask" not in table.owner.browser.post(url, {"event": first})
    dialog = gm.get(gm.post(url, {"event": first})["X-Ask"]).text
    assert all(words in dialog for words in ("Theft", "Lied", "Undo both"))
    gm.post(url, {"event": first, "_also": kira.last_event})
    assert kira["conflict"] == 0


def test_a_released_die_is_not_committed_again_after_its_session(table):
    kira = table.character()
    table.act("session.start")
    kira.act("commit", purpose="Sense")
    kira.act("release", purpose="Sense")
    table.act("session.end")
    assert table.undo(kira.last_event).json()["also"] == [table.last_event]


def test_a_session_cannot_be_unstarted_beneath_its_destiny_rolls(table):
    kira = table.character()
    table.act("session.start")
    kira.act("destiny_roll", dice=["LL"])
    assert table.undo(table.last_event).json()["also"] == [kira.last_event]
    assert undo_with(table, table.last_event, [kira.last_event]).status_code == 200
    assert (table["destiny_light"], table.read()["session"]) == (0, None)


def test_reopening_a_session_keeps_its_title_and_recap(table):
    table.act("session.start")
    table.act("session.end", title="The vault", recap="They fled.")
    assert table.undo(table.last_event).status_code == 200
    dialog = table.gm.browser.get(table.route("session.end"), headers={"HX-Request": "true"})
    assert "They fled." in dialog.text
    table.act("session.end")
    assert Session.objects.values_list("title", "recap").get() == ("The vault", "They fled.")


def test_undoing_an_archiving_keeps_to_the_cap(table):
    kira = table.character()
    kira.act("character.archive")
    untracked(Character.objects).bulk_create(
        Character(campaign_id=table.id, name="Extra") for _ in range(99)
    )
    table.character("Vex")
    refused = table.undo(kira.last_event)
    assert (refused.status_code, "100 characters" in refused.json()["error"]) == (409, True)
    assert refused.json()["also"] == [last(table)]
