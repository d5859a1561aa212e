"""What takes too long, or is too rare, to show on a real server."""

import asyncio
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from forcesheet.campaigns.engine.announcing import News
from forcesheet.campaigns.models import Member
from forcesheet.live import hub, presence, seats
from forcesheet.live.hub import Hub, Page
from forcesheet.live.relay import decode, encode
from forcesheet.live.seats import seats_for, ticket_for
from tests.tables import Table


@pytest.fixture
def table(db):
    return Table("force_and_destiny")


def ticket(table, person):
    return ticket_for(table.id, person.browser.session.session_key)


def test_a_page_that_stops_reading_is_told_to_refetch_and_costs_no_more_memory():
    page = Page(None, None)
    for number in range(101):
        page.tell(str(number))
    assert (page.outbox.get_nowait(), page.outbox.empty()) == ('{"all": true}', True)


def test_news_too_long_for_postgres_shrinks_and_stays_secret():
    long = News(7, {"characters": list(range(5000))}, None, recheck=True)
    assert decode(encode(long)) == News(7, {"all": True}, None, recheck=True)


def test_a_new_password_or_an_expired_session_voids_a_ticket(table, django_assert_num_queries):
    tickets = gm, _, teammate = [ticket(table, p) for p in (table.gm, table.owner, table.teammate)]
    table.owner.user.set_password("another")
    table.owner.user.save()
    Session.objects.filter(pk=teammate.session).update(expire_date=timezone.now())
    with django_assert_num_queries(2):
        assert list(seats_for(tickets)) == [gm]


def test_a_heartbeat_renews_its_own_leases_and_clears_those_of_a_dead_worker(table, monkeypatch):
    told, now = [], timezone.now()
    monkeypatch.setattr(presence, "publish", told.append)
    ours, theirs, dead = (table.member(p).pk for p in (table.gm, table.owner, table.teammate))
    for member, seconds in ((ours, 30), (theirs, 30), (dead, -1)):
        Member.objects.filter(pk=member).update(online_until=now + timedelta(seconds=seconds))
    presence.record({ours}, set(), sweep=True)
    leases = dict(Member.objects.values_list("pk", "online_until"))
    assert leases[ours] >= now + timedelta(seconds=60)
    assert (leases[theirs], leases[dead]) == (now + timedelta(seconds=30), None)
    assert told == [News(table.id, {"presence": True}, None, left=[dead])]


def test_each_heartbeat_pings_and_drops_a_member_who_was_removed_unannounced(monkeypatch):
    good = seats.Ticket(1, 1, "session", "hash")
    members = {good: seats.Seat(1, is_gm=False)}
    monkeypatch.setattr(hub, "HEARTBEAT_SECONDS", 0.01)
    monkeypatch.setattr(hub, "seats_for", lambda tickets: members)
    monkeypatch.setattr(presence, "record", lambda *who, sweep: None)

    async def watch():
        worker = Hub()
        page = worker.seat(Page(good, members[good]))
        beating = asyncio.create_task(worker.keep_time())
        assert [await page.outbox.get() for _ in range(3)] == ['{"ping": true}'] * 3
        members.clear()
        while isinstance(last := await page.outbox.get(), str):
            pass
        beating.cancel()
        return last, worker.rooms

    assert asyncio.run(asyncio.wait_for(watch(), 30)) == (4403, {})


def test_one_member_cannot_open_pages_without_end():
    worker, held = Hub(), (seats.Ticket(1, 1, "session", "hash"), seats.Seat(1, is_gm=False))
    results = [worker.seat(Page(*held)) for _ in range(101)]
    assert [result for result in results if isinstance(result, int)] == [1013]
