from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from forcesheet.hosting.backups import restore
from forcesheet.hosting.command import HostCommand


class Command(HostCommand):
    help = "Bring back a backup, onto SQLite or PostgreSQL whichever it came from."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="overwrite existing data, keeping a copy"
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        if not file.is_file():
            raise CommandError(f"There is no file at {file}.")
        kept = restore(file, replace=replace)
        self.stdout.write(f"Restored {file}")
        if kept:
            self.stdout.write(f"What was here before is kept as {kept}")
