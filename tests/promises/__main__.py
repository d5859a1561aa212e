"""Pins what programs can lean on today in tests/promises/VERSION, which then never changes.

python -m tests.promises
"""

import json
import os
import secrets
import sys
import tomllib
from functools import reduce
from itertools import chain, repeat
from operator import itemgetter
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import django
from django.core.management import call_command
from django.db import transaction
from django.test.utils import setup_test_environment

HERE = Path(__file__).parent
# The server's dice decide some replies, so only what every try gives is pinned.
TRIES = 8
# Chance alone would miss the rare ends of a roll: every die at its first face, or at its last.
LOADED = (itemgetter(0), itemgetter(-1))


def common(one, other):
    if isinstance(one, dict) and isinstance(other, dict):
        return {name: common(one[name], other[name]) for name in one if name in other}
    if isinstance(one, list) and isinstance(other, list):
        return list(map(common, one, other))
    return one if one == other else None


def lines(data, depth):
    """JSON with a line for each entry down to this depth."""
    if not depth or not isinstance(data, dict):
        return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    entries = [f"{lines(name, 0)}:{lines(one, depth - 1)}" for name, one in data.items()]
    return "{\n" + ",\n".join(entries) + "\n}"


def write(folder):
    # These need Django to be set up.
    from forcesheet.campaigns.registry import ACTIONS, Kind
    from tests.promises import describing

    def tried(name):
        with transaction.atomic():
            replies = describing.action_replies(name)
            transaction.set_rollback(True)
        return replies

    def loaded(name, choice):
        # A die that explodes on its last face must stop.
        choices = chain([choice] * 20, repeat(secrets.choice))
        source = SimpleNamespace(choice=lambda faces: next(choices)(faces))
        with patch("forcesheet.rules.dice.secrets", source):
            return tried(name)

    def pinned(name):
        tries = [tried(name)]
        if ACTIONS[name].kind != Kind.EDIT:
            tries += [tried(name) for _ in range(TRIES)] + [loaded(name, one) for one in LOADED]
        return {"example": tries[0], "always": reduce(common, map(describing.outline, tries))}

    call_command("migrate", verbosity=0)
    schema = describing.openapi()
    paths, components = schema.pop("paths"), schema.pop("components")
    files = {
        "openapi": (schema | {"paths": paths, "components": components}, 3),
        "actions": ({name: pinned(name) for name in ACTIONS}, 1),
        "reads": (describing.read_replies(), 2),
        "python": (describing.python_names(), 1),
        "names": (dict.fromkeys(describing.other_names()), 1),
    }
    folder.mkdir()
    for name, (data, depth) in files.items():
        (folder / f"{name}.json").write_text(lines(data, depth) + "\n", encoding="utf-8")


def main():
    project = tomllib.loads((HERE.parent.parent / "pyproject.toml").read_text())["project"]
    folder = HERE / project["version"]
    if folder.exists():
        sys.exit(f"{folder} exists, and a release's promises never change")
    os.environ.pop("DATABASE_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    setup_test_environment()
    write(folder)
    print(f"Wrote {folder}")


main()
