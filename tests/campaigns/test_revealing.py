"""A secret check has one Reveal, which tells its final result."""

import re
from html import unescape
from urllib.parse import parse_qsl

import pytest

from forcesheet.systems.force_and_destiny.models import MoralityRecord
from tests.systems.spycraft.playing import agent, latest
from tests.tables import Table

# d20 + 10 against the guard's 15: a failure, until an action die adds 15.
TRICK = {"check": "mind_trick", "target": "Guard", "dice": [3, 15]}


@pytest.fixture
def table(db):
    return Table("spycraft")


def buttons(table):
    page = table.gm.browser.get(table.path).content.decode()
    return re.findall(r'event\.reveal" data-values="([^"]*)"', page)


def boosted(character):
    character.act("check", **TRICK)
    first = character.last_event
    character.act("boost", dice=[6, 6, 3])
    return first


@pytest.mark.parametrize("settled", [True, False])
def test_revealing_the_first_entry_tells_the_final_result(table, settled):
    kira = agent(table)
    first = boosted(kira)
    assert buttons(table) == []
    if settled:
        kira.act("settle", by=table.gm)
        assert buttons(table) == [f"event={kira.last_event}"]
    table.act("event.reveal", event=first)
    told = latest(table, table.owner)
    assert ("28 against" in told, "failure" in told) == (True, False)
    assert kira.read(table.owner)["spycraft"]["effects"]
    assert buttons(table) == []
    heard = table.events(by=table.owner)
    for event in (first, kira.last_event):
        table.act("event.reveal", event=event)
        assert latest(table) == "That roll has been revealed already."
    assert table.events(by=table.owner) == heard


def test_only_an_event_with_a_secret_roll_is_revealed(table):
    kira = agent(table)
    kira.act("save")
    assert table.refusal("event.reveal", event=kira.last_event)[0] == 409


def test_each_check_that_the_clock_closed_has_its_own_reveal(table):
    kira, joss = agent(table), agent(table, "Joss")
    first = boosted(kira)
    boosted(joss)
    table.act("time.advance", seconds=1)
    closing = table.last_event
    assert len(buttons(table)) == 2
    assert table.refusal("event.reveal", event=closing)[0] == 422
    table.act("event.reveal", event=first)
    assert "Joss" not in latest(table, table.owner)
    assert joss.read(table.owner)["spycraft"]["effects"] == []
    table.act("event.reveal", event=closing, character=joss.id)
    assert joss.read(table.owner)["spycraft"]["effects"]


def test_an_undone_reveal_can_be_made_again(db):
    table = Table("force_and_destiny")
    kira = table.character()
    kira.act("check", by=table.gm, skill="cool", secret=True, symbols={"success": 1})
    table.act("event.reveal", event=kira.last_event)
    assert table.undo(table.last_event).status_code == 200
    table.act("event.reveal", event=kira.last_event)
    assert "Cool check succeeds" in latest(table, table.owner)


def test_a_check_closed_by_the_sessions_end_is_revealed_without_triggered_morality(db):
    table = Table("spycraft", "force_and_destiny")
    kira = agent(table)
    table.act("session.start")
    first = boosted(kira)
    table.act("session.end", everyone={"die": 9, "triggered": True})
    ending = table.last_event
    assert sorted("kind=morality" in button for button in buttons(table)) == [False, True]
    assert table.refusal("event.reveal", event=ending, character=kira.id)[0] == 422
    for _ in range(2):
        table.act("event.reveal", event=first)
    assert "28 against" in latest(table, table.owner)
    assert "triggered" not in str(table.events(by=table.owner))
    assert MoralityRecord.objects.get().secret
    [button] = buttons(table)
    sent = dict(parse_qsl(unescape(button)))
    table.gm.browser.post(f"{table.path}/actions/event.reveal", sent)
    assert "triggered Morality" in latest(table, table.owner)
    assert not MoralityRecord.objects.get().secret
