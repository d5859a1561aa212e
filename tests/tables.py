"""A campaign with a fixed cast, played through the API in process."""

import json
from itertools import compress

from django.db import connection
from django.test import Client

from forcesheet.accounts.models import User
from forcesheet.accounts.tokens import issue_token
from forcesheet.campaigns.models import Campaign, Character, Member
from forcesheet.campaigns.models.tracking import tracked_models
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.pages.partials import digest_of
from tests.replies import as_described


class Person:
    def __init__(self, name):
        self.user = User.objects.get_or_create(username=name)[0]
        self.api = Client(headers={"Authorization": f"Bearer {issue_token(self.user, 'tests')}"})

    def send(self, method, path, body=None, key=None):
        return self.api.generic(
            method,
            f"/api/v1{path}",
            "" if body is None else json.dumps(body),
            "application/json",
            headers={"Idempotency-Key": key} if key else {},
        )

    def ok(self, method, path, body=None, key=None):
        reply = self.send(method, path, body, key)
        assert reply.status_code == 200, f"{method} {path} {body}: {reply.content.decode()}"
        return as_described(method, path, reply.json())

    @property
    def browser(self):
        """A client that is signed in to the pages."""
        client = Client()
        client.force_login(self.user)
        return client


class Subject:
    """A campaign or a character. `subject["field"]` reads its first system's block as the GM.

    An action's name gets that system's prefix unless it is registered as it stands.
    """

    def __init__(self, path, gm, by, system):
        self.id = int(path.rpartition("/")[2])
        self.path, self.gm, self.by, self.system = path, gm, by, system
        self.last_event = None

    def read(self, by=None):
        return (by or self.gm).ok("GET", self.path)

    def __getitem__(self, names):
        block = self.read()[self.system]
        return tuple(block[name] for name in names) if isinstance(names, tuple) else block[names]

    def set(self, by=None, **fields):
        return (by or self.gm).ok("PATCH", self.path, {self.system: fields})

    def route(self, action, kind="actions"):
        return f"{self.path}/{kind}/{action if action in ACTIONS else f'{self.system}.{action}'}"

    def act(self, action, /, by=None, **params):
        reply = (by or self.by).ok("POST", self.route(action), params)
        self.last_event = reply["event"]
        return reply["outcome"]

    def refusal(self, action, /, by=None, **params):
        """The status and message of an action that must be refused and must change nothing."""
        before = stored()
        reply = (by or self.by).send("POST", self.route(action), params)
        assert 400 <= reply.status_code < 500, reply.content
        assert stored() == before
        return reply.status_code, reply.json()["error"]

    def odds(self, action, /, by=None, **params):
        return (by or self.by).ok("POST", self.route(action, "odds"), params)


class Table(Subject):
    """`gm` runs it, `owner` and `teammate` play in it, and `outsider` has only an account."""

    def __init__(self, *systems, **options):
        gm, self.owner, self.teammate, self.outsider = (
            Person(name) for name in ("gm", "owner", "teammate", "outsider")
        )
        made = gm.ok("POST", "/campaigns", {"name": "Test", "systems": systems, "options": options})
        super().__init__(f"/campaigns/{made['id']}", gm, gm, systems[0])
        for player in (self.owner, self.teammate):
            Member.objects.create(campaign_id=self.id, user=player.user)

    def character(self, name="Kira", by=None, npc=False, **fields):
        """Made and played by `owner`, or by the GM if it is a non-player character."""
        by = by or (self.gm if npc else self.owner)
        body = {"name": name, "npc": npc, self.system: fields}
        made = by.ok("POST", f"{self.path}/characters", body)
        return Subject(f"/characters/{made['id']}", self.gm, by, self.system)

    def member(self, person):
        return Member.objects.select_related("campaign").get(campaign=self.id, user=person.user)

    def events(self, query="", by=None):
        return (by or self.gm).ok("GET", f"{self.path}/events{query}")["items"]

    def undo(self, event, by=None):
        return (by or self.gm).send("POST", f"/events/{event}/undo")


def models_with_rows():
    """One query finds the few tracked tables that are worth a query of their own."""
    models = tracked_models()
    checks = ", ".join(f'EXISTS (SELECT 1 FROM "{model._meta.db_table}")' for model in models)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {checks}")
        return list(compress(models, cursor.fetchone()))


def stored(*, in_play=False):
    """Every tracked row. `in_play` leaves out archived characters and their rows."""
    gone = set(
        Character.objects.filter(archived=True).values_list("pk", flat=True) if in_play else ()
    )
    return {
        (model._meta.label_lower, row.pk): row.image()
        for model in models_with_rows()
        for row in model.objects.all()
        if not (in_play and model is not Campaign and row.about in gone)
    }


def without_digest(text):
    """It covers the time of day too. Being made from the page alone, it can tell nothing more."""
    return text.replace(digest_of(text), "") if "data-digest" in text else text
