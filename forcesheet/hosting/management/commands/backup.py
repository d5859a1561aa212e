from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from forcesheet.hosting import schema
from forcesheet.hosting.backups import back_up
from forcesheet.hosting.command import HostCommand


class Command(HostCommand):
    help = "Copy the whole installation into one file. People can go on playing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="overwrite the file")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        if not schema.applied(connection):
            raise CommandError(
                f"There is nothing to back up in {settings.HOME}. Give this command the same "
                "FORCESHEET_HOME, DATABASE_URL and --demo as the server."
            )
        if file.is_dir() or not file.parent.is_dir():
            raise CommandError(f"{file} must name a file in a folder that exists.")
        if file.resolve() == connection.settings_dict["NAME"]:
            raise CommandError(f"{file} is the database itself. Choose another name.")
        if file.exists() and not replace:
            raise CommandError(f"{file} exists. Choose another name, or add --replace.")
        back_up(file)
        self.stdout.write(f"Backed up to {file}")
