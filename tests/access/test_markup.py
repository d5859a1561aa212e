"""Puts markup into every text column, then follows every link and opens every dialog."""

import html
import re
from urllib.parse import urljoin

import pytest
from django.db.models import TextField, Value
from django.db.models.functions import Concat, Left

from forcesheet.accounts.models import User
from forcesheet.campaigns import columns
from forcesheet.campaigns.models import Event, Line
from forcesheet.campaigns.models.querysets import untracked
from forcesheet.campaigns.models.tracking import tracked_models
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.campaigns.systems import all_systems
from tests.actions.test_every_action import EXAMPLES
from tests.tables import Table

# It starts with a number so that it also reads as a row of a typed-in table.
MARKUP = "1: \"'><x-y>"
LINK = re.compile(r'(href|hx-get)="([/?][^"#]*)"')


def furnished(system):
    """A table with a row in each of the system's lists, all on one character."""
    table = Table(system)
    kira = table.character()

    def always_kira(*args, **fields):
        if fields:
            kira.set(**fields)
        return kira

    table.character = always_kira
    table.act("session.start")
    for name, action in ACTIONS.items():
        if name.endswith(".add") and action.system in (system, "", None):
            subject, params = EXAMPLES[name](table)
            subject.act(name, by=table.gm, **params)
    table.act("session.end")
    table.act("session.start")
    return table


def put_markup_everywhere():
    texts = [(User, "username"), (Event, "actor_name"), (Line, "text")] + [
        (model, column.name)
        for model in tracked_models()
        for column in model._meta.fields
        if isinstance(column, columns.Name | columns.Text | columns.Prose)
        and column.editable
        and not column.choices
        # Dice notation is checked on its way in.
        and not column.name.endswith("_dice")
    ]
    for model, name in texts:
        kept = Left(name, (model._meta.get_field(name).max_length or 999) - len(MARKUP))
        untracked(model.objects).update(
            **{name: Concat(kept, Value(MARKUP), output_field=TextField())}
        )


@pytest.mark.django_db
@pytest.mark.parametrize("system", all_systems())
def test_markup_stays_text_on_every_page(system):
    table = furnished(system)
    put_markup_everywhere()
    browser, seen, waiting, shown = table.gm.browser, set(), [("href", "/")], 0
    while waiting:
        kind, url = waiting.pop()
        # Addresses that differ only in a number, or in a dialog's values, share a template.
        shape = re.sub(r"\d+" if kind == "href" else r"\d+|\?.*", "", url)
        if shape in seen or url.startswith(("/static/", "/api/")):
            continue
        seen.add(shape)
        headers = {"HX-Request": "true"} if kind == "hx-get" else {}
        reply = browser.get(url, headers=headers, follow=True)
        assert reply.status_code == 200 or headers, url
        if reply["Content-Type"].startswith("text/html"):
            assert "<x-y>" not in reply.text.lower(), url
            shown += "&lt;x-y&gt;" in reply.text
            links = LINK.findall(reply.text)
            waiting += [(kind, urljoin(url, html.unescape(link))) for kind, link in links]
    assert shown >= 10
