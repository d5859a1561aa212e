"""Bringing the database up to this version."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import call_command
from django.db import connection

from forcesheet.hosting import schema
from forcesheet.hosting.backups import back_up_aside

UPGRADE_LOCK = int.from_bytes(b"fsheet")


def upgrade() -> None:
    with alone():
        schema.applied(connection)
        if schema.is_behind(connection):
            call_command("migrate", interactive=False, verbosity=0)


def back_up_before_migrating() -> None:
    if (
        connection.vendor == "sqlite"
        and schema.applied(connection)
        and schema.is_behind(connection)
    ):
        copy = back_up_aside("before-upgrade")
        print(f"Upgrading the database. The old one is kept as {copy}", file=sys.stderr)


@contextmanager
def alone() -> Iterator[None]:
    """Machines that share a database and start together take turns."""
    if connection.vendor == "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [UPGRADE_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [UPGRADE_LOCK])
