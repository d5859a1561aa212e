"""A stale link, a slip of the thumb or a script's mistake gets a sentence, and never a 500."""

import re
from urllib.parse import urlencode

import pytest

from forcesheet.campaigns.forms.schemas import spec_of
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.pages.typed import flattened
from tests.access.routes import ROUTES
from tests.access.test_every_route import Scene
from tests.actions.test_every_action import rolled_back, scene

pytestmark = pytest.mark.django_db

HTMX = {"HX-Request": "true"}
AWKWARD = ("", "a\0b", "²", "-1", "9" * 30, "9" * 5000)
# Fields that pages read although no form on them has a box of that name.
UNSEEN = ("tab", "next", "before", "page", "session", "character", "kind", "q", "_key", "_kept")


def slips(name):
    yield from ({name: value} for value in AWKWARD)
    yield from ({f"{name}.x": "1"}, {f"{name}.0.x": "1"}, {name + ".x" * 2000: "1"})


def faults(client, method, url, attempts, **options):
    client.raise_request_exception = False
    for fields in attempts:
        with rolled_back():
            reply = getattr(client, method.lower())(url, fields, **options)
        if reply.status_code >= 500:
            yield f"{method} {url} {urlencode(fields)[-80:]}: {reply.exc_info[1]!r:.200}"


@pytest.mark.parametrize("name", ACTIONS)
def test_dialogs(name):
    table, subject, params = scene(name)
    working = dict(pair for key, value in params.items() for pair in flattened(key, value))
    names = list(spec_of(ACTIONS[name].form).fields)
    attempts = [
        {key: value for key, value in working.items() if key != field} | slip
        for field in names
        for slip in slips(field)
    ]
    for method in ("GET", "POST"):
        found = list(faults(table.gm.browser, method, subject.route(name), attempts, headers=HTMX))
        assert not found, "\n".join(found)


@pytest.mark.parametrize("name", [name for name in ROUTES if not name.startswith("api:")])
def test_pages(name, settings):
    settings.FORCESHEET_OPEN_SIGNUP = True
    place = Scene()
    url = place.url(name)
    for role in ("anonymous", "gm"):
        page = place.client(role, name).get(url).getvalue().decode(errors="replace")
        names = {*re.findall(r'<(?:input|select|textarea)[^>]* name="([^"]+)"', page), *UNSEEN}
        attempts = [dict.fromkeys(names, value) for value in AWKWARD]
        attempts += [{field: value} for field in UNSEEN for value in AWKWARD]
        for method in ROUTES[name]:
            found = list(faults(place.client(role, name), method, url, attempts))
            assert not found, "\n".join(found)
