"""A dashboard that is sent only some characters ends up as if it had been sent everything."""

import re

import pytest

from forcesheet.campaigns.engine.announcing import published
from forcesheet.campaigns.registry import ACTIONS
from tests.actions.test_every_action import scene

HTMX = {"HX-Request": "true"}
GAP = re.compile(r'<template data-same="([\w-]+)"></template>')


def element(html, name):
    """None of the elements that can be left out holds another of its own tag."""
    return re.search(rf'<(\w+)[^>]* id="{name}".*?</\1>', html, re.DOTALL)[0]


@pytest.mark.django_db
@pytest.mark.parametrize("name", ACTIONS)
def test_what_is_left_out_has_not_changed(name):
    table, subject, params = scene(name)
    table.character("Bystander", by=table.teammate)
    viewers = {"for_gms": table.gm.browser, "for_players": table.teammate.browser}
    before = {role: one.get(table.path, headers=HTMX).text for role, one in viewers.items()}
    heard = []

    def hear(news, **_):
        heard.append(news)

    published.connect(hear)
    subject.act(name, by=table.gm, **params)
    for role, browser in viewers.items():
        news = getattr(heard[0], role)
        if name == "member.leave":
            assert (news["all"], heard[0].recheck) == (True, True)
            assert browser.get(table.path).status_code == (404 if role == "for_gms" else 200)
            continue
        if not news:
            # A page that is told nothing stays as it was drawn.
            assert browser.get(table.path, headers=HTMX).text.split() == before[role].split()
            continue
        if news["all"] or not news["characters"]:
            continue  # It is sent whole.
        headers = HTMX | {"X-Events": str(news["event"])}
        whole = browser.get(table.path, headers=headers).text
        headers["X-Characters"] = " ".join(map(str, news["characters"]))
        narrow = browser.get(table.path, headers=headers).text
        assert GAP.search(narrow)
        filled = GAP.sub(lambda gap, role=role: element(before[role], gap[1]), narrow)
        assert "".join(filled.split()) == "".join(whole.split())
