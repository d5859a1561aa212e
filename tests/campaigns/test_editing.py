import base64

import pytest

from forcesheet.campaigns.forms import MOST_CHARACTERS
from forcesheet.campaigns.models import Campaign, Character, Event, Line
from forcesheet.campaigns.models.querysets import untracked
from tests.actions.examples.core import png
from tests.tables import stored


@pytest.mark.parametrize(
    ("typed", "value"),
    [("3", 3), (" +3 ", 3), ("−5", -5), ("1,250", 1250), ("1 250", 1250), (4.0, 4)],
)
def test_numbers_are_read_as_people_type_them(table, typed, value):
    assert table.character(xp=typed)["xp"] == value


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"brawn": True}, "Brawn must be a number"),
        ({"brawn": 2.5}, "Brawn must be a whole number"),
        ({"brawn": None}, "Brawn must be a whole number"),
        ({"morality": 101}, "Morality must be at most 100"),
        ({"force_powers": [{"name": " "}]}, "entry 1: Name cannot be empty"),
        ({"emotional_strength": "a\0b"}, "null character"),
        ({"emotional_strength": {"a": 1}}, "must be text"),
    ],
)
def test_a_bad_value_names_its_field_and_changes_nothing(table, fields, cause):
    status, error = table.character(force_rating=1).refusal(
        "character.edit", name="Changed", force_and_destiny=fields
    )
    assert (status, cause in error) == (422, True), error


def test_names_that_differ_only_in_case_are_one_name(table):
    twins = {"conflict_presets": [{"name": "Theft"}, {"name": " THEFT"}]}
    status, error = table.refusal("campaign.edit", force_and_destiny=twins)
    assert (status, "listed already" in error) == (422, True)


def test_long_notes_are_kept_whole_up_to_the_limit(table):
    kira = table.character()
    kira.act("character.edit", notes="ö" * 20_000)
    assert kira.refusal("character.edit", notes="ö" * 20_001) == (
        422,
        "Notes hold at most 20,000 characters.",
    )
    assert kira.read()["notes"] == "ö" * 20_000


def test_maps_merge_and_lists_replace_in_order(table):
    kira = table.character(force_rating=1, skills={"cool": 1}, force_powers=[{"name": "Move"}])
    [move] = kira["force_powers"]
    kira.set(skills={"stealth": 2}, force_powers=[{"name": "Sense"}, move])
    assert (kira["skills"]["cool"], kira["skills"]["stealth"]) == (1, 2)
    assert [power["name"] for power in kira["force_powers"]] == ["Sense", "Move"]
    assert kira["force_powers"][1] == move


def test_an_event_holds_only_what_changed(table):
    kira = table.character(brawn=2, agility=2)
    kira.set(brawn=3, agility=2)
    event = table.gm.ok("GET", f"/events/{table.events()[0]['id']}")
    assert [(one["field"], one["before"], one["after"]) for one in event["changes"]] == [
        ("brawn", 2, 3)
    ]
    assert event["summary"] == "Kira’s Brawn goes from 2 to 3."


def test_a_system_turned_off_keeps_its_data(table):
    kira = table.character(morality=64)
    table.gm.ok("PATCH", table.path, {"systems": ["gurps"]})
    assert "force_and_destiny" not in kira.read()
    assert kira.refusal("harm", wounds=1)[0] == 409
    table.gm.ok("PATCH", table.path, {"systems": ["GURPS", "Force and Destiny"]})
    assert (kira["morality"], kira.read()["gurps"]["iq"]) == (64, 10)


def test_a_repeated_key_gives_the_first_reply_whatever_came_since(table):
    kira = table.character()
    writes = [
        ("PATCH", kira.path, {"name": "Vex"}),
        ("PATCH", table.path, {"name": "Ossus"}),
        ("POST", f"{table.path}/characters", {"name": "Dace"}),
        ("POST", f"{table.path}/invitations", {}),
        ("POST", "/campaigns", {"name": "Another"}),
    ]
    first = [table.gm.ok(*write, key=f"key {n}") for n, write in enumerate(writes)]
    kira.act("harm", wounds=2)
    before = stored()
    assert [table.gm.ok(*write, key=f"key {n}") for n, write in enumerate(writes)] == first
    assert stored() == before


def test_search_ignores_case_beyond_ascii_and_takes_no_wildcards(table):
    kira = table.character("Réva")
    kira.act("conflict", amount=1, reason="Ärger, 100% deserved")
    assert [event["id"] for event in table.events("?q=äRGER RÉVA")] == [kira.last_event]
    assert table.events("?q=r_va") == []


def test_a_campaign_holds_a_hundred_characters_in_play(table):
    extras = [Character(campaign_id=table.id, name="Extra") for _ in range(MOST_CHARACTERS - 1)]
    untracked(Character.objects).bulk_create(extras)
    last = table.character()
    assert table.refusal("character.create", name="One more")[0] == 413
    last.act("character.archive")
    table.act("character.create", name="One more")


def test_an_archived_campaign_is_read_only_until_it_is_back(table):
    kira = table.character()
    table.act("campaign.archive")
    assert kira.refusal("harm", wounds=1)[0] == 409
    table.act("campaign.archive", archived=False)
    kira.act("harm", wounds=1)


def test_deleting_a_campaign_leaves_nothing_and_touches_no_other(table):
    other = type(table)("force_and_destiny")
    other.character()
    before, lines = stored(), Line.objects.filter(event__campaign=other.id).count()
    kira = table.character()
    kira.act("character.portrait", image=base64.b64encode(png()).decode())
    table.undo(kira.last_event)
    assert table.owner.send("DELETE", table.path).status_code == 403
    table.gm.ok("DELETE", table.path)
    assert list(Campaign.objects.values_list("pk", flat=True)) == [other.id]
    assert stored().items() <= before.items()
    assert (Line.objects.count(), Event.objects.exclude(campaign=other.id).count()) == (lines, 0)


def test_a_portrait_must_be_an_image_and_stays_with_its_character(table):
    kira, villain = table.character(), table.character("Vex", npc=True)
    svg = base64.b64encode(b"<svg onload='alert(1)'/>").decode()
    assert kira.refusal("character.portrait", image=svg)[0] == 422
    villain.act("character.portrait", image=base64.b64encode(png((2000, 1000))).decode())
    portrait = Character.objects.get(pk=villain.id).portrait_id
    assert (
        table.gm.browser.get(f"{villain.path}/portrait/{portrait}")["Content-Type"] == "image/webp"
    )
    for through in (kira, villain):
        assert table.owner.browser.get(f"{through.path}/portrait/{portrait}").status_code == 404


def test_rows_cannot_be_saved_behind_the_historys_back(table):
    character = Character.objects.get(pk=table.character().id)
    character.name = "Vex"
    with pytest.raises(RuntimeError, match="inside an action"):
        character.save()
