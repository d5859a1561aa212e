"""An update changes only what the file states and has changed. In doubt, the sheet wins."""

import json
import random
import re
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from forcesheet.campaigns.editing.edits import read_character
from forcesheet.campaigns.history.past import character_after
from forcesheet.campaigns.models import Event
from forcesheet.campaigns.models.querysets import untracked
from forcesheet.campaigns.systems import all_systems
from forcesheet.exchange.importing.action import MOST_ENTRIES
from forcesheet.exchange.models import LastImport
from tests.exchange.archives import download, export, restore
from tests.exchange.sheets import random_character
from tests.importing.test_importing import post
from tests.importing.uploading import OREN, SELA, arrive, changed, columns, imported, refused
from tests.tables import Subject, Table, stored

FAD = "force_and_destiny"


def update(table, character, content, **more):
    content = content.encode() if isinstance(content, str) else content
    return imported(table, content, character=character.id, **more)


def lines(table, character, content):
    return {one["text"]: one for one in update(table, character, content, preview="true")["lines"]}


def edited(file, system=FAD, **values):
    document = json.loads(file)
    document["character"][system] |= values
    return json.dumps(document)


def file_of(character):
    return download(character.gm, f"{character.path}/export")


def award(table, character, xp):
    table.act("session.start")
    table.act("session.end", characters={character.id: {"die": 1, "xp": xp}})


def test_a_blank_cell_says_nothing(table):
    header = "Name,Lightsaber,Athletics,Discipline,Gear\n"
    kira = arrive(table, f"{header}Kira,3,1,2,Rope x2".encode())
    update(table, kira, f"{header}Kira,,,3,")
    update(table, kira, f"{header}Kira,,,,Rope")
    assert kira["skills"] == {"lightsaber": 3, "athletics": 1, "discipline": 3}
    assert columns(kira["gear"], "quantity") == [2]


@pytest.mark.parametrize("from_a_file", [True, False])
@pytest.mark.parametrize("says_its_version", [True, False])
def test_an_edited_download_changes_only_the_edit(table, from_a_file, says_its_version):
    kira = arrive(table, b"Name,XP,Credits\nKira,10,100") if from_a_file else table.character(xp=10)
    kira.set(credits=150, gear=[{"name": "Stimpack", "quantity": 3}, {"name": "Rope"}])
    file = json.loads(file_of(kira))
    if not says_its_version:
        del file["sheet_version"]
    award(table, kira, 20)
    kira.set(credits=400, brawn=4, story="Owes Vex", gear=[{"name": "Stimpack", "quantity": 1}])
    update(table, kira, edited(json.dumps(file), agility=5))
    assert kira["agility", "brawn", "xp", "xp_total", "credits"] == (5, 4, 30, 30, 400)
    assert (columns(kira["gear"], "quantity"), kira["story"]) == ([1], "Owes Vex")


def test_a_download_is_compared_with_the_sheet_as_it_was_then_even_after_a_restore(table):
    kira = arrive(table, b"Name,Credits,Brawn\nKira,100,2")
    kira.set(credits=150, brawn=3, gear=[{"name": "Rope"}])
    file = edited(file_of(kira), credits=120, brawn=2, gear=[])
    kira.set(credits=200)
    there = restore(export(table))
    [copy] = there.read()["characters"]
    copy = Subject(f"/characters/{copy['id']}", there.gm, there.gm, FAD)
    for where, who in ((table, kira), (table, kira), (there, copy)):
        update(where, who, file, by=where.gm)
        assert who["credits", "brawn", "gear"] == (200 - 30, 2, [])


def test_an_edited_party_file_is_compared_with_the_party_as_it_was_then(table):
    kira = arrive(table, b"Name,Credits\nKira,100")
    table.character("Vex")
    kira.set(credits=7_150)
    file = download(table.gm, f"{table.path}/party.csv")
    award(table, kira, 20)
    update(table, kira, changed(file, (",7150,", ",7120,")))
    assert kira["credits", "xp"] == (7_120, 20)


def test_an_export_of_unknown_age_counts_nothing_twice(table):
    kira = arrive(table, b"Name,Credits\nKira,100")
    kira.set(credits=7_150)
    file = re.sub(rb"v\d{16}", b"", download(table.gm, f"{table.path}/party.csv"))
    reply = update(table, kira, changed(file, (",7150,", ",7120,")))
    assert reply["kept"] == ["Credits: 7,150 here, 7,120 in the file."]


def test_a_generator_catching_up_with_a_purchase_does_not_pay_twice(table):
    sela = arrive(table, SELA)
    award(table, sela, 20)
    sela.set(xp=10)
    update(table, sela, changed(SELA, (">145<", ">155<")))
    assert sela["xp_total", "xp"] == (170, 10)


