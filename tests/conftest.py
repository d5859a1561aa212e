import gc

import pytest
from django.db import connection

from tests.databases import copy_migrated


@pytest.fixture(scope="session")
def django_db_setup(request, django_test_environment, django_db_blocker):
    """On SQLite, a copy in memory of the migrated file."""
    if connection.vendor != "sqlite":
        request.getfixturevalue("django_db_setup")
        return
    with django_db_blocker.unblock():
        connection.close()
        connection.settings_dict["NAME"] = "file:tests?mode=memory&cache=shared"
        connection.ensure_connection()
        copy_migrated(connection.connection)


def pytest_collection_finish():
    """What is loaded by now lasts the whole run, so the collector need not walk it."""
    gc.freeze()
