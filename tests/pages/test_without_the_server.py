"""The server's part in changes that waited in a browser, and in sheets that are read offline."""

import json
import re

import pytest
from django.test import Client

from forcesheet.campaigns.systems import all_systems
from tests.bench.sheets import PLAYBOOKS
from tests.tables import Table, stored

pytestmark = pytest.mark.django_db
MINUTE, HOUR = 60_000, 3_600_000
SHEETS = {key: playbook.sheet for key, playbook in PLAYBOOKS.items()}


@pytest.fixture
def table():
    return Table("force_and_destiny")


def wound(kira, **headers):
    headers = {name.replace("_", "-"): str(value) for name, value in headers.items()}
    return kira.by.browser.post(
        kira.route("harm"), {"wounds": 1}, headers={"HX-Request": "true", **headers}
    ).status_code


@pytest.mark.parametrize(("waited", "status"), [(11 * HOUR, 200), (13 * HOUR, 412), ("soon", 422)])
def test_a_change_may_wait_half_a_day(table, waited, status):
    kira = table.character()
    assert (wound(kira, X_Waited=waited), kira["wounds"]) == (status, int(status == 200))


def test_a_sessions_end_stops_older_changes_but_not_a_retry_of_one_that_was_applied(table):
    kira = table.character()
    table.act("session.start")
    assert wound(kira, Idempotency_Key="first") == 200
    table.act("session.end")
    assert wound(kira, Idempotency_Key="first", X_Waited=MINUTE) == 200
    assert wound(kira, Idempotency_Key="second", X_Waited=MINUTE) == 412
    assert kira["wounds"] == 1
    assert wound(kira, Idempotency_Key="made since", X_Waited=0) == 200


def test_a_change_is_not_applied_as_another_account(table):
    kira = table.character()
    assert wound(kira, X_Account=table.gm.user.browser_key) == 401
    assert wound(kira, X_Account=table.owner.user.browser_key) == 200
    assert kira["wounds"] == 1


def test_a_late_undo_leaves_its_whole_chain_standing(table):
    kira, events = table.character(), []
    for _ in range(2):
        kira.act("harm", wounds=1)
        events.append(kira.last_event)
    browser, before = table.gm.browser, stored()
    reply = browser.post(
        table.route("event.undo"),
        {"event": events[0], "_also": events[1]},
        headers={"HX-Request": "true", "X-Waited": str(13 * HOUR)},
    )
    assert (reply.status_code, stored()) == (412, before)


@pytest.mark.parametrize("key", all_systems())
def test_every_counter_has_a_figure_to_show_its_tap(key):
    table = Table(key)
    kira = table.character(**SHEETS.get(key, {}))
    for path in (kira.path, table.path):
        html = table.gm.browser.get(path).text
        counters = set(re.findall(r'data-counter="([^"]+)"', html))
        assert counters <= set(re.findall(r'data-figure="([^"]+)"', html))
        assert counters or path == table.path


@pytest.mark.parametrize("key", all_systems())
def test_a_saved_copy_points_at_nothing_outside_itself(key):
    table = Table(key)
    kira = table.character(**SHEETS.get(key, {}))
    kira.act("character.edit", by=table.gm, gm_notes="An Inquisitor’s child")
    html = table.owner.browser.get(f"{kira.path}/copy").text
    addresses = re.findall(r'(?:\b(?:src|href|action|data-tap|hx-get)=|url\()"([^"]*)"', html)
    inside = {f"#{name}" for name in re.findall(r' id="([^"]+)"', html)}
    assert addresses
    assert [one for one in addresses if one not in inside and not one.startswith("data:")] == []
    assert "<script" not in html
    assert "Inquisitor" not in html


def test_the_service_worker_keeps_every_file_that_a_sheet_loads(table):
    html = table.owner.browser.get(table.character().path).text
    release = json.loads(re.search(r"{.*}", Client().get("/service-worker.js").text)[0])
    loaded = set(re.findall(r'"(/static/[^"#]+\.(?:css|js|svg))', html))
    assert loaded
    assert loaded <= set(release["files"])
