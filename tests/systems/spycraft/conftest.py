import pytest

from tests.systems.spycraft.playing import agent
from tests.tables import Table


@pytest.fixture
def table(db):
    return Table("spycraft")


@pytest.fixture
def kira(table):
    return agent(table)
