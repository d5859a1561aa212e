"""A campaign goes out and comes back whole."""

import pytest
from django.apps import apps

from forcesheet.campaigns.models import Character, Line, Member, Portrait
from forcesheet.campaigns.models.campaign import Leftover
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.campaigns.systems import all_systems
from forcesheet.exchange.archive import layout, storing
from tests.actions import examples
from tests.exchange.archives import (
    events_of,
    everything,
    export,
    history_of,
    pack,
    restore,
    send_archive,
    state_of,
    unpack,
    without_ids,
)
from tests.exchange.stories import story
from tests.tables import Person, Table

pytestmark = pytest.mark.django_db
EXAMPLES = examples.load()
JOURNAL = "chronicle.JournalEntry"


def undo(campaign, event):
    return campaign.gm.send("POST", f"/events/{event.pk}/undo").status_code


def test_every_model_travels_or_is_known_to_stay():
    stays = {"campaigns.member", "campaigns.invitation", "campaigns.stretch", "campaigns.leftover"}
    stays |= {"notifications.webhook", "notifications.delivery"}
    has_its_own_file = {"catalogue.addition"}
    ours = {
        model._meta.label_lower
        for model in apps.get_models()
        if model.__module__.startswith("forcesheet.") and model._meta.app_label != "accounts"
    }
    assert ours - stays - has_its_own_file == layout.tables().keys() | layout.numbered().keys()


@pytest.mark.parametrize("name", [name for name in ACTIONS if name != "member.leave"])
def test_what_any_action_leaves_is_restored_and_undone_alike(name):
    table = Table(*([ACTIONS[name].system] if ACTIONS[name].system else all_systems()))
    subject, params = EXAMPLES[name](table)
    subject.act(name, by=table.gm, **params)

    copy = restore(export(table))
    assert state_of(copy) == state_of(table)
    assert history_of(copy)[:-1] == history_of(table)
    assert undo(copy, events_of(copy)[-2]) == undo(table, events_of(table)[-1])
    assert state_of(copy) == state_of(table)
    if Member.objects.filter(campaign=table.id, user=table.owner.user).exists():
        restore(export(table, by=table.owner))


def test_a_story_comes_back_with_its_past_and_its_portraits():
    table = story()
    copy = restore(export(table))
    kira = copy.cast["Kira Réva"]
    assert without_ids(copy.read()) == without_ids(table.read())

    then = copy.gm.ok("GET", f"{kira.path}?session=1")
    assert without_ids(then) == without_ids(table.gm.ok("GET", f"{table.kira.path}?session=1"))
    assert then["force_and_destiny"]["morality"] == 56
    assert [one["name"] for one in then["force_and_destiny"]["gear"]] == ["Glow rod", "Comlink"]
    old, new = (
        sorted(Portrait.objects.filter(campaign=one.id).values_list("digest", flat=True))
        for one in (table, copy)
    )
    assert (len(new), new) == (3, old)


def test_the_whole_history_unwinds_alike_and_leaves_the_original_alone():
    table = story()
    copy = restore(export(table))
    originals = {event.at: event for event in events_of(table)}
    statuses = []
    for event in reversed(events_of(copy)[:-1]):
        before = state_of(table)
        statuses.append(undo(copy, event))
        assert state_of(table) == before
        assert undo(table, originals[event.at]) == statuses[-1], event.action
        assert state_of(copy) | {JOURNAL: None} == state_of(table) | {JOURNAL: None}
    assert statuses.count(200) > 15


def test_a_row_that_is_only_in_the_history_keeps_an_id_of_its_own():
    table = Table("force_and_destiny")
    kira = table.character(gear=[{"name": "Glow rod"}])
    kira.set(gear=[])
    copy = restore(export(table))
    loss = events_of(copy)[-2]
    table.character("Vex", gear=[{"name": "Rope"}, {"name": "Comlink"}])
    assert undo(copy, loss) == 200
    assert [one["name"] for one in copy.cast["Kira"]["gear"]] == ["Glow rod"]


def test_an_archive_of_a_restored_campaign_begins_with_the_same_rows():
    first = unpack(export(story()))
    second = unpack(export(restore(pack(first))))
    assert first.keys() == second.keys()
    for name in first.keys() - {"manifest.json"}:
        assert second[name][: len(first[name])] == first[name], name


