"""Data migrations share code with restores. It must need no more than the models of their day."""

from importlib import import_module

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models.signals import post_init

from forcesheet.campaigns.models import Line
from forcesheet.chronicle import privacy
from forcesheet.chronicle.models import JournalEntry
from tests.tables import Table


@pytest.fixture
def table(db):
    return Table("gurps")


def migrate(app, name, function):
    """With that migration's models, which refuse any column that was added later."""
    then = MigrationLoader(connection).project_state((app, name)).apps
    used = set()

    def note(sender, **_):
        used.add(sender._meta.apps)

    post_init.connect(note)
    try:
        getattr(import_module(f"forcesheet.{app}.migrations.{name}"), function)(then, None)
    finally:
        post_init.disconnect(note)
    assert used == {then}


def test_stored_notes_and_accents_become_searchable(table):
    table.act("campaign.edit", gm_notes="Dathomir")
    table.character("Réva")
    for line in Line.objects.all():
        line.detail, line.folded = {}, line.text.casefold()
        line.save()
    Line.objects.filter(text__contains="GM notes").delete()
    assert table.events("?q=dathomir") == table.events("?q=reva") == []
    migrate("campaigns", "0004_search_text", "refold")
    assert len(table.events("?q=dathomir")) == len(table.events("?q=reva")) == 1
    assert table.events("?q=dathomir", table.owner) == []


def test_undone_shares_and_orphaned_secrets_are_mended(table, monkeypatch):
    entry = table.act("journal.write", by=table.owner, text="Zeltron", private=True)["entry"]
    table.act("journal.share", by=table.owner, id=entry)
    with monkeypatch.context() as as_released:
        as_released.setattr(privacy, "withdraw", lambda *_: False)
        table.undo(table.last_event, table.owner)
    table.act("journal.write", by=table.teammate, text="Ryloth", private=True)
    table.act("member.leave", by=table.teammate)
    table.teammate.user.delete()
    assert table.events("?q=zeltron")
    migrate("chronicle", "0002_privacy", "mend")
    assert table.events("?q=zeltron") == []
    assert table.events("?q=zeltron", table.owner)
    assert [one.text for one in JournalEntry.objects.all()] == ["Zeltron"]
    assert not Line.objects.filter(folded__contains="ryloth").exists()
