"""A tap may skip the tabs only if the rest of the sheet would come back the same."""

import pytest

from forcesheet.campaigns.systems import all_systems
from forcesheet.pages.partials import Comparison, repeated_ids
from tests.bench.sheets import PLAYBOOKS
from tests.tables import Table

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}
COLUMNS = [(key, name) for key, one in all_systems().items() for name in sorted(one.tracker_only)]


@pytest.mark.parametrize(("key", "column"), COLUMNS)
def test_no_tab_depends_on_a_tracker_column(key, column):
    table = Table(key)
    kira, browser = table.character(**PLAYBOOKS[key].sheet), table.owner.browser

    def outside_the_tracker(tab):
        html = browser.get(f"{kira.path}?tab={tab}", headers=HTMX).text
        rest = Comparison(html, {}, repeated_ids(html)).root.inner[f"tab-{tab}"]
        return rest.whole

    tabs = ["profile", *(f"{key}.{slug}" for slug in all_systems()[key].tabs)]
    before = [outside_the_tracker(tab) for tab in tabs]
    for value in (1, 40):
        kira.set(**{column: value})
        assert [outside_the_tracker(tab) for tab in tabs] == before


@pytest.mark.parametrize(("key", "column"), COLUMNS)
def test_no_steady_partial_depends_on_a_tracker_column(key, column):
    table = Table(key)
    kira = table.character(**PLAYBOOKS[key].sheet)
    table.gm.ok("POST", f"{table.path}/actions/session.start")
    steady = {
        kira.path: ("who", "tabs", "turn"),
        table.path: ("waiting-calls", "waiting-all", "party-head", f"tools-{key}"),
    }

    def digests():
        for path, names in steady.items():
            html = table.gm.browser.get(path, headers=HTMX).text
            held = dict(Comparison(html, {}, repeated_ids(html)).root.walk())
            yield [held[name].whole for name in names]

    before = list(digests())
    for value in (1, 40):
        kira.set(**{column: value})
        assert list(digests()) == before
