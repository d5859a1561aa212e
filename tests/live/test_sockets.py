"""Sockets on a real server."""

from dataclasses import replace

import pytest
from websockets.exceptions import InvalidStatus

from tests.sockets import hear, last_words, listen


@pytest.fixture
def campaign(people):
    return people.gm.campaign("force_and_destiny", players=[people.player, people.teammate])


def member_id(gm, campaign, person):
    members = gm.get(f"/campaigns/{campaign}/members")["items"]
    return next(member["id"] for member in members if member["name"] == person.name)


def tick(gm, campaign):
    return gm.act_on_campaign(campaign, "time.advance", seconds=6)["event"]


def test_every_page_hears_every_change_in_order_and_nothing_of_other_tables(people, campaign):
    elsewhere = people.gm.campaign("force_and_destiny")
    with listen(people.gm, campaign) as gm, listen(people.player, campaign) as player:
        tick(people.gm, elsewhere)
        events = [tick(people.gm, campaign) for _ in range(5)]
        for socket in (gm, player):
            assert [hear(socket)["event"] for _ in events] == events


def test_players_hear_nothing_of_a_hidden_character_or_a_refusal(people, campaign):
    with listen(people.gm, campaign) as gm, listen(people.player, campaign) as player:
        villain = people.gm.character(campaign, "Inquisitor", npc=True)
        assert people.gm.send("POST", f"/campaigns/{campaign}/actions/session.end")[0] == 409
        public = tick(people.gm, campaign)
        assert hear(gm)["characters"] == [villain]
        assert hear(gm)["event"] == hear(player)["event"] == public


def test_outsiders_and_the_signed_out_are_turned_away(people, campaign):
    for stranger in (people.outsider, replace(people.gm, session="x" * 32)):
        with listen(stranger, campaign) as socket:
            tick(people.gm, campaign)
            assert last_words(socket) == ([], 4403)


@pytest.mark.parametrize("origin", ["http://example.org", "http://127.0.0.1:1", "null"])
def test_another_site_cannot_borrow_a_session(people, campaign, origin):
    with pytest.raises(InvalidStatus, match="403"), listen(people.gm, campaign, origin):
        pass


def test_a_removed_member_hears_not_even_of_their_removal(people, campaign):
    member = member_id(people.gm, campaign, people.player)
    with listen(people.player, campaign) as removed, listen(people.teammate, campaign) as staying:
        removal = people.gm.act_on_campaign(campaign, "member.remove", member=member)["event"]
        later = tick(people.gm, campaign)
        assert last_words(removed) == ([], 4403)
        assert [hear(staying)["event"], hear(staying)["event"]] == [removal, later]


def test_an_open_socket_follows_a_change_of_role(people, campaign):
    member = member_id(people.gm, campaign, people.player)
    with listen(people.player, campaign) as socket:
        people.gm.act_on_campaign(campaign, "member.role", member=member, is_gm=True)
        villain = people.gm.character(campaign, "Inquisitor", npc=True)
        people.gm.act_on_campaign(campaign, "member.role", member=member, is_gm=False)
        people.gm.character(campaign, "Spy", npc=True)
        tick(people.gm, campaign)
        assert [hear(socket)["characters"] for _ in range(4)] == [[], [villain], [], []]


def test_deleting_a_campaign_closes_its_sockets(people, campaign):
    with listen(people.player, campaign) as socket:
        people.gm.ok("DELETE", f"/campaigns/{campaign}")
        assert last_words(socket) == ([], 4403)


def test_signing_out_closes_that_devices_sockets_only(server, people, campaign):
    (tablet,) = server.people(people.player.name)
    with listen(tablet, campaign) as leaving, listen(people.player, campaign) as staying:
        tablet.form("/account/logout")
        event = tick(people.gm, campaign)
        assert last_words(leaving) == ([], 4403)
        assert hear(staying)["event"] == event


def test_the_gm_hears_who_comes_and_goes_but_not_each_change_of_page(server, people, campaign):
    def online():
        members = f"Member.objects.filter(campaign={campaign}).order_by('pk')"
        code = f"print(*[member for member in {members} if member.online])"
        return server.python(f"from forcesheet.campaigns.models import Member; {code}").split()

    with listen(people.gm, campaign) as gm:
        assert hear(gm, "presence") == {"presence": True}
        with listen(people.player, campaign):
            hear(gm, "presence")
        with listen(people.player, campaign):
            assert online() == ["Mara", "Dev"]
            tick(people.gm, campaign)
            assert "presence" not in gm.recv(30)
        hear(gm, "presence")
        assert online() == ["Mara"]


def test_open_sockets_do_not_hold_up_a_stop(install):
    site = install().start()
    (gm,) = site.people("Mara")
    with listen(gm, gm.campaign("force_and_destiny")) as socket:
        hear(socket, "presence")
        site.stop()
        assert last_words(socket) == ([], 1012)
    code = "from forcesheet.campaigns.models import Member; print(Member.objects.get().online)"
    assert site.python(code) == "False"
    assert "Traceback" not in site.log()
