from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError

from forcesheet.accounts.models import User
from forcesheet.accounts.tokens import issue_token
from forcesheet.hosting.command import HostCommand
from forcesheet.hosting.upgrade import upgrade


class Command(HostCommand):
    help = "Print a new API token for an account, making the account if it is missing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        upgrade()
        try:
            user = User.objects.named(username) or new_account(username)
            self.stdout.write(issue_token(user, "Command line"))
        except ValidationError as error:
            raise CommandError(f"That name will not do. {' '.join(error.messages)}") from error


def new_account(username: str) -> User:
    user = User(username=username.strip())
    user.set_unusable_password()
    user.full_clean(exclude=["folded_name"])
    user.save()
    return user
