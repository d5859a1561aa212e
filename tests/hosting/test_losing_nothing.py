"""Crashes, full disks and crowds, against real servers on whichever database the run uses."""

import http.client
import resource
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from tests.postgres import running_cluster
from tests.servers import DATABASE_URL, eventually, fetch
from tests.sockets import hear, listen

WORKERS = ["--workers", "2"] if DATABASE_URL else []
needs_linux = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")


class Game:
    """One sheet. Each tap writes two of its columns and an event."""

    def __init__(self, site):
        (self.gm,) = site.people("Mara")
        self.campaign = self.gm.campaign("force_and_destiny")
        self.kira = self.gm.character(self.campaign)

    def tap(self, key):
        path = f"/characters/{self.kira}/actions/force_and_destiny.harm"
        return self.gm.send("POST", path, {"wounds": 1, "strain": 1}, {"Idempotency-Key": key})

    def events(self, action="force_and_destiny.harm"):
        found, path = [], f"/campaigns/{self.campaign}/events"
        while path:
            page = self.gm.get(path)
            found += [event["id"] for event in page["items"] if event["action"] == action]
            path = page["next"] and page["next"].partition("/api/v1")[2]
        return found

    def taps(self):
        """How many taps stand, once the sheet and the history are seen to agree."""
        sheet = self.gm.get(f"/characters/{self.kira}")["force_and_destiny"]
        assert sheet["wounds"] == sheet["strain"] == len(self.events())
        return sheet["wounds"]

    def page(self):
        return fetch(f"{self.gm.url}/account/", headers=self.gm.cookie)


def test_twenty_clients_on_one_sheet_all_count_and_a_repeat_counts_once(install):
    game = Game(install().start(*WORKERS))
    keys = [f"tap-{n // 2}" for n in range(200)]
    with ThreadPoolExecutor(20) as clients:
        replies = list(clients.map(game.tap, keys))
    assert {status for status, _ in replies} == {200}
    assert replies[::2] == replies[1::2]
    assert game.taps() == 100


def test_two_gms_ending_a_session_end_it_once(install):
    site = install().start(*WORKERS)
    gms = first, second = site.people("Mara", "Dev")
    campaign = first.campaign("force_and_destiny", players=[second])
    member = first.get(f"/campaigns/{campaign}/members")["items"][1]["id"]
    first.act_on_campaign(campaign, "member.role", member=member, is_gm=True)
    kira = first.character(campaign, force_and_destiny={"morality": 50})
    together = threading.Barrier(2)

    def end(gm):
        together.wait()
        body = {"characters": {kira: {"die": 3}}}
        return gm.send("POST", f"/campaigns/{campaign}/actions/session.end", body)[0]

    for _ in range(5):
        first.act_on_campaign(campaign, "session.start")
        with ThreadPoolExecutor(2) as clients:
            assert sorted(clients.map(end, gms)) == [200, 409]
    assert first.get(f"/characters/{kira}")["force_and_destiny"]["morality"] == 50 + 5 * 3


def test_killing_the_server_in_a_stream_of_taps_loses_none_and_halves_none(install):
    site = install().start(*WORKERS)
    game, acknowledged, unanswered, numbers = Game(site), [], [], count()

    def keep_tapping():
        while True:
            key = f"tap-{next(numbers)}"
            try:
                acknowledged.append(game.tap(key)[1]["event"])
            except (OSError, http.client.HTTPException):
                return unanswered.append(key)

    for enough in (15, 40):
        with ThreadPoolExecutor(4) as clients:
            streams = [clients.submit(keep_tapping) for _ in range(4)]
            try:
                eventually(lambda enough=enough: len(acknowledged) >= enough)
            finally:
                site.kill()
        assert [stream.result() for stream in streams] == [None] * 4
        site.start(*WORKERS)
        assert set(acknowledged) <= set(game.events())
        assert len(acknowledged) <= game.taps() <= len(acknowledged) + len(unanswered)

    # Whether or not the unanswered ones had landed, sending them again settles it.
    assert {game.tap(key)[0] for key in unanswered} == {200}
    assert game.taps() == len(acknowledged) + len(unanswered)


def assert_explains_itself(game):
    status, reply = game.tap("during")
    assert (status, "cannot use its database" in reply["error"]) == (503, True)
    change = game.gm.form("/account/", name="Bot")
    assert (change[0], b"<h1" in change[1], b"disk may be full" in change[1]) == (503, True, True)


def assert_recovers(game):
    assert game.page()[0] == 200
    assert game.taps() == 1
    assert game.tap("during")[0] == 200
    assert game.taps() == 2


@needs_linux
@pytest.mark.sqlite
def test_a_full_disk_on_sqlite_is_explained_and_then_forgotten(install):
    site = install().start()
    game = Game(site)
    game.tap("before")
    # No file may grow or be written to: the kernel fails the writes, as on a full disk.
    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    assert_explains_itself(game)
    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert_recovers(game)


@pytest.mark.sqlite
def test_a_lost_sqlite_file_is_explained_and_takes_no_writes_until_it_is_back(install):
    site = install().start()
    game = Game(site)
    game.tap("before")
    elsewhere = site.home.rename(site.home.with_name(f"{site.home.name}-unplugged"))
    assert_explains_itself(game)
    assert not site.is_healthy()
    elsewhere.rename(site.home)
    assert_recovers(game)


@pytest.fixture
def cluster():
    with running_cluster() as own:
        yield own


@needs_linux
@pytest.mark.postgres
def test_a_full_disk_on_postgres_is_explained_and_then_forgotten(cluster, install):
    game = Game(install(cluster.url).start())
    game.tap("before")
    for process in cluster.processes():
        cluster.run("prlimit", "--pid", process, "--fsize=0:", check=False)
    assert_explains_itself(game)
    # PostgreSQL stops when it cannot write its log, and its host starts it again.
    cluster.crash()
    cluster.start()
    assert_recovers(game)


@pytest.mark.postgres
def test_workers_and_open_pages_outlive_a_crash_of_postgres(cluster, install):
    site = install(cluster.url).start(*WORKERS)
    game = Game(site)
    game.tap("before")
    with listen(game.gm, game.campaign) as socket:
        hear(socket, "presence")
        cluster.crash()
        assert_explains_itself(game)
        assert not site.is_healthy()
        cluster.start()
        assert hear(socket, "all") == {"all": True}
        assert_recovers(game)
        assert hear(socket)["event"] == game.events()[0]
