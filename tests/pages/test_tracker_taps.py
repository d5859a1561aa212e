"""A tap may skip the refetch only if the rest of the sheet would come back the same."""

import re

import pytest

from forcesheet.campaigns.systems import all_systems
from tests.bench.sheets import PLAYBOOKS
from tests.tables import Table

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}
KEY = "force_and_destiny"
COLUMNS = [(key, name) for key, one in all_systems().items() for name in sorted(one.tracker_only)]


@pytest.mark.parametrize(("key", "column"), COLUMNS)
def test_no_tab_depends_on_a_tracker_column(key, column):
    table = Table(key)
    kira, browser = table.character(**PLAYBOOKS[key].sheet), table.owner.browser

    def outside_the_tracker(tab):
        html = browser.get(f"{kira.path}?tab={tab}", headers=HTMX).text
        rest, cuts = re.subn(r'(?s)<div id="tracker".*?<div class="sheet__main">', "", html)
        assert cuts == 1
        return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", rest)

    tabs = ["profile", *(f"{key}.{slug}" for slug in all_systems()[key].tabs)]
    before = [outside_the_tracker(tab) for tab in tabs]
    for value in (1, 40):
        kira.set(**{column: value})
        assert [outside_the_tracker(tab) for tab in tabs] == before


def test_only_such_a_tap_says_that_it_is_complete():
    table = Table(KEY)
    kira, browser = table.character(), table.owner.browser

    def is_complete(action, fields, key, panel="tracker"):
        headers = HTMX | {"X-Panel": panel, "Idempotency-Key": key}
        reply = browser.post(kira.route(action), fields, headers=headers)
        assert reply.status_code == 200
        return "X-Tracker-Only" in reply.headers

    assert is_complete("harm", {"strain": 1}, "first")
    assert not is_complete("harm", {"strain": 1}, "first")
    assert not is_complete("harm", {"strain": 1}, "from a dialog", panel="")
    assert not is_complete("conflict", {"amount": 1}, "another column")
