from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from forcesheet.accounts.links import reset_path
from forcesheet.accounts.models import User
from forcesheet.hosting.addresses import last_served
from forcesheet.hosting.command import HostCommand
from forcesheet.hosting.upgrade import upgrade


class Command(HostCommand):
    help = "Print a link that sets an account's password. It works once, within a day."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        upgrade()
        user = User.objects.named(username)
        if user is None:
            raise CommandError(f"No account is named {username!r}.")
        self.stdout.write((settings.FORCESHEET_URL or last_served()) + reset_path(user))