def test_restoring_claims_no_account_and_changes_nothing_that_was_there():
    table = story()
    archive, heir = export(table), Person("heir")
    before = everything()
    copy = restore(archive)
    for label, rows in everything().items():
        assert rows[: len(before[label])] == before[label]
    assert list(Member.objects.filter(campaign=copy.id).values_list("user", "is_gm")) == [
        (heir.user.pk, True)
    ]
    assert {event.actor_id for event in events_of(copy)} == {None, heir.user.pk}
    assert not Character.objects.filter(campaign=copy.id).exclude(owner=None).exists()
    assert table.owner.send("GET", copy.path).status_code == 404


def test_the_gm_hands_characters_to_the_players_there():
    copy = restore(export(story()))
    assert "was played by teammate" in copy.gm.browser.get(f"{copy.path}/hand-out").text
    newcomer, kira = Person("newcomer"), copy.cast["Kira Réva"]
    code = copy.gm.ok("POST", f"{copy.path}/invitations")["code"]
    newcomer.ok("POST", f"/invitations/{code}/accept")
    assert kira.refusal("harm", by=newcomer, strain=1)[0] == 403
    kira.act("character.hand_over", member=Member.objects.get(user=newcomer.user).pk)
    kira.act("harm", by=newcomer, strain=1)
    assert kira["strain"] == 1


def test_a_repeated_request_restores_once():
    archive, heir = export(Table("gurps")), Person("heir")
    ids = {send_archive(heir, archive, idempotency_key="once").json()["id"] for _ in range(2)}
    assert len(ids) == heir.user.memberships.count() == 1


def test_an_archive_that_was_unzipped_and_zipped_again_restores():
    table = story()
    files = {f"Ossus/{name}": data for name, data in unpack(export(table)).items()}
    clutter = {"__MACOSX/Ossus/._manifest.json": b"\0", "Ossus/tables/.DS_Store": b"\0"}
    copy = restore(pack(files | clutter | {"Ossus/tables/": b""}, recount=False))
    assert without_ids(copy.read()) == without_ids(table.read())


def test_a_column_that_an_older_file_lacks_takes_its_default():
    table = Table("gurps")
    table.character(dx=14, iq=13)
    files = unpack(export(table))
    del files["tables/gurps.gurpssheet.jsonl"][0]["dx"]
    assert restore(pack(files)).cast["Kira"]["dx", "iq"] == (10, 13)


def test_a_system_that_is_turned_off_keeps_its_sheets():
    table = Table("gurps", "spycraft")
    table.character(dx=14)
    table.act("campaign.edit", systems=["spycraft"])
    copy = restore(export(table))
    copy.act("campaign.edit", systems=["gurps"])
    assert copy.cast["Kira"].read()["gurps"]["dx"] == 14


def test_a_history_row_of_several_megabytes_is_restored():
    table = Table("gurps")
    table.character()
    long = ['“A” \\ "b" ' * 100] * 3_000
    Line.objects.filter(event=events_of(table)[-1]).update(detail={"notes": long, "new": [1]})
    assert history_of(restore(export(table)))[:-1] == history_of(table)


@pytest.mark.parametrize("limit", ["", "MOST_ROWS", "MOST_BYTES"])
def test_an_archive_that_could_not_be_restored_is_given_under_a_name_that_says_so(
    monkeypatch, limit
):
    table = Table("gurps")
    if limit:
        monkeypatch.setattr(layout, limit, 3)
    reply = table.gm.send("GET", f"{table.path}/export")
    assert (reply.status_code, reply.content[:2]) == (200, b"PK")
    assert ("too-large-to-restore" in reply["Content-Disposition"]) == bool(limit)


@pytest.mark.django_db(transaction=True)
def test_each_turn_of_a_restore_can_be_committed_alone(monkeypatch):
    monkeypatch.setattr(storing, "_BYTES_A_BATCH", 0)
    table = story()
    assert without_ids(restore(export(table)).read()) == without_ids(table.read())
    assert not Leftover.objects.exists()
