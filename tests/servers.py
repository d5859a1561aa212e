"""Real `forcesheet serve` processes on loopback, and people to use them.

With DATABASE_URL set, each installation gets a new database on that PostgreSQL server.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
import uuid
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher

from tests.databases import ROOT, migrated_file

DATABASE_URL = os.environ.get("DATABASE_URL", "")
PASSWORD = "kyber crystal 77"
SESSION_COOKIE = "forcesheet_session"
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))

MAKE_PEOPLE = """
import json
from django.test import Client
from forcesheet.accounts.models import User
from forcesheet.accounts.tokens import issue_token
password, made = {password!r}, []
for name in {names!r}:
    user = User.objects.named(name) or User.objects.create(username=name, password=password)
    client = Client()
    client.force_login(user)
    made.append([name, user.pk, issue_token(user, "Tests"), client.session.session_key])
print(json.dumps(made))
"""


@cache
def hashed_password():
    """At full strength: a server would replace a weaker hash, which ends the account's sessions."""
    hasher = PBKDF2PasswordHasher()
    return hasher.encode(PASSWORD, hasher.salt())


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(check, seconds=30):
    """The first true value that `check` gives."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.05)
    return value


def fetch(url, data=None, headers=None, method=None):
    """Return the status and the body, whatever the status."""
    request = urllib.request.Request(url, data, headers or {}, method=method)
    try:
        reply = DIRECT.open(request, timeout=60)
    except urllib.error.HTTPError as error:
        reply = error
    with reply:
        return reply.status, reply.read()


@dataclass
class Person:
    """An account, with a token for the API and a session for pages and sockets."""

    url: str
    name: str
    id: int
    token: str
    session: str

    @property
    def cookie(self):
        return {"Cookie": f"{SESSION_COOKIE}={self.session}"}

    def form(self, path, /, **fields):
        """Post a page's form. Returns the status and the body."""
        secret = "x" * 32
        headers = {"Cookie": f"{self.cookie['Cookie']}; csrftoken={secret}", "X-CSRFToken": secret}
        return fetch(self.url + path, urlencode(fields).encode(), headers)

    def send(self, method, path, body=None, headers=None):
        """Call the API, whose paths are given without /api/v1. Returns the status and the JSON."""
        data = None if method == "GET" else json.dumps(body or {}).encode()
        ours = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        status, raw = fetch(f"{self.url}/api/v1{path}", data, ours | (headers or {}), method)
        return status, json.loads(raw) if raw else None

    def ok(self, method, path, body=None):
        status, reply = self.send(method, path, body)
        assert status < 300, f"{method} {path} {body}: {status} {reply}"
        return reply

    def get(self, path):
        return self.ok("GET", path)

    def post(self, path, /, **body):
        return self.ok("POST", path, body)

    def patch(self, path, /, **body):
        return self.ok("PATCH", path, body)

    def campaign(self, *systems, name="Ashes of Ossus", players=(), **options):
        """Start a campaign as its GM, and return its id."""
        made = self.post("/campaigns", name=name, systems=systems, options=options)["id"]
        for player in players:
            code = self.post(f"/campaigns/{made}/invitations")["code"]
            player.post(f"/invitations/{code}/accept")
        return made

    def character(self, campaign, name="Kira", **fields):
        """Make a character of this person's, and return its id."""
        return self.post(f"/campaigns/{campaign}/characters", name=name, **fields)["id"]

    def act(self, character, action, /, **params):
        return self.post(f"/characters/{character}/actions/{action}", **params)

    def act_on_campaign(self, campaign, action, /, **params):
        return self.post(f"/campaigns/{campaign}/actions/{action}", **params)


