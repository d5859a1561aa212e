import gc

import pytest
from django.conf import settings
from django.db import connection

from forcesheet.hosting.static import StaticFiles
from tests.databases import copy_migrated

# Their subject is a rule, a right or a page. Other tests take the same queries to PostgreSQL.
SAME_ON_ANY_DATABASE = (
    "tests/access/test_markup.py",
    "tests/actions/test_every_action.py::test_only_the_right_people_may",
    "tests/actions/test_every_action.py::test_unknown_fields_are_refused",
    "tests/actions/test_pushed_partials.py",
    "tests/browser/",
    "tests/pages/test_every_dialog.py",
    "tests/systems/",
)
# Each takes every action or page through the same long ordeal.
SWEEPS = (
    "tests/actions/test_pushed_partials.py",
    "tests/campaigns/test_undo_walk.py::test_every_action_is_undone_late_or_refused",
    "tests/exchange/test_archive.py::test_what_any_action_leaves_is_restored_and_undone_alike",
    "tests/pages/test_awkward_input.py",
)
DATABASE_FIXTURES = {"db", "transactional_db", "install", "migrated"}


def pytest_itemcollected(item):
    if item.nodeid.startswith(SWEEPS):
        item.add_marker(pytest.mark.sweep)
    # Only what depends on the database runs on PostgreSQL too.
    uses_one = item.get_closest_marker("django_db") or DATABASE_FIXTURES & set(item.fixturenames)
    depends = uses_one and not item.nodeid.startswith(SAME_ON_ANY_DATABASE)
    if not (depends or item.get_closest_marker("postgres")):
        item.add_marker(pytest.mark.sqlite)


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


@pytest.fixture(scope="session", autouse=True)
def static_files_found_once():
    """A server looks for them once, but each test client builds the middleware anew."""
    find, found = StaticFiles.add_files_from_finders, {}

    def find_once(middleware):
        key = (settings.DEBUG, *settings.STATICFILES_DIRS)
        if key not in found:
            find(middleware)
            found[key] = middleware.files
        middleware.files = found[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(StaticFiles, "add_files_from_finders", find_once)
        yield


def pytest_collection_finish():
    """What is loaded by now lasts the whole run, so the collector need not walk it."""
    gc.freeze()
