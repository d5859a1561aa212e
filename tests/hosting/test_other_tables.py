"""One table must not stop another. How long anything waits is for the benchmark to show."""

import asyncio
import json
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from unittest.mock import Mock

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from forcesheet import turns
from forcesheet.campaigns.editing import edits, portraits
from forcesheet.campaigns.history.past import campaign_after
from forcesheet.campaigns.lifecycle import leftovers
from forcesheet.campaigns.models import Campaign, Change, Event, Line
from forcesheet.campaigns.models.campaign import Leftover
from forcesheet.exchange.archive import writing
from forcesheet.hosting import handler
from forcesheet.hosting.lanes import Lanes
from forcesheet.rules.errors import TooLarge
from tests.servers import fetch
from tests.tables import Table, stored

FAD = "force_and_destiny"


def played():
    table = Table(FAD)
    kira = table.character()
    for _ in range(3):
        kira.act("harm", strain=1)
    assert table.undo(kira.last_event).status_code == 200
    return table, kira


def everything():
    return stored(), [model.objects.count() for model in (Event, Line, Change, Leftover)]


def test_a_deletion_leaves_nothing_and_touches_no_other_campaign(db):
    played()
    before = everything()
    table, _ = played()
    table.gm.ok("DELETE", table.path)
    assert everything() == before


def test_a_long_history_is_cleared_in_the_background(transactional_db, monkeypatch):
    before = everything()
    table, _ = played()
    started = []
    monkeypatch.setattr(leftovers, "_EVENTS_TO_WAIT_FOR", 2)
    monkeypatch.setattr(threading.Thread, "start", lambda thread: started.append(thread))
    table.gm.ok("DELETE", table.path)
    assert everything() != before
    monkeypatch.undo()
    [thread] = started
    thread.start()
    thread.join()
    assert everything() == before


def test_a_deletion_cut_short_is_out_of_reach_and_ends_at_the_next_start(db, monkeypatch):
    played()
    before = everything()
    table, kira = played()
    code = table.gm.ok("POST", f"{table.path}/invitations", {})["code"]
    cut = Mock(side_effect=[turns.short_turn(), turns.short_turn(), KeyboardInterrupt])
    with monkeypatch.context() as patch:
        patch.setattr(leftovers, "short_turn", cut)
        with pytest.raises(KeyboardInterrupt):
            table.gm.send("DELETE", table.path)
    assert Campaign.objects.filter(pk=table.id).exists()
    assert {table.gm.send("GET", path).status_code for path in (table.path, kira.path)} == {404}
    assert table.outsider.send("POST", f"/invitations/{code}/accept").status_code == 404
    call_command("clear_leftovers")
    assert everything() == before


@pytest.mark.parametrize(
    ("module", "step", "path"),
    [(edits, "read_character", ""), (writing, "ZipFile", "/export")],
)
def test_a_campaign_deleted_under_a_read_is_not_found(db, monkeypatch, module, step, path):
    table, _ = played()
    real = getattr(module, step)

    def deleted_first(*arguments):
        table.gm.send("DELETE", table.path)
        return real(*arguments)

    monkeypatch.setattr(module, step, deleted_first)
    assert table.owner.send("GET", table.path + path).status_code == 404


@pytest.mark.sqlite
def test_a_past_campaign_is_found_through_its_own_events(db):
    table, _ = played()
    viewer, first = table.member(table.gm), Event.objects.earliest("pk")
    with CaptureQueriesContext(connection) as queries:
        campaign_after(viewer, first)
    [sql] = [one["sql"] for one in queries if "campaigns_change" in one["sql"]]
    with connection.cursor() as cursor:
        plan = " ".join(row[-1] for row in cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall())
    assert "(campaign_id=? AND id>?)" in plan
    assert "(event_id=?)" in plan
    assert "SCAN" not in plan