def test_a_partial_file_makes_nothing_forgotten(table):
    full = "Name,Brawn,XP,Credits,Gear\nKira,2,10,100,Stimpack x3; Rope"
    kira = arrive(table, full.encode())
    award(table, kira, 20)
    kira.set(credits=60, gear=[{"name": "Stimpack", "quantity": 1}])
    update(table, kira, "Name,Brawn\nKira,3")
    update(table, kira, full.replace("Kira,2", "Kira,4"))
    assert (*kira["brawn", "xp", "credits"], columns(kira["gear"], "quantity")) == (4, 30, 60, [1])


@pytest.mark.parametrize(("in_file", "left"), [(0, 30), (10, 40), (15, 45), (40, 40)])
def test_unspent_xp_counts_both_places_changes(table, in_file, left):
    kira = arrive(table, b"Name,XP\nKira,10")
    award(table, kira, 30)
    for _ in range(2):
        update(table, kira, f"Name,XP\nKira,{in_file}")
        assert kira["xp", "xp_total"] == (left, 40)


def test_a_file_that_caught_up_with_an_earlier_award_adds_nothing(table):
    kira = arrive(table, b"Name,XP\nKira,10")
    award(table, kira, 30)
    award(table, kira, 5)
    assert update(table, kira, "Name,XP\nKira,40")["kept"] == [
        "Unspent XP: 45 here, 40 in the file."
    ]


def test_spending_more_than_is_left_is_not_guessed_at(table):
    kira = arrive(table, b"Name,Credits\nKira,100")
    kira.set(credits=20)
    assert update(table, kira, "Name,Credits\nKira,50")["kept"]
    assert kira["credits"] == 20


def test_an_older_file_of_another_kind_takes_nothing_back(table):
    sela = arrive(table, SELA)
    update(table, sela, "Name,Credits,Brawn\nSéla Voss,2000,4")
    update(table, sela, SELA)
    assert sela["credits", "brawn"] == (2_000, 4)


def test_a_first_file_leaves_what_was_played_and_says_so(table):
    kira = table.character(credits=500)
    kira.set(brawn=4, skills={"cool": 2})
    reply = update(table, kira, "Name,Brawn,Agility,Credits,Cool\nKira,3,3,100,1")
    assert kira["brawn", "agility", "credits", "skills"] == (4, 3, 500, {"cool": 2})
    assert len(reply["kept"]) == 3


def test_a_rank_bought_here_outlasts_a_lower_one_and_a_removal(table):
    kira = arrive(table, b"Name,Cool,Talents\nKira,1,Grit; Parry; Dodge")
    kira.set(skills={"cool": 3}, talents=[{"name": "Grit", "ranks": 2}, *kira["talents"][1:]])
    update(table, kira, "Name,Cool,Talents\nKira,2,Parry")
    assert (kira["skills"], columns(kira["talents"], "name")) == ({"cool": 3}, ["Grit", "Parry"])


def test_the_marks_of_the_first_release_are_read(table):
    kira = arrive(table, b"Name,XP,Total XP,Brawn\nKira,10,100,2")
    marks = {f"{FAD}/xp_total": 100, f"{FAD}/xp_spent": 90, f"{FAD}/brawn": 2}
    untracked(LastImport.objects).update(marks=json.dumps(marks))
    award(table, kira, 30)
    update(table, kira, "Name,XP,Total XP,Brawn\nKira,0,100,3")
    assert kira["xp", "xp_total", "brawn"] == (30, 130, 3)


def test_any_line_can_be_declined_or_taken(table):
    kira = arrive(table, b"Name,Brawn,Agility,Credits,Cool,Gear\nKira,2,2,100,1,Rope")
    kira.set(credits=5)
    file = "Name,Brawn,Agility,Credits,Cool,Gear\nKira,3,4,100,2,Lamp"
    found = lines(table, kira, file)
    taken, offered = found.pop("Agility: 2 → 4"), found.pop("Credits: 5 → 100")
    assert (taken["taken"], offered["taken"], len(found)) == (True, False, 4)
    keys = " ".join(one["key"] for one in found.values())
    update(table, kira, file, decline=keys, accept=offered["key"])
    update(table, kira, file)
    assert kira["brawn", "agility", "credits", "skills"] == (2, 4, 100, {"cool": 1})
    assert columns(kira["gear"], "name") == ["Rope"]


def test_a_line_that_the_rules_refuse_is_still_there_to_decline(table):
    kira = table.character(force_rating=0)
    file = edited(file_of(kira), brawn=3, talents=[{"name": "Uncanny Senses", "force": True}])
    preview = update(table, kira, file, preview="true")
    assert "Force rating" in preview["refusal"]
    update(table, kira, file, decline=preview["lines"][-1]["key"])
    assert kira["brawn", "talents"] == (3, [])


def test_accents_saved_apart_are_no_difference(table):
    reva = table.character("Réva", gear=[{"name": "Épée"}])
    assert lines(table, reva, "Name,Gear\nVex,\nRe\u0301va,E\u0301pe\u0301e") == {}


