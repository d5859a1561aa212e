"""Walks every route in every role, against the table in routes.py."""

import base64
from collections import defaultdict

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, reverse

from forcesheet.campaigns.models import Character
from forcesheet.campaigns.systems import all_systems
from tests.access.routes import ANYONE, MEMBER, ROLES, ROUTES
from tests.actions.examples.core import png
from tests.actions.test_every_action import rolled_back
from tests.tables import Table

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
PRIVATE, SECRET = b"Ossus", b"Inquisitor"
# Written by any request at all, and no part of anyone's game.
HOUSEKEEPING = ('"accounts_tally"', '"last_used"', '"django_session"')


def walk(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            inner = f"{pattern.namespace}:" if pattern.namespace else ""
            yield from walk(pattern.url_patterns, prefix + inner)
        else:
            yield f"{prefix}{pattern.name}", pattern.pattern


PATTERNS = dict(walk(get_resolver().url_patterns))


class Scene:
    """Whatever only members may read says PRIVATE, and whatever only the GM may, SECRET."""

    def __init__(self):
        self.table = table = Table(*all_systems())
        table.act("campaign.edit", name="Ossus", gm_notes="Inquisitor")
        self.kira, self.villain = (
            table.character("Kira of Ossus"),
            table.character("Inquisitor", npc=True),
        )
        for character in (self.kira, self.villain):
            character.act("character.portrait", image=base64.b64encode(png()).decode())
            character.act("character.edit", by=table.gm, gm_notes="Inquisitor")
        table.act("session.start")
        table.act("session.end")
        for character in (self.kira, self.villain):
            character.act("character.edit", notes="Born on Ossus")
        self.code = table.gm.ok("POST", f"{table.path}/invitations")["code"]

    def values(self, name, character):
        on_character = "character" in name or "odds" in name
        action = "force_and_destiny.check" if on_character else "scene.end"
        return {
            "campaign_id": self.table.id,
            "character_id": character.id,
            "pk": character.id if on_character else self.table.id,
            "name": "gm" if name == "accounts:demo" else action,
            "event_id": character.last_event,
            "portrait_id": Character.objects.get(pk=character.id).portrait_id,
            "token_id": self.table.gm.user.tokens.get().pk,
            "user_id": self.table.gm.user.pk,
            "code": self.code,
            "number": 1,
            "system": "force_and_destiny",
            "page": "talents",
            "kind": "talents",
            "key": "GRIT",
        }

    def url(self, name, character=None, **changes):
        values = self.values(name, character or self.kira) | changes
        return reverse(name, kwargs={key: values[key] for key in PATTERNS[name].converters})

    def client(self, role, name):
        if role == "anonymous":
            return Client()
        person = getattr(self.table, role)
        return person.api if name.startswith("api:") else person.browser


def attempt(client, method, url):
    """The reply, with `refused` and `wrote`. Whatever it wrote is taken back."""
    with rolled_back(), CaptureQueriesContext(connection) as queries:
        reply = client.generic(method, url)
    reply.body = reply.getvalue()
    to_sign_in = reply.get("Location", "").startswith(reverse("accounts:login") + "?next=")
    reply.refused = to_sign_in or reply.status_code in (401, 403, 404, 405)
    reply.wrote = [
        sql
        for sql in (query["sql"] for query in queries)
        if sql.startswith(("INSERT", "UPDATE", "DELETE"))
        and not any(chore in sql for chore in HOUSEKEEPING)
    ]
    return reply


def test_the_table_knows_every_route():
    assert len(PATTERNS) == len(list(walk(get_resolver().url_patterns))), "two routes share a name"
    assert PATTERNS.keys() == ROUTES.keys(), "say who may use it in tests/access/routes.py"


@pytest.fixture
def scene(db):
    return Scene()


def rules():
    return [(name, method, least) for name, by in ROUTES.items() for method, least in by.items()]


def test_each_route_lets_in_its_roles_and_tells_the_rest_nothing(scene, subtests):
    for name, method, least in rules():
        for rank, role in enumerate(ROLES):
            with subtests.test(route=name, method=method, role=role):
                reply = attempt(scene.client(role, name), method, scene.url(name))
                assert reply.refused == (rank < least), reply.status_code
                assert not (reply.wrote and (reply.refused or method == "GET"))
                assert role == "gm" or SECRET not in reply.body
                is_invited = "code" in PATTERNS[name].converters
                assert rank >= MEMBER or is_invited or PRIVATE not in reply.body


def test_a_method_that_the_table_does_not_list_writes_nothing_and_opens_nothing(scene, subtests):
    listed = defaultdict(dict)
    for name, method, least in rules():
        listed[scene.url(name)][method] = least
    for url, name in {scene.url(name): name for name in ROUTES}.items():
        for method in set(METHODS) - listed[url].keys():
            with subtests.test(route=name, method=method):
                assert not attempt(scene.client("gm", name), method, url).wrote
                if min(listed[url].values()) >= MEMBER:
                    assert attempt(scene.client("outsider", name), method, url).refused


def test_a_hidden_character_is_on_no_route_for_players(scene, subtests):
    for name, method, _ in rules():
        if (url := scene.url(name, scene.villain)) != scene.url(name):
            with subtests.test(route=name, method=method):
                reply = attempt(scene.client("owner", name), method, url)
                assert (reply.status_code, SECRET in reply.body) == (404, False)


def test_ids_too_large_for_the_database_are_not_found(scene, subtests):
    for name, method, _ in rules():
        for key in PATTERNS[name].converters:
            if isinstance(scene.values(name, scene.kira)[key], int):
                with subtests.test(route=name, method=method, key=key):
                    url = scene.url(name, **{key: 10**30})
                    assert attempt(scene.client("gm", name), method, url).status_code == 404


def test_another_site_can_do_nothing_with_a_session(scene, subtests):
    """Pages want the CSRF token, and the API ignores cookies."""
    for name, method, least in rules():
        is_api = name.startswith("api:")
        if method != "GET" or (is_api and least != ANYONE):
            with subtests.test(route=name, method=method):
                forged = Client(enforce_csrf_checks=True)
                forged.force_login(scene.table.gm.user)
                assert attempt(forged, method, scene.url(name)).refused
