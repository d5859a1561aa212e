"""What is exported comes back, and little of the work holds the write lock."""

import pytest

from forcesheet.campaigns.models import Character, Event
from forcesheet.exchange.importing import action, instalments, uploads
from forcesheet.exchange.importing.played import ACTION
from tests.exchange.archives import download, export, restore
from tests.importing.test_update_rule import FAD, crowd, edited, file_of, update
from tests.importing.uploading import arrive, columns, imported, refused, upload
from tests.tables import Table


@pytest.fixture
def party(table, monkeypatch):
    """The export of five characters with 16 entries in all, where an event takes eight."""
    table.character("Kira")
    imported(table, crowd(4, 1))
    file = download(table.gm, f"{table.path}/party.csv")
    for module in (action, uploads):
        monkeypatch.setattr(module, "MOST_ENTRIES", 8)
    monkeypatch.setattr(instalments, "ENTRIES_AT_ONCE", 8)
    monkeypatch.setattr(instalments, "PAUSE", 0)
    return file


def imports_in(table):
    return Event.objects.filter(campaign=table.id, action=ACTION).count()


def test_an_exported_party_past_the_cap_comes_in_instalments_once(party):
    other = Table(FAD)
    reply = imported(other, party, key="once")
    assert columns(reply["characters"], "name") == ["Kira", "C0", "C1", "C2", "C3"]
    assert imported(other, party, key="once") == reply
    assert imports_in(other) == 2
    assert refused(other, crowd(4, 1))[0] == 413


def test_a_spreadsheet_within_the_cap_also_lets_others_write(table, monkeypatch):
    monkeypatch.setattr(instalments, "ENTRIES_AT_ONCE", 4)
    monkeypatch.setattr(instalments, "PAUSE", 0)
    assert len(imported(table, crowd(3, 1))["characters"]) == imports_in(table) == 3


def test_a_repeat_finishes_an_import_that_was_cut_short(party, monkeypatch):
    other = Table(FAD)
    with monkeypatch.context() as patch:
        patch.setattr(instalments, "PAUSE", None)
        with pytest.raises(TypeError):
            upload(other, party, key="once")
    assert imports_in(other) == 1
    assert len(imported(other, party, key="once")["characters"]) == 5
    assert Character.objects.filter(campaign=other.id).count() == 5


def test_a_refusal_in_a_later_instalment_stores_nothing(party, monkeypatch):
    monkeypatch.setattr("forcesheet.campaigns.editing.edits.MOST_WITH_ARCHIVED", 4)
    assert refused(Table(FAD), party)[0] == 413


@pytest.mark.parametrize(("spent", "credits", "comparisons"), [(0, 150, 1), (30, 120, 2)])
def test_an_update_is_compared_again_only_if_the_sheet_moved_before_the_lock(
    table, monkeypatch, spent, credits, comparisons
):
    kira = arrive(table, b"Name,Credits\nKira,100")
    work_ahead, compare, compared = action.ImportForm.work_ahead, action.Update, []

    def then_spend(form, viewer):
        work_ahead(form, viewer)
        if spent:
            kira.set(credits=100 - spent)

    monkeypatch.setattr(action.ImportForm, "work_ahead", then_spend)
    monkeypatch.setattr(action, "Update", lambda *a, **k: compared.append(1) or compare(*a, **k))
    [sheet] = update(table, kira, "Name,Credits\nKira,150")["characters"]
    assert (sheet[FAD]["credits"], len(compared)) == (credits, comparisons)


def test_a_fraction_that_a_file_adds_is_counted_whole(gurps):
    dai = arrive(gurps, "Name,Gear\nDai,Water ×1".encode())
    dai.set(gear=[{"name": "Water", "quantity": 4}])
    [sheet] = update(gurps, dai, "Name,Gear\nDai,Water ×2.5")["characters"]
    assert columns(sheet["gurps"]["gear"], "quantity") == [5.5]


def named(word, count):
    return [{"name": f"{word} {number}th"} for number in range(count)]


def test_a_party_with_501_spells_comes_back(gurps):
    gurps.character("Dai").set(spells=named("Spell", 501))
    [sheet] = imported(Table("gurps"), download(gurps.gm, f"{gurps.path}/party.csv"))["characters"]
    assert columns(sheet["gurps"]["spells"], "name") == columns(named("Spell", 501), "name")


def test_a_campaign_is_restored_after_an_update_of_3500_entries(gurps):
    dai = gurps.character("Dai")
    lists = {"spells": 1_500, "gear": 1_000, "skills": 500, "traits": 500}
    full = {name: named(name, count) for name, count in lists.items()}
    update(gurps, dai, edited(file_of(dai), "gurps", **full))
    sheet = restore(export(gurps)).cast["Dai"].read()["gurps"]
    assert {name: len(sheet[name]) for name in lists} == lists
