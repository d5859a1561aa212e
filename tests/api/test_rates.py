import pytest

from forcesheet.api import campaigns, requests
from tests.tables import Table

pytestmark = pytest.mark.django_db


def test_a_busy_bot_and_a_fast_thumb_are_not_limited():
    table = Table("force_and_destiny")
    kira, browser = table.character(), table.owner.browser
    for _ in range(150):
        kira.act("harm", strain=1)
        assert browser.post(kira.route("harm"), {"wounds": 1}).status_code == 302
    assert kira["wounds", "strain"] == (150, 150)


def test_a_runaway_token_is_stopped_and_no_one_else_is(monkeypatch):
    table = Table("force_and_destiny")
    monkeypatch.setattr(requests, "REQUESTS_A_MINUTE", 3)
    statuses = [table.owner.send("GET", table.path).status_code for _ in range(4)]
    assert statuses == [200, 200, 200, 429]
    assert table.teammate.send("GET", table.path).status_code == 200


def test_founding_campaigns_without_end_is_stopped(monkeypatch):
    founder = Table("force_and_destiny").outsider
    monkeypatch.setattr(campaigns, "CAMPAIGNS_A_MINUTE", 2)
    assert [founder.send("POST", "/campaigns").status_code for _ in range(3)] == [200, 200, 429]
    assert len(founder.ok("GET", "/campaigns")["items"]) == 2
