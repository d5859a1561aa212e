"""The import as an event: whole or not at all, within limits, and only for those who may."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from forcesheet.campaigns.models import Event
from tests.importing.uploading import (
    BRAKKA,
    OREN,
    SELA,
    arrive,
    changed,
    columns,
    imported,
    refused,
    with_keys,
)
from tests.tables import Table, stored


def test_several_files_are_one_event_that_can_be_undone(db):
    table = Table("force_and_destiny", "gurps")
    before, events = stored(in_play=True), Event.objects.count()
    reply = imported(table, SELA, OREN, BRAKKA)
    assert columns(reply["characters"], "name") == ["Séla Voss", "Oren Tal", "Brakka"]
    assert any(sentence.startswith("Brakka: Vehicles") for sentence in reply["skipped"])
    assert Event.objects.count() == events + 1
    assert table.undo(reply["event"], by=table.owner).status_code == 200
    assert stored(in_play=True) == before


def test_one_bad_file_stops_them_all_and_is_named(table):
    status, error = refused(table, SELA, BRAKKA[:200], names=["sela.xml", "brakka.json"])
    assert (status, error.startswith("brakka.json: The file’s JSON is damaged")) == (422, True)


def test_a_refusal_by_the_rules_takes_back_the_characters_before_it(db):
    table = Table("force_and_destiny", "gurps", minimum_ability_points=2)
    status, error = refused(table, SELA, OREN, names=["sela.xml", "oren.gcs"])
    assert (status, error.startswith("oren.gcs: Force Choke has 1")) == (409, True)


def test_a_system_that_is_off_is_named(table):
    status, error = refused(table, OREN)
    assert (status, "GURPS character" in error) == (409, True)


def test_a_repeated_request_gets_the_first_reply(table):
    first = imported(table, SELA, key="once")
    table.gm.ok("PATCH", f"/characters/{first['characters'][0]['id']}", {"name": "Renamed"})
    assert imported(table, SELA, key="once") == first
    assert len(table.read()["characters"]) == 1


def test_a_gm_imports_a_villain_unseen(table):
    assert refused(table, BRAKKA, npc="true")[0] == 403
    assert imported(table, BRAKKA, npc="true", by=table.gm)["characters"][0]["npc"]
    assert "Brakka" not in str([table.read(by=table.owner), table.events(by=table.owner)])


def test_only_the_player_or_a_gm_updates_a_character(table):
    sela, villain = arrive(table, SELA), table.character("Inquisitor", npc=True)
    stranger = Table("force_and_destiny").character()
    assert refused(table, SELA, character=sela.id, by=table.teammate)[0] == 403
    assert refused(table, SELA, character=villain.id)[0] == 404
    assert refused(table, SELA, character=stranger.id)[0] == 404
    assert refused(table, SELA, BRAKKA, character=sela.id)[0] == 422
    assert refused(table, SELA, charcter=sela.id)[0] == 422
    assert imported(table, SELA, character=sela.id, by=table.gm)["characters"][0]["id"] == sela.id


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        (b"", 422, "empty"),
        (b"```json\n" + BRAKKA, 422, "code fence"),
        (b'{"shopping": []}', 422, "not a character"),
        (b"<html></html>", 422, "not a character"),
        (with_keys(BRAKKA, Soak=float("nan")), 422, "number"),
        (changed(BRAKKA, ('"Soak": 5', '"Soak": ' + "9" * 5000)), 422, "number"),
        (BRAKKA.replace(b"Brakka", b"Br\xe4kka"), 422, "UTF-8"),
        (SELA + b" " * 20 * 2**20, 413, "20 MB"),
        (with_keys(BRAKKA, Gear=[{}] * 5_001), 413, "5,000 entries"),
        (with_keys(OREN, skills=[{"children": [{}] * 100}] * 50), 413, "5,000 entries"),
        (b"<a>" * 101, 413, "100 levels"),
        (b'{"a":' * 101 + b"1" + b"}" * 101, 413, "100 levels"),
        (b'{"a":' + b"[" * 250_000, 413, "100 levels"),
        (b"<a>" + b"<b/>" * 300_001, 413, "300,000"),
        (b'{"a":[' + b"0," * 300_001 + b"0]}", 413, "300,000"),
    ],
    ids=range(15),
)
def test_refusals_name_the_cause_or_the_limit(table, content, status, cause):
    answer = refused(table, content)
    assert (answer[0], cause in answer[1]) == (status, True), answer


def test_limits_on_files_and_rate(table, monkeypatch):
    assert refused(table, *[BRAKKA] * 31) == (413, "One import takes at most 30 files.")
    monkeypatch.setattr("forcesheet.exchange.importing.uploads.IMPORTS_A_MINUTE", 1)
    assert refused(table, BRAKKA)[0] == 429


def post(person, table, content, query="", **fields):
    file = SimpleUploadedFile("character", content)
    return person.browser.post(f"{table.path}/import{query}", {"file": file, **fields})


def test_a_preview_stores_nothing_and_keeps_markup_as_text(table):
    before = stored(), Event.objects.count()
    page = post(table.owner, table, with_keys(BRAKKA, Name="<i>Brakka</i>")).text
    assert "&lt;i&gt;Brakka" in page
    assert "<i>" not in page
    assert (stored(), Event.objects.count()) == before


def test_the_page_offers_an_update_only_of_a_character_that_one_may_edit(table):
    table.character("se\u0301la  voss")
    table.character("Brakka", npc=True)
    assert 'value="update"' in post(table.owner, table, SELA).text
    assert 'value="update"' in post(table.gm, table, SELA).text
    assert 'value="update"' not in post(table.teammate, table, SELA).text
    assert "already" not in post(table.owner, table, BRAKKA).text


def test_the_page_updates_a_namesake_unless_told_to_add_another(table):
    sela = table.character("Séla Voss")
    assert post(table.owner, table, SELA, confirm="a")["HX-Redirect"] == sela.path
    assert sela["willpower"] == 7
    post(table.owner, table, SELA, confirm="b", **{"as-0": "new"})
    post(table.owner, table, SELA, confirm="b", **{"as-0": "new"})
    assert len(table.read()["characters"]) == 2


def test_the_page_does_not_open_for_someone_elses_character(table):
    kira, villain = table.character(), table.character(npc=True)
    page = table.teammate.browser
    assert page.get(f"{table.path}/import?character={kira.id}").status_code == 403
    assert page.get(f"{table.path}/import?character={villain.id}").status_code == 404
