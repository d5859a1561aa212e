"""A character who was built here keeps its totals, and can go on, wherever it is taken."""

import pytest

from tests.exchange.archives import download, export, restore, without_ids
from tests.exchange.test_character_json import moved
from tests.importing.uploading import SELA, arrive, changed, imported
from tests.systems.force_and_destiny.test_building import TOUGHENED, built, row_of
from tests.tables import Table, stored

PURCHASES = [
    ("buy_talent", TOUGHENED),
    ("buy_skill", {"skill": "lightsaber"}),
    ("buy_specialization", {"key": "ATARU"}),
    ("buy_power", {"key": "MOVE"}),
    ("buy_upgrade", {"power": "MOVE", "row": 2, "column": 1}),
    ("buy_item", {"kind": "armor", "key": "PAD"}),
]
TOTALS = ("wound_threshold", "strain_threshold", "soak")


def advanced(table):
    """Toughened takes 12 wounds to 14, and padded armour takes soak 2 to 4."""
    kira = built(table)
    for action, params in PURCHASES:
        kira.act(action, **params)
    kira.act("armor.edit", id=kira["armor"][0]["id"], worn=True)
    assert kira[TOTALS] == (14, 12, 4)
    return kira


def goes_on(kira):
    kira.act("armor.edit", id=kira["armor"][0]["id"], worn=False)
    kira.act("talents.remove", id=row_of(kira, "talents", "Toughened")["id"])
    assert kira[TOTALS] == (12, 12, 2)
    assert kira.act("buy_upgrade", power="MOVE", row=3, column=1)["cost"] == 5


def test_through_an_archive(table):
    kira = advanced(table)
    copy = restore(export(table)).cast["Kira"]
    assert without_ids(copy.read()) == without_ids(kira.read())
    goes_on(copy)


def test_through_a_character_file(table):
    kira = advanced(table)
    copy, skipped = moved(kira, Table(table.system))
    assert (without_ids(copy.read()), skipped) == (without_ids(kira.read()), [])
    goes_on(copy)


def test_a_past_sheet_has_the_totals_and_boxes_of_its_day(table):
    kira = advanced(table)
    table.act("session.start")
    table.act("session.end")
    then = kira.read()
    goes_on(kira)
    assert table.gm.ok("GET", f"{kira.path}?session=1") == then
    assert table.owner.browser.get(f"{kira.path}/sessions/1").status_code == 200


def test_its_own_older_file_takes_no_purchase_back(table):
    kira = advanced(table)
    file = download(table.owner, f"{kira.path}/export")
    kira.act("talents.edit", id=row_of(kira, "talents", "Toughened")["id"], ranks=2)
    imported(table, file, character=kira.id)
    assert kira[TOTALS] == (16, 12, 4)
    goes_on(kira)


def test_a_file_from_a_table_where_it_advanced_brings_each_total_once(table):
    kira = built(table)
    guest, _ = moved(kira, Table(table.system))
    for action, params in PURCHASES:
        guest.act(action, **params)
    guest.act("armor.edit", id=guest["armor"][0]["id"], worn=True)
    file = download(table.gm, f"{guest.path}/export")
    for _ in range(2):
        reply = imported(table, file, character=kira.id)
        assert kira[TOTALS] == (14, 12, 4)
        # Nothing says which is newer, so the XP is not taken away unasked.
        assert "Unspent XP: 80 here, 20 in the file." in reply["kept"]
    goes_on(kira)


def test_an_update_from_another_tool_keeps_what_was_bought_here(table):
    sela = arrive(table, SELA)
    wounds = sela["wound_threshold"]
    sela.act("award_xp", amount=100)
    sela.act("talent_trees.add", name="Own", key="OWN", tree="TOUGH")
    sela.act("buy_talent", specialization="OWN", row=1, column=1)
    imported(table, changed(SELA, ("DATAPAD", "BINDERS")), character=sela.id)
    assert sela["wound_threshold"] == wounds + 2
    assert row_of(sela, "talent_trees", "Own")["boxes"] == "1.1"


@pytest.mark.parametrize("count", range(len(PURCHASES)), ids=[name for name, _ in PURCHASES])
def test_each_purchase_is_undone_whole(table, count):
    kira = built(table)
    for action, params in PURCHASES[: count + 1]:
        before = stored()
        kira.act(action, **params)
    assert stored() != before
    assert table.undo(kira.last_event, by=table.owner).status_code == 200
    assert stored() == before


def test_a_purchase_that_another_rests_on_is_not_undone(table):
    kira = built(table)
    kira.act("buy_talent", specialization="SORESU", row=1, column=1)
    first = kira.last_event
    kira.act("buy_talent", specialization="SORESU", row=2, column=1)
    assert table.undo(first).status_code == 409


def test_an_upgrade_with_a_full_stop_has_its_stepper(table):
    kira = table.character(force_rating=2, force_powers=[{"name": "Move", "upgrades": "Mag. ×2"}])
    kira.act("force_roll", purpose="Move", dice=["LL", "LL"])
    browser, chosen = table.owner.browser, {"light": 4, "upgrades.Mag.": 2}
    dialog = browser.get(kira.route("spend"), chosen, headers={"HX-Request": "true"}).text
    assert 'name="upgrades.Mag." type="text" value="2"' in dialog
    browser.post(kira.route("spend"), chosen)
    assert "Mag. twice" in table.events()[0]["summary"]
