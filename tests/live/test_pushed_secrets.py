"""A page's socket carries only what its viewer may know, whichever worker holds it."""

import json
from contextlib import contextmanager
from dataclasses import replace
from urllib.request import Request

import pytest

from tests.live.test_workers import machines  # noqa: F401
from tests.servers import DIRECT
from tests.sockets import PATIENCE, hear, listen, subscription


@pytest.fixture(params=["one", pytest.param("two", marks=pytest.mark.postgres)])
def table(request):
    if request.param == "one":
        people = request.getfixturevalue("people")
        gm, player = people.gm, people.player
    else:
        first, second = request.getfixturevalue("machines")
        gm, player = first.people("Mara", "Dev")
        player = replace(player, url=second.url)
    return gm, player, gm.campaign("force_and_destiny", players=[player])


@contextmanager
def watching(person, campaign, path):
    with DIRECT.open(Request(person.url + path, headers=person.cookie)) as reply:
        query = subscription(reply.read().decode())
    with listen(person, campaign, query=query) as socket:
        hear(socket, "partials")
        yield socket


def until(socket, words):
    heard = [socket.recv(PATIENCE)]
    while words not in heard[-1]:
        heard.append(socket.recv(PATIENCE))
    return [text for text in heard if "ping" not in json.loads(text)]


@pytest.mark.parametrize("page", ["/campaigns/{}", "/campaigns/{}/screen", "/characters/{1}"])
def test_a_secret_causes_no_message_at_all(table, page):
    gm, player, campaign = table
    kira = player.character(campaign, "Kira")
    with watching(player, campaign, page.format(campaign, kira)) as socket:
        villain = gm.character(campaign, "Inquisitor", npc=True)
        gm.act(villain, "force_and_destiny.harm", wounds=2)
        gm.patch(f"/characters/{kira}", gm_notes="A traitor")
        gm.act(kira, "force_and_destiny.harm", strain=3)
        [text] = until(socket, "3 strain")
    assert json.loads(text)["partials"]
    assert "Inquisitor" not in text
    assert "traitor" not in text


def test_a_sheet_that_is_hidden_again_is_taken_away(table):
    gm, player, campaign = table
    villain = gm.character(campaign, "Inquisitor", npc=True)
    gm.patch(f"/characters/{villain}", revealed=True)
    with watching(player, campaign, f"/characters/{villain}") as socket:
        gm.patch(f"/characters/{villain}", revealed=False, notes="A traitor")
        assert until(socket, "gone") == ['{"gone": true}']


def test_a_demoted_gm_is_sent_no_more_secrets(table):
    gm, player, campaign = table
    member = gm.get(f"/campaigns/{campaign}/members")["items"][1]["id"]
    gm.act_on_campaign(campaign, "member.role", member=member, is_gm=True)
    with watching(player, campaign, f"/campaigns/{campaign}") as socket:
        gm.character(campaign, "Inquisitor", npc=True)
        until(socket, "Inquisitor")
        gm.act_on_campaign(campaign, "member.role", member=member, is_gm=False)
        gm.character(campaign, "Assassin", npc=True)
        gm.character(campaign, "Bystander")
        assert "Assassin" not in "".join(until(socket, "Bystander"))


def test_a_sheet_that_is_handed_over_loses_its_buttons(table):
    gm, player, campaign = table
    kira = player.character(campaign, "Kira")
    member = gm.get(f"/campaigns/{campaign}/members")["items"][0]["id"]
    with watching(player, campaign, f"/characters/{kira}") as socket:
        gm.act(kira, "character.hand_over", member=member)
        tracker = "".join(hear(socket, "partials")["partials"].values())
    assert "Strain" in tracker
    assert "Strain plus 1" not in tracker
