"""Backups of the whole installation.

A backup is always a SQLite file, whichever database it came from. So it restores onto either,
and the ordinary migrations bring an old one up to date.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from forcesheet.accounts.models import User
from forcesheet.hosting import schema
from forcesheet.hosting.copying import copy_rows


def back_up(path: Path) -> None:
    """Write a consistent copy without holding anyone up. It appears whole or not at all."""
    with TemporaryDirectory(dir=path.parent, prefix=".forcesheet-") as folder:
        draft = Path(folder) / "backup"
        draft.touch(mode=0o600)
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(draft)])
        else:
            with opened(draft) as copy:
                MigrationExecutor(copy).migrate(schema.applied(connection))
                copy_rows(connections["default"], copy)
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(path)


def back_up_aside(reason: str) -> Path:
    path = aside(reason)
    back_up(path)
    return path


def aside(reason: str) -> Path:
    folder = settings.HOME / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"{reason}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"


def restore(path: Path, *, replace: bool) -> Path | None:
    """Make the installation what the backup holds. Returns where any earlier data was kept."""
    with TemporaryDirectory(dir=settings.HOME, prefix="restoring-") as folder:
        draft = Path(shutil.copyfile(path, Path(folder) / "backup"))
        with opened(draft) as backup:
            check(backup, path)
            call_command("migrate", database=backup.alias, interactive=False, verbosity=0)
            kept = make_room(replace=replace)
            if connection.vendor == "sqlite":
                connection.ensure_connection()
                with closing(sqlite3.connect(draft)) as source:
                    source.backup(connection.connection)
            else:
                call_command("migrate", interactive=False, verbosity=0)
                copy_rows(backup, connections["default"])
    return kept


def check(backup: BaseDatabaseWrapper, path: Path) -> None:
    try:
        with backup.cursor() as cursor:
            cursor.execute("PRAGMA integrity_check(1)")
            is_whole = cursor.fetchone() == ("ok",)
        is_ours = {"accounts_user", "accounts_token"} <= set(backup.introspection.table_names())
    except DatabaseError:
        is_whole = is_ours = False
    if not (is_whole and is_ours and schema.applied(backup)):
        raise CommandError(
            f"{path} is damaged, or was not made by `forcesheet backup`. Nothing was changed. "
            "A campaign's export file is restored in the browser instead."
        )


def make_room(*, replace: bool) -> Path | None:
    """Refuse to overwrite anyone's data unasked; when asked, keep it aside."""
    try:
        db_tables = connection.introspection.table_names()
        if User._meta.db_table not in db_tables or not User.objects.exists():
            return None
        if replace:
            return back_up_aside("before-restore")
    except DatabaseError as error:
        # SQLite reports a damaged file with this very class; a locked or full one, with a subclass.
        if connection.vendor != "sqlite" or type(error) is not DatabaseError:
            raise
        if replace:
            return move_damaged_aside()
    raise CommandError(
        "This installation already holds data, so nothing was changed. Add --replace to overwrite "
        f"it; a copy is then kept in {settings.HOME / 'backups'}."
    )


def move_damaged_aside() -> Path:
    connection.close()
    kept = aside("damaged")
    for ending in ("", "-wal", "-shm"):
        part = Path(f"{connection.settings_dict['NAME']}{ending}")
        if part.exists():
            part.rename(f"{kept}{ending}")
    return kept


@contextmanager
def opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """A SQLite file as a second Django database."""
    alias = str(path)
    config = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    connections.settings[alias] = connections.configure_settings(config)["default"]
    try:
        yield connections[alias]
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]
