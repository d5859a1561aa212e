from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from forcesheet.accounts import limits
from forcesheet.accounts.limits import throttle, throttle_failures, throttle_in_memory, visitor
from forcesheet.accounts.models import Tally
from forcesheet.rules.errors import NotFound, TooFast


@pytest.fixture
def wait(db, monkeypatch):
    start, passed = timezone.now(), [0]
    monkeypatch.setattr(limits, "_tallies", {})
    monkeypatch.setattr(timezone, "now", lambda: start + timedelta(seconds=sum(passed)))
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: sum(passed)))
    return passed.append


@pytest.mark.parametrize("count", [throttle, throttle_in_memory])
def test_a_limit_holds_for_one_key_until_its_window_ends(wait, count):
    for _ in range(3):
        count("guess", "ann", 3, 120)
    wait(100)
    with pytest.raises(TooFast, match=r"3 tries in 2 minutes\. Try again in 20 seconds"):
        count("guess", "ann", 3, 120)
    count("guess", "bob", 3, 120)
    count("import", "ann", 3, 120)
    wait(20)
    count("guess", "ann", 3, 120)


def test_old_tallies_are_cleared_away(wait):
    throttle("guess", "ann", 3, 60)
    wait(61)
    throttle("guess", "bob", 3, 60)
    assert Tally.objects.count() == 1


def test_only_failures_use_up_a_limit_on_failures(db):
    for _ in range(5):
        with throttle_failures("guess", "ann", 2, 60):
            pass
    for error in (NotFound, NotFound, TooFast):
        with pytest.raises(error), throttle_failures("guess", "ann", 2, 60):
            raise NotFound("No.")


@pytest.mark.parametrize(
    ("address", "who"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("2001:db8:1:2:aaaa::1", "2001:db8:1:2::/64"),
    ],
)
def test_one_household_is_one_visitor(rf, address, who):
    request = rf.get("/", REMOTE_ADDR=address, headers={"X-Forwarded-For": "198.51.100.1"})
    assert visitor(request) == who
