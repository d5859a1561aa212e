"""No write to a tracked model gets past the history unless it says `untracked`."""

from contextlib import nullcontext

import pytest
from asgiref.sync import async_to_sync

from forcesheet.campaigns.models import Campaign, Character
from forcesheet.campaigns.models.querysets import untracked
from forcesheet.campaigns.models.tracking import recording, tracked_models
from tests.tables import stored

WRITES = {
    "update": lambda rows, row: rows.update(name="Changed"),
    "filtered update": lambda rows, row: rows.filter(pk=row.pk).update(name="Changed"),
    "aupdate": lambda rows, row: async_to_sync(rows.all().aupdate)(name="Changed"),
    "bulk_update": lambda rows, row: rows.bulk_update([row], ["name"]),
    "bulk_create": lambda rows, row: rows.bulk_create([Character(campaign=row.campaign, name="B")]),
    "delete": lambda rows, row: rows.all().delete(),
}


@pytest.fixture
def kira(table):
    row = Character.objects.get(pk=table.character().id)
    row.name = "Changed"
    return row


@pytest.mark.parametrize("write", WRITES)
def test_a_bulk_write_is_refused_unless_it_is_untracked(kira, write):
    before = stored()
    for rows in (Character.objects, kira.campaign.characters):
        for place in (nullcontext, recording):
            with place(), pytest.raises(RuntimeError, match=r"campaigns\.Character.*untracked"):
                WRITES[write](rows, kira)
    assert stored() == before
    WRITES[write](untracked(Character.objects), kira)
    assert stored() != before


def test_every_tracked_model_refuses():
    for model in tracked_models():
        for manager in model._meta.managers:
            with pytest.raises(RuntimeError, match="history"):
                manager.bulk_create([])


@pytest.mark.parametrize("write", ["save", "delete"])
def test_one_row_changes_only_inside_an_action(kira, write):
    with pytest.raises(RuntimeError, match="only inside an action"):
        getattr(kira, write)()


def test_untracked_keeps_the_filters(table, kira):
    table.character("Toro")
    untracked(Campaign.objects.get().characters.filter(name="Toro")).update(name="Oda")
    assert sorted(Character.objects.values_list("name", flat=True)) == ["Kira", "Oda"]
