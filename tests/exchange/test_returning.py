"""After a restore, each person gets back what was theirs and no more."""

import pytest

from forcesheet.accounts.models import User
from forcesheet.campaigns.lifecycle.leaving import delete_account
from forcesheet.campaigns.models import Member
from forcesheet.chronicle.models import JournalEntry
from tests.chronicle.reading import page
from tests.exchange.archives import export, restore
from tests.tables import Person, Table


@pytest.fixture
def table(db):
    table = Table("gurps")
    table.character()
    table.act("journal.write", by=table.owner, text="We landed.")
    table.act("journal.write", text="They landed.")
    return table


def entry(copy, text="We landed."):
    return JournalEntry.objects.get(campaign=copy.id, text=text)


def join(copy, person):
    code = copy.gm.ok("POST", f"{copy.path}/invitations")["code"]
    person.ok("POST", f"/invitations/{code}/accept")
    return Member.objects.get(campaign=copy.id, user=person.user).pk


def test_the_gm_rewrites_only_the_gms_entries(table):
    copy = restore(export(table), "gm")
    copy.act("journal.edit", id=entry(copy, "They landed.").pk, text="They fell.")
    copy.cast["Kira"].act("character.hand_over", member=join(copy, copy.gm))
    assert copy.refusal("member.reclaim")[0] == 409
    assert copy.refusal("journal.edit", id=entry(copy).pk, text="I am a spy.")[0] == 403


@pytest.mark.parametrize("moves", [1, 2])
def test_a_returning_player_takes_back_her_character_and_entries(table, moves):
    copy = table
    for _ in range(moves):
        copy = restore(export(copy))
    for person in (table.owner, table.teammate):
        join(copy, person)
    assert copy.refusal("member.reclaim", by=table.teammate)[0] == 409
    assert "Kira and 1 journal entry" in page(table.owner, f"{copy.path}/journal")
    copy.act("member.reclaim", by=table.owner)
    copy.cast["Kira"].act("character.edit", by=table.owner, notes="Back")
    copy.act("journal.edit", by=table.owner, id=entry(copy).pk, text="We fell.")
    assert "Welcome back" not in page(table.owner, f"{copy.path}/journal")


def test_a_gm_vouches_for_an_account_made_since_the_restore(table):
    archive = export(table)
    delete_account(table.owner.user)
    copy = restore(archive)
    namesake = Person("Owner")
    member, kira = join(copy, namesake), copy.cast["Kira"]
    assert "Kira and 1 journal entry" in page(namesake, copy.path)
    assert copy.refusal("member.reclaim", by=namesake)[0] == 403
    assert copy.refusal("member.give_back", by=namesake, member=member)[0] == 403
    assert "Give them back" in page(copy.gm, copy.path)
    copy.act("member.give_back", member=member)
    assert (kira.read()["owner"], entry(copy).author) == (member, namesake.user)
    assert "Give them back" not in page(copy.gm, copy.path)
    assert copy.refusal("member.give_back", member=member)[0] == 409


def test_no_name_opens_a_private_entry(table):
    table.act("journal.write", by=table.owner, text="I am the spy.", private=True)
    copy = restore(export(table, table.owner))
    join(copy, table.owner)
    copy.act("member.reclaim", by=table.owner)
    assert entry(copy, "I am the spy.").author == copy.gm.user


def test_a_handing_over_brings_her_entries(table):
    copy = restore(export(table))
    copy.cast["Kira"].act("character.hand_over", member=join(copy, table.owner))
    assert entry(copy).author == table.owner.user


def test_under_a_new_name_she_signs_what_she_rewrites(table):
    copy, renamed = restore(export(table)), Person("mira")
    copy.cast["Kira"].act("character.hand_over", member=join(copy, renamed))
    copy.act("member.reclaim", by=renamed)
    assert entry(copy).author_name == "owner"
    copy.act("journal.edit", by=renamed, id=entry(copy).pk, text="We fell.")
    assert entry(copy, "We fell.").author_name == "mira"


def test_an_archived_campaign_admits_no_one(table, client):
    code = table.gm.ok("POST", f"{table.path}/invitations")["code"]
    table.act("campaign.archive")
    assert table.outsider.send("POST", f"/invitations/{code}/accept").status_code == 409
    reply = client.post(f"/join/{code}", {"username": "mira", "password": "a long secret"})
    assert (reply.status_code, "is archived" in reply.text) == (409, True)
    assert not User.objects.filter(username="mira").exists()
    assert table.owner.browser.get(f"/join/{code}").status_code == 302
