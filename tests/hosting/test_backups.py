import base64
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pytest

from tests.actions.examples.core import png
from tests.servers import installed

# Every row of every table, in a form that does not depend on the database.
FINGERPRINT = """
import json
from django.apps import apps
print(json.dumps(
    {model._meta.label: list(model.objects.order_by("pk").values()) for model in apps.get_models()},
    default=str,
    sort_keys=True,
))
"""
ACCOUNTS = "from forcesheet.accounts.models import User; print(*User.objects.order_by('pk'))"


def play(site):
    """A campaign with a history, a portrait, awkward text, and a newest campaign since deleted."""
    (gm,) = site.people("Mara")
    campaign = gm.campaign("force_and_destiny")
    kira = gm.character(
        campaign, "Kíra ⚔ 'O\"Neil' 100%", force_and_destiny={"skills": {"cool": 2}}
    )
    gm.act(kira, "character.portrait", image=base64.b64encode(png()).decode())
    gm.act_on_campaign(campaign, "session.start")
    harm = gm.act(kira, "force_and_destiny.harm", wounds=3)["event"]
    deleted = gm.campaign("force_and_destiny")
    gm.ok("DELETE", f"/campaigns/{deleted}")
    return SimpleNamespace(gm=gm, kira=kira, harm=harm, deleted=deleted)


def assert_play_goes_on(site, game):
    gm = replace(game.gm, url=site.url)
    assert gm.get(f"/characters/{game.kira}")["force_and_destiny"]["wounds"] == 3
    gm.post(f"/events/{game.harm}/undo")
    assert gm.get(f"/characters/{game.kira}")["force_and_destiny"]["wounds"] == 0
    assert gm.campaign("force_and_destiny") == game.deleted + 1


@pytest.fixture(scope="module")
def original(tmp_path_factory, migrated):
    with installed(tmp_path_factory.mktemp("home"), like=migrated) as site:
        game = play(site.start())
        site.run("backup", "copy")
        rows = site.python(FINGERPRINT)
        yield SimpleNamespace(site=site, game=game, backup=site.home / "copy", rows=rows)


def test_a_restore_brings_back_every_row(install, original):
    site = install(empty=True)
    site.run("restore", original.backup)
    assert site.python(FINGERPRINT) == original.rows
    assert stat.S_IMODE(original.backup.stat().st_mode) == 0o600
    assert_play_goes_on(site.start(), original.game)


@pytest.mark.postgres
def test_an_installation_moves_from_sqlite_to_postgres_and_back(install):
    laptop, server, other_laptop = install(""), install(), install("")
    game = play(laptop.start())
    laptop.stop()
    for source, target in ((laptop, server), (server, other_laptop)):
        source.run("backup", "move")
        target.run("restore", source.home / "move")
        assert target.python(FINGERPRINT) == laptop.python(FINGERPRINT)
    assert_play_goes_on(server.start(), game)
    assert_play_goes_on(other_laptop.start(), game)


def test_a_backup_taken_during_play_is_of_one_moment(original):
    gm, site = original.game.gm, original.site
    campaign = gm.campaign("force_and_destiny")
    with ThreadPoolExecutor() as background:
        backup = background.submit(site.run, "backup", "busy")
        while not backup.done():
            gm.act_on_campaign(campaign, "time.advance", seconds=1)
        backup.result()
    with closing(sqlite3.connect(site.home / "busy")) as copy:
        clock, events = copy.execute(
            """SELECT clock, count(*) FROM campaigns_campaign c JOIN campaigns_event e
            ON e.campaign_id = c.id WHERE c.id = ? AND action = 'time.advance'""",
            [campaign],
        ).fetchone()
        assert copy.execute("PRAGMA foreign_key_check").fetchall() == []
    assert clock == events > 0


def test_nothing_is_overwritten_unasked_and_what_is_replaced_is_kept(install, original):
    site = install()
    site.run("token", "Otto")
    assert "Add --replace" in site.attempt("restore", original.backup).stderr
    assert "add --replace" in site.attempt("backup", original.backup).stderr
    assert site.python(ACCOUNTS) == "Otto"
    kept = site.run("restore", original.backup, "--replace").partition("kept as ")[2]
    assert site.python(ACCOUNTS) == "Mara"
    site.run("restore", kept, "--replace")
    assert site.python(ACCOUNTS) == "Otto"


def altered(backup, path, sql):
    path.write_bytes(backup.read_bytes())
    with closing(sqlite3.connect(path)) as database:
        database.executescript(sql)
    return path


def test_a_wrong_damaged_or_newer_file_is_refused_and_changes_nothing(install, original, tmp_path):
    site = install()
    site.run("token", "Otto")
    whole = original.backup.read_bytes()
    for content in (b"", b'{"campaign": 1}', whole[: len(whole) // 2]):
        (tmp_path / "bad").write_bytes(content)
        assert "is damaged" in site.attempt("restore", tmp_path / "bad", "--replace").stderr
    future = "INSERT INTO django_migrations VALUES (999, 'campaigns', '0999_later', '2099-01-01')"
    newer = altered(original.backup, tmp_path / "newer", future)
    assert "newer version" in site.attempt("restore", newer, "--replace").stderr
    assert site.python(ACCOUNTS) == "Otto"


def test_an_older_backup_is_migrated_on_the_way_in(install):
    old, new = install(), install()
    old.run("token", "Otto")
    old.run("migrate", "sessions", "zero")
    old.run("backup", "copy")
    new.run("restore", old.home / "copy")
    new.run("migrate", "--check")
    assert new.python(ACCOUNTS) == "Otto"


@pytest.mark.sqlite
def test_a_damaged_database_can_be_replaced_and_is_kept(install, original):
    site = install()
    (site.home / "forcesheet.sqlite3").write_bytes(b"scrambled" * 1000)
    assert "Add --replace" in site.attempt("restore", original.backup).stderr
    site.run("restore", original.backup, "--replace")
    assert site.python(ACCOUNTS) == "Mara"
    assert next(site.home.glob("backups/damaged-*.sqlite3")).read_bytes() == b"scrambled" * 1000


@pytest.mark.sqlite
def test_an_upgrade_backs_up_first_and_an_ordinary_start_does_not(install, original):
    site = install()
    older = "DROP TABLE django_session; DELETE FROM django_migrations WHERE app = 'sessions'"
    altered(original.backup, site.home / "forcesheet.sqlite3", older)
    site.start().stop()
    site.start()
    (kept,) = site.home.glob("backups/before-upgrade-*")
    assert str(kept) in site.log()
    with closing(sqlite3.connect(kept)) as copy:
        assert copy.execute("SELECT username FROM accounts_user").fetchall() == [("Mara",)]
        assert not copy.execute("SELECT 1 FROM django_migrations WHERE app = 'sessions'").fetchall()


def test_backing_up_the_wrong_folder_says_so(install):
    assert "nothing to back up" in install(empty=True).attempt("backup", "copy").stderr
