"""Puts many rows in the database while keeping everyone else waiting as briefly as it can.

Rows are checked and made ready in a temporary file first, so each short turn only inserts.
"""

import pickle
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import IO, Any

from django.db import connection, connections, models, transaction
from pydantic_core import to_json

from forcesheet.campaigns.columns import Names
from forcesheet.exchange.archive.layout import Column, Model, Record
from forcesheet.turns import BATCH, short_turn

_BYTES_A_BATCH = 2**20


def reserve_ids(model: Model, count: int) -> Sequence[int]:
    """Rising ids that no other row will get, also for rows that will never be inserted."""
    if not count:
        return []
    db_table = model._meta.db_table
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT nextval(pg_get_serial_sequence(%s, 'id')) "
                "FROM generate_series(1, %s) ORDER BY 1",
                [db_table, count],
            )
            return array("q", (pk for (pk,) in cursor))
        # Django's SQLite keys are AUTOINCREMENT, whose counters are rows of this table.
        cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [db_table])
        [last] = cursor.fetchone() or [0]
        cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [db_table])
        cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [db_table, last + count])
        return range(last + 1, last + count + 1)


class Spool:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._batches = 0

    def add(self, model: Model, rows: Iterable[Record], *, with_ids: bool) -> None:
        """A column that the rows leave out gets its default."""
        columns = [one for one in model._meta.fields if with_ids or not one.primary_key]
        defaults = {
            one.attname: one.get_default() if one.has_default() else None for one in columns
        }
        adapters = {one.attname: adapt for one in columns if (adapt := _adapter(one))}
        quote = connection.ops.quote_name
        names = ", ".join(quote(str(one.column)) for one in columns)
        marks = ", ".join(["%s"] * len(columns))
        sql = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({marks})"

        def ready(row: Record) -> tuple[Any, ...]:
            row = defaults | row
            for name, adapt in adapters.items():
                if row[name] is not None:
                    row[name] = adapt(row[name])
            return tuple(row.values())

        for batch in _batched(map(ready, rows)):
            pickle.dump((sql, batch), self._file)
            self._batches += 1

    def insert(self) -> None:
        self._file.seek(0)
        for _ in range(self._batches):
            sql, batch = pickle.load(self._file)
            with short_turn(), connection.cursor() as cursor:
                cursor.executemany(sql, batch)


def _batched(rows: Iterable[tuple[Any, ...]]) -> Iterator[list[tuple[Any, ...]]]:
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += sum(len(value) for value in row if isinstance(value, str | bytes))
        if len(batch) == 2 * BATCH or size > _BYTES_A_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _adapter(column: Column) -> Callable[[Any], Any] | None:
    if isinstance(column, models.JSONField):
        return lambda value: to_json(value).decode()
    if isinstance(column, models.DateTimeField | Names):
        database = connections["default"]
        return lambda value: column.get_db_prep_save(value, database)
    return None
