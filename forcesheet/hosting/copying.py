"""Copying every row between SQLite and PostgreSQL databases that have the same schema."""

from itertools import islice
from typing import Any

from django.core.management.color import no_style
from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from forcesheet.hosting import schema

BATCH = 200


def copy_rows(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Replace the target's rows with the source's as of one moment, all or nothing."""
    # The models as the source has them, which is not as the code has them before an upgrade.
    apps = MigrationLoader(source).project_state(schema.applied(source)).apps
    models = apps.get_models(include_auto_created=True)
    db_tables = [model._meta.db_table for model in models]
    with transaction.atomic(source.alias), transaction.atomic(target.alias):
        if source.vendor == "postgresql":
            with source.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        target.ops.execute_sql_flush(target.ops.sql_flush(no_style(), db_tables))
        for model in models:
            if model._meta.auto_field:
                set_last_id(target, model, last_id(source, model))
        # Django's foreign keys are checked at commit, so the order does not matter.
        for model in models:
            copy_model(model, source, target)


def copy_model(
    model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper
) -> None:
    # Plain SQL, because saving a model would give its automatic dates today's value.
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    quote = target.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    slots = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({slots})"
    everything = model._base_manager.using(source.alias).order_by()
    rows = everything.values_list(*(field.attname for field in fields)).iterator(BATCH)

    def prepared(row: tuple[Any, ...]) -> list[Any]:
        pairs = zip(fields, row, strict=True)
        return [field.get_db_prep_save(value, target) for field, value in pairs]

    with target.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, [prepared(row) for row in batch])


def last_id(database: BaseDatabaseWrapper, model: type[Model]) -> int:
    """The last id handed out. Undo brings deleted rows back, so their ids must stay unused."""
    db_table, column = model._meta.db_table, model._meta.pk.column
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [db_table])
        else:
            cursor.execute(
                "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s)::regclass)",
                [db_table, column],
            )
        return cursor.fetchone()[0] or 0


def set_last_id(database: BaseDatabaseWrapper, model: type[Model], last: int) -> None:
    db_table, column = model._meta.db_table, model._meta.pk.column
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [db_table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [db_table, last])
        elif last:
            # A restart makes the change roll back with its transaction; setval alone would not.
            name, field = database.ops.quote_name(db_table), database.ops.quote_name(str(column))
            cursor.execute(f"ALTER TABLE {name} ALTER {field} RESTART")
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [db_table, column, last]
            )
