"""The `forcesheet` command. Its own commands are Django management commands too."""

import gc
import os
import sys
from importlib.metadata import version

from django.core.management import execute_from_command_line

USAGE = """\
usage: forcesheet COMMAND [--demo] [--help]

  serve [--host H] [--port N] [--workers N]   migrate, then serve
  serve --demo [--reset]                      serve the demo; --reset starts it afresh
  token USERNAME                              print a new API token; makes a missing account
  reset_link USERNAME                         print a link that sets a new password
  backup FILE                                 copy the whole installation, even during play
  restore FILE [--replace]                    bring a backup back

--demo works on the demo's own data. FORCESHEET_HOME names the data folder, and DATABASE_URL
selects PostgreSQL. Django's commands work too: `forcesheet help` lists them."""


def main() -> None:
    arguments = sys.argv[1:]
    if "--demo" in arguments:
        # It chooses the data folder, so the settings and every worker must see it.
        os.environ["FORCESHEET_DEMO"] = "yes"
        arguments.remove("--demo")
    if arguments in ([], ["-h"], ["--help"]):
        print(USAGE)
    elif arguments == ["--version"]:
        print(version("forcesheet"))
    else:
        # Starting makes many objects and little garbage, so collecting often is wasted.
        gc.set_threshold(50_000)
        os.environ["DJANGO_SETTINGS_MODULE"] = "forcesheet.settings"
        execute_from_command_line(["forcesheet", *arguments])
