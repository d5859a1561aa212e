"""The reads and writes that every tap makes, without building their SQL each time.

Django spends several times longer building a small query's SQL than the database spends on it.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections
from django.db.backends.utils import CursorWrapper
from django.db.models import Field, JSONField, Model, QuerySet
from django.db.models.expressions import RawSQL
from django.db.models.query import get_related_populators

M = TypeVar("M", bound=Model)
Value = int | str | list[int]
_ROWS_TO_A_STATEMENT = 200


#: Each prepared query by the function that builds it, so that tests can compare the two.
PREPARED: dict[Callable[..., QuerySet[Any]], Callable[..., list[Any]]] = {}


def prepared(build: Callable[..., QuerySet[M]]) -> Callable[..., list[M]]:
    """Positional arguments choose the query. Keyword arguments are values for its filters.

    `build` gets placeholders for those values, so it cannot branch on them. A list is for `__in`.
    """
    run = PREPARED[build] = compiled_once(build)
    return run


def compiled_once(build: Callable[..., QuerySet[M]]) -> Callable[..., list[M]]:
    """For a decorator like `prepared`, which must list what it returns in `PREPARED`."""

    @lru_cache(maxsize=500)
    def compiled(choices: tuple[Hashable, ...], *sizes: tuple[str, int]) -> _Statement[M]:
        placeholders = {
            name: RawSQL(", ".join(["%s"] * size), [_Slot(name, index) for index in range(size)])
            for name, size in sizes
        }
        return _Statement(build(*choices, **placeholders))

    def run(*choices: Hashable, **values: Value) -> list[M]:
        lists = {name: one if isinstance(one, list) else [one] for name, one in values.items()}
        if not all(lists.values()):
            return []
        return compiled(choices, *((name, len(one)) for name, one in lists.items())).run(lists)

    return run


def insert(row: Model) -> None:
    """`save` for a row of the history, which needs no signals and has every value at hand."""
    insert_all([row])


def insert_all(rows: Sequence[Model]) -> None:
    """`insert` for rows of one model, hundreds to a statement."""
    if not rows:
        return
    meta, database = rows[0]._meta, connections[DEFAULT_DB_ALIAS]
    fields = [one for one in meta.fields if not one.primary_key]
    columns = ", ".join(f'"{one.column}"' for one in fields)
    places = f"({', '.join(['%s'] * len(fields))})"
    readers = [_reader(one, database) for one in fields]
    with database.cursor() as cursor:
        for start in range(0, len(rows), _ROWS_TO_A_STATEMENT):
            batch = rows[start : start + _ROWS_TO_A_STATEMENT]
            values = ", ".join([places] * len(batch))
            sql = f'INSERT INTO "{meta.db_table}" ({columns}) VALUES {values}'
            ids = _new_ids(cursor, sql, [read(row) for row in batch for read in readers])
            for row, pk in zip(batch, ids, strict=True):
                row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS


def _new_ids(cursor: CursorWrapper, sql: str, values: list[Any]) -> Sequence[int]:
    if cursor.db.vendor == "sqlite":
        # It has RETURNING only from 3.35, but with one writer a statement's ids are consecutive.
        cursor.execute(sql, values)
        return range(cursor.lastrowid - cursor.rowcount + 1, cursor.lastrowid + 1)
    cursor.execute(f'{sql} RETURNING "id"', values)
    return sorted(pk for (pk,) in cursor.fetchall())


def _reader(field: "Field[Any, Any]", database: Any) -> Callable[[Model], Any]:
    """Preparing a plain value would cost more than storing it."""
    name, plain = field.attname, () if isinstance(field, JSONField) else (int, str)

    def read(row: Model) -> Any:
        value = getattr(row, name)
        return value if isinstance(value, plain) else field.get_db_prep_save(value, database)

    return read


def update(row: Model, fields: Sequence["Field[Any, Any]"]) -> None:
    """`save` with `update_fields`, and no signals."""
    columns = ", ".join(f'"{one.column}" = %s' for one in fields)
    database = connections[DEFAULT_DB_ALIAS]
    values = [one.get_db_prep_save(getattr(row, one.attname), database) for one in fields]
    sql = f'UPDATE "{row._meta.db_table}" SET {columns} WHERE "id" = %s'
    with database.cursor() as cursor:
        cursor.execute(sql, [*values, row.pk])
        if not cursor.rowcount:
            raise DatabaseError(f"{row._meta.label} {row.pk} is not in the database.")


@dataclass(frozen=True)
class _Slot:
    name: str
    index: int


class _Statement(Generic[M]):
    """What Django's ModelIterable does, split into before and after the values are known."""

    def __init__(self, queryset: QuerySet[M]) -> None:
        self.model, self.alias = queryset.model, queryset.db
        compiler: Any = queryset.query.get_compiler(self.alias)
        self.sql, self.params = compiler.as_sql()
        columns = [column for column, _, _ in compiler.select]
        self.convert, self.converters = compiler.apply_converters, compiler.get_converters(columns)
        # The model's own columns come first, then those of `select_related`.
        self.names = [columns[at].target.attname for at in compiler.klass_info["select_fields"]]
        # django-stubs describes a later Django, whose function takes one more argument.
        self.related = get_related_populators(  # type: ignore[call-arg]
            compiler.klass_info, compiler.select, self.alias
        )

    def run(self, values: Mapping[str, Sequence[Any]]) -> list[M]:
        params = [
            values[one.name][one.index] if isinstance(one, _Slot) else one for one in self.params
        ]
        with connections[self.alias].cursor() as cursor:
            cursor.execute(self.sql, params)
            rows = cursor.fetchall()
        found = []
        for row in self.convert(rows, self.converters):
            instance = self.model.from_db(self.alias, self.names, row[: len(self.names)])
            for related in self.related:
                related.populate(row, instance)
            found.append(instance)
        return found
