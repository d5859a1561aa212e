"""Which version of the schema a database has."""

from django.core.management import CommandError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor


def applied(database: BaseDatabaseWrapper) -> list[tuple[str, str]]:
    """Each app's last applied migration. Refuses a database ahead of this program."""
    loader = MigrationExecutor(database).loader
    replaced = {old for squashed in loader.replacements.values() for old in squashed.replaces}
    if unknown := sorted(loader.applied_migrations.keys() - loader.graph.nodes.keys() - replaced):
        raise CommandError(
            "This data comes from a newer version of forcesheet (it has the migration "
            f"{'.'.join(unknown[0])}). Upgrade forcesheet to open it."
        )
    in_order = [
        name
        for leaf in loader.graph.leaf_nodes()
        for name in loader.graph.forwards_plan(leaf)
        if name[0] == leaf[0] and name in loader.applied_migrations
    ]
    return list(dict(in_order).items())


def is_behind(database: BaseDatabaseWrapper) -> bool:
    executor = MigrationExecutor(database)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
