import pytest
from django.contrib.auth import get_user
from django.test import Client

from forcesheet.accounts.models import User
from forcesheet.campaigns.models import Campaign, Character, Invitation, Member
from tests.servers import PASSWORD
from tests.tables import Table


@pytest.fixture
def table(db):
    made = Table("force_and_destiny")
    for person in (made.gm, made.owner, made.outsider):
        person.user.set_password(PASSWORD)
        person.user.save()
    return made


@pytest.fixture
def code(table):
    return table.gm.ok("POST", f"{table.path}/invitations")["code"]


def test_a_newcomer_picks_a_name_and_lands_in_the_campaign_as_a_player(client, table, code):
    reply = client.post(f"/join/{code}", {"username": "Ezra", "password": PASSWORD})
    assert reply.url == table.path
    assert not Member.objects.get(user=get_user(client), user__username="Ezra").is_gm


def test_someone_with_an_account_signs_in_on_the_way(client, table, code):
    known = {"username": "OUTSIDER", "password": PASSWORD}
    assert "has that name already" in client.post(f"/join/{code}", known).text
    assert client.post(f"/join/{code}?returning", known).url == table.path
    assert not table.member(table.outsider).is_gm


def test_opening_the_link_joins_no_one_and_demotes_no_one(table, code):
    assert "signed in as outsider" in table.outsider.browser.get(f"/join/{code}").text
    assert not table.outsider.user.memberships.exists()
    assert table.gm.browser.get(f"/join/{code}").url == table.path
    assert table.member(table.gm).is_gm


def test_a_revoked_invitation_ends_at_once_and_makes_no_account(client, table, code):
    table.act("invitation.revoke", invitation=Invitation.objects.get().pk)
    reply = client.post(f"/join/{code}", {"username": "Ezra", "password": PASSWORD})
    assert (reply.status_code, User.objects.named("Ezra")) == (404, None)
    assert table.outsider.send("POST", f"/invitations/{code}/accept").status_code == 404


def test_guessing_is_limited_across_pages_and_the_api_but_using_a_real_link_is_not(table, code):
    assert {Client().get(f"/join/{code}").status_code for _ in range(25)} == {200}
    assert [Client().get("/join/guess").status_code for _ in range(21)] == [404] * 20 + [429]
    assert Client().get(f"/join/{code}").status_code == 429
    for _ in range(10):
        assert table.outsider.browser.get("/join/guess").status_code == 404
        assert table.outsider.send("POST", "/invitations/guess/accept").status_code == 404
    assert table.outsider.send("POST", f"/invitations/{code}/accept").status_code == 429


def test_a_deleted_player_leaves_their_characters_and_history_behind(table):
    kira = table.character()
    own = table.owner.ok("POST", "/campaigns", {"name": "Solo", "systems": [table.system]})
    browser = table.owner.browser
    assert "Solo" in browser.get("/account/delete").text
    assert "not your password" in browser.post("/account/delete", {"current": "no"}).text
    browser.post("/account/delete", {"current": PASSWORD})
    assert User.objects.named("owner") is None
    assert table.owner.send("GET", "/campaigns").status_code == 401
    assert not Campaign.objects.filter(pk=own["id"]).exists()
    assert Character.objects.get(pk=kira.id).owner is None
    assert [event["summary"] for event in table.events()[:2]] == [
        "owner leaves the campaign.",
        "Kira enters the story.",
    ]


def test_the_only_gm_of_other_peoples_campaign_must_hand_it_over_first(table):
    assert "only GM" in table.gm.browser.post("/account/delete", {"current": PASSWORD}).text
    table.act("member.role", member=table.member(table.owner).pk, is_gm=True)
    table.gm.browser.post("/account/delete", {"current": PASSWORD})
    assert User.objects.named("gm") is None
    assert table.read(by=table.owner)["name"] == "Test"


def test_a_visitor_to_the_demo_cannot_delete_its_cast(table, settings):
    settings.FORCESHEET_DEMO = True
    assert table.gm.browser.post("/account/delete", {"current": PASSWORD}).status_code == 403
