"""A player's downloads hold what that player may see, and nothing that counts the rest."""

import json

import pytest

from forcesheet.campaigns.models import Character, Portrait
from tests.exchange.archives import download, export, restore, unpack, without_ids
from tests.exchange.stories import portrait, story
from tests.tables import Table

pytestmark = pytest.mark.django_db


def words_in(archive):
    return str(unpack(archive))


def contents(table, person):
    files = unpack(export(table, by=person))
    del files["manifest.json"]["exported"]
    sheets = [download(person, f"{one.path}/export") for one in (table.kira, table.vex)]
    tables = [download(person, f"{table.path}/{name}.csv") for name in ("party", "history")]
    return files, sheets, *tables


def test_only_the_gms_files_hold_the_gms_secrets():
    table = story()
    assert "Inquisitor" not in str(contents(table, table.owner))
    for held in contents(table, table.gm):
        assert "Inquisitor" in str(held)


def test_nothing_that_the_gm_does_in_secret_shows_in_a_players_files():
    table = story()
    before = contents(table, table.owner)
    spy = table.character("Spy", npc=True, gear=[{"name": "Knife"}])
    spy.act("character.portrait", image=portrait("navy"))
    table.kira.act("character.edit", by=table.gm, gm_notes="Watched")
    table.act("campaign.edit", spycraft={"gm_action_dice": 7})
    table.act("spycraft.targets.add", name="Probe droid", secret=True)
    table.act("journal.write", text="They suspect nothing.", private=True)
    table.act("journal.write", by=table.teammate, text="Kira worries me.", private=True)
    table.undo(table.villain.last_event)
    assert contents(table, table.owner) == before


def test_ids_leave_no_gaps_where_secrets_are():
    table = story()
    table.character("Latecomer", gear=[{"name": "Rope"}])
    files = unpack(export(table, by=table.owner))
    for name in ("character", "event"):
        ids = [row["id"] for row in files[f"tables/campaigns.{name}.jsonl"]]
        assert ids == list(range(1, len(ids) + 1))


def test_a_private_entry_leaves_only_with_its_author():
    table = story()
    assert "holocron" in words_in(export(table, by=table.owner))
    for other in (table.gm, table.teammate):
        assert "holocron" not in str(contents(table, other))
        assert "We reach Ossus" in words_in(export(table, by=other))


def test_the_draft_of_a_shared_entry_stays_private():
    table = story()
    entry = table.act("journal.write", by=table.owner, text="I hate Vex.", private=True)["entry"]
    table.act("journal.edit", by=table.owner, id=entry, text="Vex means well.")
    table.act("journal.share", by=table.owner, id=entry)
    words = words_in(export(table))
    assert ("means well" in words, "hate" in words) == (True, False)


def test_a_hidden_characters_portrait_stays_behind():
    table = story()
    hidden = Portrait.objects.get(pk=Character.objects.get(pk=table.villain.id).portrait_id)
    files = unpack(export(table, by=table.owner))
    images = [data for name, data in files.items() if name.startswith("portraits/")]
    assert (len(images), bytes(hidden.image) in images) == (2, False)


def test_a_players_copy_restores_as_that_player_saw_it():
    table = story()
    copy = restore(export(table, by=table.owner))
    assert list(copy.cast) == ["Kira Réva", "Vex"]
    seen = [one["summary"] for one in table.events(by=table.owner)]
    told = [one["summary"] for one in copy.gm.ok("GET", f"{copy.path}/events")["items"]]
    assert (told[1:], "a player’s copy" in told[0]) == (seen, True)
    kira = copy.cast["Kira Réva"]
    assert without_ids(kira.read()["gurps"]) == without_ids(table.kira.read()["gurps"])
    then = copy.gm.ok("GET", f"{kira.path}?session=1")
    assert then["force_and_destiny"]["morality"] == 56
    copy.act("time.advance", seconds=600)
    copy.act("session.end")


def test_an_open_secret_roll_is_not_in_a_players_copy():
    table = Table("spycraft", secret_checks=True)
    kira = table.character(force_ranks=4, focuses=["sense"], vitality_max=30)
    kira.act("check", by=table.gm, check="sense", dice=[17])
    assert '"roll_natural": 17' in json.dumps(unpack(export(table)))
    mine = export(table, by=table.owner)
    assert "roll_natural" not in words_in(mine)
    restore(mine).act("time.advance", seconds=60)


def test_someone_hidden_again_takes_their_rows_and_changes_with_them():
    table = story()
    table.villain.act("character.edit", revealed=True, name="Stranger")
    table.villain.act("character.edit", force_and_destiny={"species": "Pau’an"})
    table.act("journal.write", by=table.owner, text="Who is he?", character=table.villain.id)
    table.villain.act("character.edit", revealed=False)
    files = unpack(export(table, by=table.owner))
    assert "Pau’an" not in str(files["tables/campaigns.change.jsonl"])
    assert list(restore(export(table, by=table.owner)).cast) == ["Kira Réva", "Vex"]
