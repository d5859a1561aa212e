import pytest

from tests.tables import Table


@pytest.fixture
def table(db):
    return Table("mutants_masterminds")


@pytest.fixture
def dace(table):
    """Astrogate +11 and Jedi Lore +4."""
    return table.character("Dace", intelligence=14, skills={"astrogate": 9, "jedi_lore": 2})
