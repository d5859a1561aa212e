"""Sharing the database: SQLite has one writer at a time, for every table on the server."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.db import OperationalError, connection, transaction
from django.db.models import QuerySet

#: Rows that one turn writes.
BATCH = 500

_long_job = threading.Lock()


@contextmanager
def short_turn() -> Iterator[None]:
    """A transaction for one batch of a long job, after which others get as long to write."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        with transaction.atomic():
            yield
        return
    # Writers poll for SQLite's lock, so only a pause lets them in. Long jobs share that pause.
    with _long_job:
        with transaction.atomic():
            began = time.monotonic()
            yield
        time.sleep(time.monotonic() - began)


def batches(rows: QuerySet[Any], size: int = BATCH) -> Iterator[QuerySet[Any]]:
    """Some of the rows at a time. The caller deletes each batch, or makes it no longer match."""
    while ids := list(rows.values_list("pk", flat=True)[:size]):
        yield rows.model._default_manager.filter(pk__in=ids)


@contextmanager
def unless_busy() -> Iterator[None]:
    """For a write that a read can do without: it is dropped rather than wait for SQLite's lock."""
    if connection.vendor != "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        [patience] = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute("PRAGMA busy_timeout = 0")
        try:
            with suppress(OperationalError):
                yield
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {patience}")


@contextmanager
def snapshot() -> Iterator[None]:
    """Read as of one moment, without waiting for a writer or making one wait. Write nothing."""
    if connection.in_atomic_block:
        yield
        return
    sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
