import pytest

from tests.tables import Table


@pytest.fixture(autouse=True)
def _fresh_rate_limits(monkeypatch):
    monkeypatch.setattr("forcesheet.accounts.limits._tallies", {})


@pytest.fixture
def table(db):
    return Table("force_and_destiny")