def test_a_player_uses_their_own_row_of_the_party(table):
    kira, _ = table.character(), table.character("Vex", by=table.teammate)
    update(table, kira, "Name,Brawn\nVex,lots\n KIRA ,4\nOren,1")
    assert kira["brawn"] == 4
    assert "nobody called" in refused(table, b"Name\nVex\nOren", character=kira.id)[1]
    assert "more than once" in refused(table, b"Name\nKira\nKira", character=kira.id)[1]
    post(table.owner, table, b"Name,Brawn\nVex,5\nKira,3", confirm="a")
    assert [one[FAD]["brawn"] for one in table.read()["characters"]] == [3, 2]


@pytest.mark.parametrize("system", all_systems())
def test_no_export_of_a_sheet_differs_from_it(db, system):
    table = Table(system)
    character = random_character(table, system, random.Random(1))
    for path in (f"{character.path}/export", f"{table.path}/party.csv"):
        assert (
            update(table, character, download(table.gm, path), by=table.gm, preview="true")["lines"]
            == []
        )


@pytest.mark.parametrize("cell", ["Guns (Pistol): 12; Guns (Rifle): 14", "Guns: 12; Guns: 14"])
def test_a_skill_is_found_with_or_without_its_specialisation(gurps, cell):
    skills = [{"name": "Guns", "specialization": one, "level": 12} for one in ("Pistol", "Rifle")]
    dai = gurps.character("Dai", skills=skills)
    update(gurps, dai, f"Name,Skills\nDai,{cell}")
    found = columns(dai["skills"], "name", "specialization", "level")
    assert found == [("Guns", "Pistol", 12), ("Guns", "Rifle", 14)]


def test_an_import_picks_its_own_systems_and_exports_carry_them(db):
    here, there = Table(FAD, "gurps"), Table(FAD, "gurps")
    party = imported(here, SELA, OREN, b"Name\nNobody")["characters"]
    expected = [[FAD], ["gurps"], [FAD, "gurps"]]
    assert columns(party, "systems") == expected
    files = [download(here.gm, f"/characters/{one['id']}/export") for one in party]
    for again in (files, [download(here.gm, f"{here.path}/party.csv")]):
        assert columns(imported(there, *again, by=there.gm)["characters"], "systems") == expected
    [both] = imported(here, OREN, character=party[0]["id"])["characters"]
    assert both["systems"] == [FAD, "gurps"]


def test_a_preview_only_reads(table):
    arrive(table, SELA)
    before, player = stored(), SimpleNamespace(browser=table.owner.browser)
    with CaptureQueriesContext(connection) as queries:
        assert "Removes" in post(player, table, changed(SELA, ("DATAPAD", "BINDERS"))).text
        assert "Import Vex" in post(player, table, b"Name,Gear,Cool\nVex,Rope,2").text
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert stored() == before


def crowd(rows, entries):
    cell = ";".join(f"e{number}" for number in range(entries))
    party = [f"C{number},{cell},{cell},{cell},{cell}" for number in range(rows)]
    return "\n".join(["Name,Talents,Weapons,Armor,Gear", *party]).encode()


def test_entries_are_capped_but_ones_own_row_is_not_refused_for_the_others(table):
    status, error = refused(table, crowd(100, 50))
    assert (status, "12,500" in error) == (413, True)
    assert len(update(table, table.character("C7"), crowd(100, 50))["characters"]) == 1


def test_changes_are_capped(table, monkeypatch):
    monkeypatch.setattr("forcesheet.exchange.importing.action.MOST_CHANGES", 7)
    kira = table.character("C0")
    assert refused(table, crowd(1, 2), character=kira.id)[0] == 413
    assert update(table, kira, crowd(1, 1))["kept"] == []


def test_a_past_sheet_has_the_lists_that_were_imported(table):
    reply = imported(table, b"Name,Gear,Cool\nKira,Rope x2,1")
    [sheet] = reply["characters"]
    imported(table, b"Name,Gear,Cool\nKira,Lamp,3", character=sheet["id"])
    viewer = table.member(table.gm)
    then = character_after(viewer, sheet["id"], Event.objects.get(pk=reply["event"]))
    block = read_character(viewer, then)[FAD]
    assert (block["gear"], block["skills"]) == (sheet[FAD]["gear"], {"cool": 1})


def test_long_lists_take_few_queries(table):
    with CaptureQueriesContext(connection) as queries:
        imported(table, crowd(1, 500))
    assert len(queries) < 100


def test_the_fullest_character_fits_in_one_import():
    sheets = [system.sheet for system in all_systems().values()]
    lists = [rows.model for sheet in sheets for rows in sheet.lists.values()]
    assert sum(model.most for model in lists) + 1_000 <= MOST_ENTRIES
