import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.catalogue.stocking import (
    RAIDER,
    SPECIES,
    TALENTS,
    additions,
    entry,
    found,
    sample,
    send,
    stock,
    zipped,
)
from tests.tables import Table

SET = {"My set/Talents.xml": TALENTS, "My set\\Species\\Moth.XML": SPECIES.encode("utf-16")}


def test_entries_replace_their_keys_in_that_campaign_only(table):
    assert stock(table, SET)["counts"] == {"species": 1, "talents": 3}
    assert entry(table, "talents", "GRIT")["name"] == "Cran"
    assert entry(Table("force_and_destiny"), "talents", "GRIT")["name"] == "Grit"
    moth = entry(table, "species", "MOTH")
    assert (moth["agility"], moth["xp"], moth["talents"]) == (3, 95, ["ENDUR"])
    assert moth["choices"][0]["options"][0]["ranks"] == ["stealth"]
    limits = [entry(table, "talents", key)["once_per"] for key in ("TOUCH", "LUCKY", "GRIT")]
    assert limits == ["session", "encounter", ""]


def test_a_search_ignores_accents_and_order_and_puts_beginnings_first(table):
    stock(table, SET)
    assert found(table, "talents", "luck epees") == ["Épée’s Luck"]
    assert found(table, "talents", "parry") == ["Parry", "Parry (Improved)", "Parry (Supreme)"]
    assert found(table, "weapons", "lightsaber")[0] == "Lightsaber Pike"


def test_the_custom_folder_wins_and_the_repeat_is_reported(table):
    report = stock(
        table, {"DataCustom/a.xml": SPECIES, "Data/z.xml": SPECIES.replace("Mothkin", "Old")}
    )
    assert (report["counts"], found(table, "species", "moth")) == ({"species": 1}, ["Mothkin"])
    assert "repeat a key" in report["notes"][0]


def test_a_bad_file_or_entry_is_named_and_the_rest_come_in(table):
    report = stock(
        table,
        {
            "Cut.xml": SPECIES[:90],
            "Talents.xml": TALENTS.replace("<Ranked>true", "<Ranked>perhaps"),
            "Ship.xml": "<Vehicle><Key>X</Key></Vehicle>",
            "__MACOSX/._Talents.xml": b"\0\5",
        },
    )
    assert report["counts"] == {"talents": 2}
    assert [line.partition(":")[0] for line in report["skipped"]] == [
        "Cut.xml",
        "Talents.xml, Cran",
    ]


def flipped(content):
    return content[:80] + bytes(40) + content[120:]


@pytest.mark.parametrize(
    ("content", "status", "words"),
    [
        (lambda: zipped(SET)[:-40], 422, "damaged"),
        (lambda: flipped(zipped(SET)), 422, "cannot be unpacked"),
        (lambda: b"", 422, "not a zip"),
        (lambda: {"notes.txt": "hello"}, 422, "not a zip of"),
        (lambda: {"Cut.xml": SPECIES[:90]}, 422, "Cut.xml"),
        (lambda: SET | {"z.xml": "<Talents>" + " " * 21 * 2**20}, 413, "at most 20 MB"),
        (lambda: SET | {"z.xml": "<Talents>" + "<a/>" * 2_000_001}, 413, "2,000,000 values"),
    ],
)
def test_a_refused_upload_changes_nothing(table, content, status, words):
    reply = send(table, content())
    assert (reply.status_code, words in reply.json()["error"]) == (status, True), reply.content
    assert additions(table.id) == []


def test_the_limit_counts_what_the_campaign_already_holds(table, monkeypatch):
    monkeypatch.setattr("forcesheet.catalogue.storing.MOST_ENTRIES", 4)
    stock(table, SET)
    stock(table, SET)
    assert send(table, json.dumps([RAIDER]).encode()).status_code == 413
    assert len(additions(table.id)) == 4


def test_an_adversary_is_read_with_the_collections_quirks(table):
    ship = {"name": "Skiff", "type": "Speeder", "characteristics": {"Silhouette": 2}}
    twin = RAIDER | {"type": "Minion", "skills": ["Melee"], "notes": "Señor"}
    report = stock(table, json.dumps([RAIDER, ship, twin], ensure_ascii=False).encode("latin-1"))
    assert report["counts"] == {"adversaries": 2}
    assert "Sand hook" in report["notes"][0]
    raider = entry(table, "adversaries", "DUNE_RAIDER")
    names = (
        "type",
        "force_rating",
        "fallen",
        "strain_threshold",
        "melee_defense",
        "ranged_defense",
    )
    assert [raider[name] for name in names] == ["nemesis", 3, True, 12, 2, 1]
    assert [(one["name"], one["ranks"], one["characteristic"]) for one in raider["skills"]] == [
        ("ranged_light", 2, ""),
        ("lightsaber", 3, "willpower"),
        ("skulduggery", 1, ""),
    ]
    talents = {one["name"]: one["ranks"] for one in raider["talents"]}
    assert talents == {"Adversary": 2, "Reflect": 5, "Reflect (Improved)": 1}
    assert [(one["damage"], one["adds_brawn"]) for one in raider["weapons"]] == [
        (3, True),
        (2, True),
    ]
    assert (raider["powers"][0]["name"], raider["powers"][0]["description"]) == ("Move", "[boost]")


def test_players_never_see_adversaries(table):
    assert table.owner.send("GET", f"{table.path}/catalogue/adversaries").status_code == 404
    for page in ("?kind=adversaries", "entry?kind=adversaries&key=PLAIN_DARK_ADEPT"):
        assert table.owner.browser.get(f"{table.path}/catalogue/{page}").status_code == 404
    assert b"Adversaries" not in table.owner.browser.get(f"{table.path}/catalogue/").content


def restored(table, by):
    archive = by.send("GET", f"{table.path}/export").getvalue()
    reply = by.api.post("/api/v1/campaigns/restore", {"file": SimpleUploadedFile("a.zip", archive)})
    return additions(reply.json()["id"])


def test_the_archive_carries_what_its_reader_may_see(table):
    stock(table, SET | {"raiders.json": [RAIDER]})
    held = additions(table.id)
    assert len(held) == 5
    assert restored(table, table.gm) == held
    assert restored(table, table.owner) == [row for row in held if row[0] != "adversaries"]


def test_a_copy_needs_a_gm_at_both_ends_and_outlives_its_source(table):
    stock(table, SET)
    held, other = additions(table.id), Table("force_and_destiny")
    theirs = table.owner.ok("POST", "/campaigns", {"name": "B", "systems": [table.system]})["id"]
    source = {"campaign": table.id}
    assert (
        table.owner.send("POST", f"/campaigns/{theirs}/catalogue-copies", source).status_code == 422
    )
    other.gm.ok("POST", f"{other.path}/catalogue-copies", source)
    table.gm.send("DELETE", table.path)
    assert [additions(pk) for pk in (table.id, theirs, other.id)] == [[], [], held]


def test_the_real_samples(table):
    report = stock(table, sample("catalogues/oggdude-data.zip"))
    wanted = {"species": 119, "specializations": 129, "talents": 631, "armor": 112, "gear": 610}
    assert (report["counts"] | wanted, report["skipped"]) == (report["counts"], [])
    report = stock(table, sample("catalogues/adversaries.zip"))
    assert (report["counts"], report["skipped"]) == ({"adversaries": 90}, [])