class Installation:
    """A data folder and a database, with the command line and a server that use them."""

    def __init__(self, home, database_url="", command=(sys.executable, "-m", "forcesheet"), **env):
        self.home, self.command, self.port = Path(home), command, free_port()
        self.home.mkdir(exist_ok=True)
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = os.environ | {
            "FORCESHEET_HOME": str(home),
            "DATABASE_URL": database_url,
            "FORCESHEET_DISCORD_API": "off",
            "PYTHONPATH": str(ROOT),
            **env,
        }
        self.process = None

    def attempt(self, *arguments):
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(
            command, env=self.env, cwd=self.home, capture_output=True, text=True, timeout=180
        )

    def run(self, *arguments):
        done = self.attempt(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def python(self, code):
        """Run code with this installation's models, and return what it prints."""
        return self.run("shell", "--no-imports", "--command", code)

    def people(self, *names):
        """These accounts, made if missing with the password PASSWORD. Ask for several at once."""
        made = self.python(MAKE_PEOPLE.format(password=hashed_password(), names=names))
        return [Person(self.url, *person) for person in json.loads(made)]

    def start(self, *flags):
        with (self.home / "server.log").open("ab") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port), *flags],
                env=self.env,
                cwd=self.home,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        eventually(lambda: self.process.poll() is not None or self.is_healthy(), 120)
        assert self.process.poll() is None, self.log()
        return self

    def is_healthy(self):
        try:
            return fetch(self.url + "/healthz")[0] == 200
        except OSError:
            return False

    def log(self):
        return (self.home / "server.log").read_text()

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    def kill(self):
        """As a power cut would, workers included."""
        if self.process and self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()


@contextmanager
def new_database(template="template0"):
    """The URL of a new PostgreSQL database, or "" when the tests run on SQLite."""
    if not DATABASE_URL:
        yield ""
        return
    import psycopg

    name = f"forcesheet_test_{uuid.uuid4().hex}"
    with psycopg.connect(DATABASE_URL, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        yield urlsplit(DATABASE_URL)._replace(path=name).geturl()
    finally:
        with psycopg.connect(DATABASE_URL, autocommit=True) as admin:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def installed(home, database_url=None, *, like=None, **options):
    """An installation with a database of its own: a copy of `like`'s, or else empty."""
    with ExitStack() as cleanup:
        if database_url is None and like and DATABASE_URL:
            template = urlsplit(like.env["DATABASE_URL"]).path[1:]
            database_url = cleanup.enter_context(new_database(template))
        elif database_url is None:
            database_url = cleanup.enter_context(new_database())
            if like:
                shutil.copy(like.home / "forcesheet.sqlite3", home)
        made = Installation(home, database_url, **options)
        cleanup.callback(made.kill)
        yield made


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """Migrating takes seconds, so it is done once and copied."""
    with installed(tmp_path_factory.mktemp("home")) as site:
        if DATABASE_URL:
            site.run("migrate")
        else:
            shutil.copy(migrated_file(), site.home / "forcesheet.sqlite3")
        yield site


@pytest.fixture
def install(tmp_path_factory, request):
    """install() makes an installation for this test alone, with no accounts and not yet started.

    With `empty` or a `database_url` ("" is SQLite), it has no tables either.
    """
    with ExitStack() as cleanup:

        def make(database_url=None, *, empty=False, **options):
            is_copy = database_url is None and not empty
            like = request.getfixturevalue("migrated") if is_copy else None
            home = tmp_path_factory.mktemp("home")
            return cleanup.enter_context(installed(home, database_url, like=like, **options))

        yield make


@pytest.fixture(scope="session")
def server(tmp_path_factory, migrated):
    """One running server for all tests. Each test makes a campaign of its own on it."""
    with installed(tmp_path_factory.mktemp("home"), like=migrated) as site:
        yield site.start()


class Cast(NamedTuple):
    gm: Person
    player: Person
    teammate: Person
    outsider: Person


@pytest.fixture(scope="session")
def people(server):
    """Four accounts on `server`, in no campaign until a test makes one."""
    return Cast(*server.people("Mara", "Dev", "Noor", "Otto"))


def pytest_collection_modifyitems(config, items):
    """Leave out the tests that are about the other database."""
    other = "sqlite" if DATABASE_URL else "postgres"
    config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker(other)])
    items[:] = [item for item in items if not item.get_closest_marker(other)]
