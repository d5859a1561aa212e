"""Freezes today's formats in tests/released/VERSION, for later versions to prove that they open.

python -m tests.released [--replace]
"""

import argparse
import os
import tomllib
from pathlib import Path

import django
from django.core.management import call_command
from django.db import connection
from django.test.utils import setup_test_environment

HERE = Path(__file__).parent


def write(folder):
    # These need Django to be set up.
    from forcesheet.accounts.models import Tally, Token
    from tests.exchange.archives import download, export
    from tests.exchange.stories import story
    from tests.released.fight import fight

    call_command("migrate", verbosity=0)
    table = story()
    folder.mkdir(exist_ok=True)
    (folder / "campaign.zip").write_bytes(export(table))
    (folder / "character.json").write_bytes(download(table.gm, f"{table.kira.path}/export"))
    table = fight()
    (folder / "fight.zip").write_bytes(export(table))
    (folder / "built.json").write_bytes(download(table.gm, f"{table.ilu.path}/export"))
    for model in (Tally, Token):
        model.objects.all().delete()
    dump = "".join(f"{statement}\n" for statement in connection.connection.iterdump())
    (folder / "database.sql").write_bytes(dump.encode())


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.released", description=__doc__)
    parser.add_argument("--replace", action="store_true", help="only until it is released")
    project = tomllib.loads((HERE.parent.parent / "pyproject.toml").read_text())["project"]
    folder = HERE / project["version"]
    if not parser.parse_args().replace and folder.exists():
        parser.error(f"{folder} exists, and a released set never changes")
    os.environ.pop("DATABASE_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    setup_test_environment()
    write(folder)
    print(f"Wrote {folder}")


main()
