import pytest

from tests.tables import Table


@pytest.fixture
def table(db):
    return Table("force_and_destiny")
