"""A Force and Destiny table, played through the API and read from its pages."""

import re

from django.utils.html import strip_tags


def latest(table, by=None):
    return table.events(by=by)[0]["summary"]


def play_session(table, character, conflict=0, **closing):
    table.act("session.start")
    if conflict:
        character.act("conflict", amount=conflict)
    table.act("session.end", characters={character.id: closing})


def words_on(person, path):
    """A page's text, with one space wherever there was a tag."""
    page = person.browser.get(path)
    assert page.status_code == 200
    return re.sub(r"\s+", " ", strip_tags(page.content.decode().replace("<", " <")))
