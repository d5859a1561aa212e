from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from forcesheet.demo.replay import load_demo, reset_demo
from forcesheet.hosting.command import HostCommand


class Command(HostCommand):
    help = "Fill the demo's database, if it is empty. `serve --demo` does this by itself."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--reset", action="store_true", help="first delete its campaigns")

    def handle(self, *args: Any, reset: bool = False, **options: Any) -> None:
        if not settings.FORCESHEET_DEMO:
            raise CommandError("The demo stays out of your real data. Run: forcesheet serve --demo")
        (reset_demo if reset else load_demo)(settings.ASSETS / "fixtures")
