import pytest

from forcesheet.campaigns.models import Character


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
