import re
from urllib.parse import urlencode

import pytest

from forcesheet.campaigns.registry import ACTIONS
from forcesheet.pages.typed import flattened
from tests.actions.test_every_action import scene

HTMX = {"HX-Request": "true"}


@pytest.mark.django_db
@pytest.mark.parametrize("name", ACTIONS)
def test_an_action_opens_as_a_dialog_and_posts_from_a_page(name):
    table, subject, params = scene(name)
    gm, url = table.gm.browser, subject.route(name)
    fields = urlencode([pair for key, value in params.items() for pair in flattened(key, value)])
    for query in (fields, "", re.sub("=[^&]*", "=%3Cjunk%3E", fields)):
        dialog = gm.get(f"{url}?{query}", headers=HTMX)
        assert dialog.status_code == 200 or (query != fields and dialog.status_code < 500)
        assert b"<junk>" not in dialog.content or dialog["Content-Type"].startswith("text/plain")
    posted = gm.post(url, fields, "application/x-www-form-urlencoded", headers=HTMX)
    assert posted.status_code == 200, posted.content
    if event := posted.get("X-Event"):
        for one in gm.get(f"/events/{event}/changes").context["differences"]:
            words = f"{one.what} {one.before} {one.after}"
            assert not re.search(r"[a-z]_[a-z]|[{}]|None", words), "the history shows a raw value"