@pytest.mark.sqlite
def test_reads_are_answered_while_writers_wait_for_the_lock(server, people):
    campaign = people.gm.campaign(FAD, players=people[1:])
    taps = [(person, person.character(campaign)) for person in people] * 5
    [newcomer] = server.people("Never read before")
    with (
        ThreadPoolExecutor(len(taps)) as phones,
        closing(sqlite3.connect(server.home / "forcesheet.sqlite3")) as writer,
    ):
        writer.execute("BEGIN IMMEDIATE")
        sent = [phones.submit(one.act, pk, f"{FAD}.harm", strain=1) for one, pk in taps]
        for path in ["", "/events?q=Kira", "/party.csv", "/export"] * 3:
            token = {"Authorization": f"Bearer {people.gm.token}"}
            assert fetch(f"{server.url}/api/v1/campaigns/{campaign}{path}", None, token)[0] == 200
        assert newcomer.get("/campaigns") == {"items": []}
        assert server.is_healthy()
        assert not any(tap.done() for tap in sent)
    assert all(tap.result() for tap in sent)


def test_one_persons_slow_reads_leave_threads_for_others():
    release = threading.Event()

    async def crowded():
        lane = Lanes().reads
        slow = [asyncio.create_task(lane.run("Mara", release.wait)) for _ in range(20)]
        await asyncio.sleep(0)
        try:
            return await asyncio.wait_for(lane.run("Dev", lambda: "served"), 20)
        finally:
            release.set()
            await asyncio.gather(*slow)

    assert asyncio.run(crowded()) == "served"


@pytest.mark.parametrize(
    ("method", "path", "lane"),
    [
        ("POST", "/api/v1/campaigns/1/imports", "uploads"),
        ("POST", "/campaigns/1/import", "uploads"),
        ("POST", "/campaigns/restore", "uploads"),
        ("POST", "/characters/1/portrait", "uploads"),
        ("POST", "/api/v1/characters/1/actions/character.portrait", "uploads"),
        ("GET", "/campaigns/1/export", "downloads"),
        ("GET", "/campaigns/1/history.csv", "downloads"),
        ("GET", "/characters/1/portrait/2", "reads"),
        ("POST", "/api/v1/characters/1/odds/gurps.check", "reads"),
        ("POST", "/characters/1/actions/gurps.check", "writes"),
    ],
)
def test_files_keep_to_their_own_lanes(method, path, lane):
    lanes = Lanes()
    assert lanes.choose({"method": method, "path": path}, 100) is getattr(lanes, lane)


@pytest.mark.parametrize("gap", [3600, 0.01])
def test_an_upload_that_stops_or_drips_is_given_up(monkeypatch, gap):
    monkeypatch.setattr(handler, "STALLED_AFTER", 0.05)
    sent = []

    async def drip():
        await asyncio.sleep(gap)
        return {"type": "http.request", "body": b"x", "more_body": True}

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "POST", "path": "/api/v1/campaigns/restore", "headers": []}
    asyncio.run(asyncio.wait_for(handler.PooledHandler()(scope, drip, send), 20))
    assert sent[0]["status"] == 408
    assert "stalled" in json.loads(sent[1]["body"])["error"]


def picture(size, kind, **options):
    file = BytesIO()
    Image.new("L", size).save(file, kind, **options)
    return file.getvalue()


def test_a_phones_fifty_megapixel_photo_is_a_portrait():
    drawn = portraits.redraw(picture((8160, 6144), "JPEG"))
    assert Image.open(BytesIO(drawn)).size == (512, 386)


@pytest.mark.parametrize(
    ("size", "kind", "limit"),
    [((4200, 4200), "WEBP", "16 megapixels"), ((1, 70_000), "PNG", "65,535 pixels long")],
)
def test_an_image_that_would_take_too_much_memory_is_refused(size, kind, limit):
    with pytest.raises(TooLarge, match=limit):
        portraits.redraw(picture(size, kind, lossless=True, method=0))
