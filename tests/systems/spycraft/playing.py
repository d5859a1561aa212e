"""A Spycraft table, played through the API."""

from contextlib import contextmanager

from django.db import transaction

from forcesheet.rules.spycraft.tables import FOCUSES


def agent(table, name="Kira", **fields):
    """Force checks total d20 + 10, capped at 50, with 60 vitality and 4d6 action dice."""
    plain = {"level": 10, "force_ranks": 10, "focuses": FOCUSES, "vitality_max": 60}
    return table.character(name, **plain | fields)


def roll(character, check, *d20s, critical=0, then=None, by=None, **params):
    """The player rolls, and the GM settles."""
    character.act("check", by=by, check=check, dice=d20s, **params)
    return character.act("settle", by=character.gm, critical=critical, dice=then)


def latest(table, by=None):
    return table.events(by=by)[0]["summary"]


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
