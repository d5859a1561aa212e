"""Finds the actions in the registry, so that a new one is tested without being listed here."""

from contextlib import contextmanager

import pytest
from django.db import transaction

from forcesheet.campaigns.models import Event
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.campaigns.systems import all_systems
from tests.actions import examples
from tests.actions.rights import MAY
from tests.tables import Table, stored

pytestmark = [pytest.mark.django_db, pytest.mark.parametrize("name", ACTIONS)]

EXAMPLES = examples.load()


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def scene(name):
    assert name in EXAMPLES, f"{name} needs an example in tests/actions/examples"
    table = Table(*([ACTIONS[name].system] if ACTIONS[name].system else all_systems()))
    subject, params = EXAMPLES[name](table)
    return table, subject, params


def test_only_the_right_people_may(name):
    table, subject, params = scene(name)
    assert name in MAY, f"{name} needs a line in tests/actions/rights.py"
    for role in ("outsider", "teammate", "owner", "gm"):
        person = getattr(table, role)
        with rolled_back():
            if role in MAY[name]:
                subject.act(name, by=person, **params)
            else:
                status, _ = subject.refusal(name, by=person, **params)
                assert status == (404 if role == "outsider" else 403), role


def test_do_retry_and_undo(name):
    table, subject, params = scene(name)
    before = stored(in_play=True)
    first = table.gm.ok("POST", subject.route(name), params, key="once")
    after, events = stored(), Event.objects.count()
    assert Event.objects.get(pk=first["event"]).lines.exists()
    if name == "member.leave":
        assert table.gm.send("GET", table.path).status_code == 404
        return

    assert table.gm.ok("POST", subject.route(name), params, key="once") == first
    assert (stored(), Event.objects.count()) == (after, events)

    undone = table.undo(first["event"])
    if ACTIONS[name].undoable:
        assert undone.status_code == 200, undone.content
        assert stored(in_play=True) == before
    else:
        assert (undone.status_code, stored()) == (409, after)


def test_unknown_fields_are_refused(name):
    table, subject, params = scene(name)
    status, error = subject.refusal(name, by=table.gm, **params, moralty=5)
    assert (status, "moralty" in error) == (422, True)
