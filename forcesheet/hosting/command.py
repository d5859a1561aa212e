import sqlite3
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import Error

from forcesheet.rules.errors import Refusal


class HostCommand(BaseCommand):
    """A command for hosts, who get a sentence and not a traceback when their machine says no."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal.message) from refusal
        except (Error, sqlite3.Error) as error:
            raise CommandError(f"The database failed: {error}") from error
        except OSError as error:
            raise CommandError(error) from error
