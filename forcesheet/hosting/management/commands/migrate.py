from typing import Any

from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS

from forcesheet.hosting.upgrade import back_up_before_migrating


class Command(migrate.Command):
    """Django's own, with a backup first."""

    def handle(self, *args: Any, **options: Any) -> None:
        only_looking = options["plan"] or options["check_unapplied"]
        if options["database"] == DEFAULT_DB_ALIAS and not only_looking:
            back_up_before_migrating()
        super().handle(*args, **options)
