import pytest

from tests.systems.gurps.playing import adept
from tests.tables import Table


@pytest.fixture
def table(db):
    return Table("gurps")


@pytest.fixture
def kira(table):
    return adept(table)


@pytest.fixture
def vex(table):
    """The teammate's character, who resists at 15."""
    return adept(table, "Vex", by=table.teammate)
