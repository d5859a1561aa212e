"""A second import applies what changed in the file, and keeps what happened in play."""

import base64
import re

import pytest

from forcesheet.campaigns.models import Character
from tests.actions.examples.core import png
from tests.importing.uploading import OREN, SELA, arrive, changed, columns, imported
from tests.tables import Table, stored

STRONGER = (
    "<PurchasedRanks>2</PurchasedRanks><ForChars>",
    "<PurchasedRanks>3</PurchasedRanks><ForChars>",
)


def update(table, character, content):
    return imported(table, content, character=character.id)


def test_the_same_file_changes_nothing(table):
    sela = arrive(table, SELA)
    before = stored()
    update(table, sela, SELA)
    assert stored() == before
    assert "Nothing changes" in table.events()[0]["summary"]


def test_the_build_follows_the_file_and_the_condition_stays(table):
    sela = arrive(table, SELA)
    table.act("session.start")
    sela.act("conflict", amount=2, reason="Lied")
    table.act("session.end", characters={sela.id: {"die": 9}})
    sela.act("harm", wounds=4, strain=1)
    sela.act("conflict", amount=3, reason="Stole")
    reply = update(table, sela, changed(SELA, STRONGER, (">62<", ">20<")))
    assert sela["brawn", "morality", "conflict", "wounds", "strain"] == (4, 69, 3, 4, 1)
    assert reply["kept"] == ["Morality: 69 here, 20 in the file."]
    newest, *older = columns(table.events(f"?character={sela.id}"), "summary")
    assert "Brawn: 3 → 4" in newest
    assert any("Lied" in summary for summary in older)


def test_morality_follows_the_file_until_the_first_session(table):
    sela = arrive(table, SELA)
    update(table, sela, changed(SELA, (">62<", ">29<")))
    assert sela["morality", "alignment"] == (29, "dark")


def test_an_update_can_be_undone(table):
    sela = arrive(table, SELA)
    before = stored()
    reply = update(table, sela, changed(SELA, STRONGER, ("DATAPAD", "BINDERS"), ("SABACC", "MED")))
    assert sela["skills"] == {"lightsaber": 2, "ranged_light": 2, "medicine": 1}
    assert table.undo(reply["event"], by=table.owner).status_code == 200
    assert stored() == before


def test_gear_and_credits_are_merged(table):
    sela = arrive(table, SELA)
    sela.set(credits=40, gear=[{"name": "Stimpack", "quantity": 1}, {"name": "Holocron"}])
    bought = changed(SELA, ("</Gear>", "<CharGear><ItemKey>BINDERS</ItemKey></CharGear></Gear>"))
    for _ in range(2):
        update(table, sela, bought)
        gear = columns(sela["gear"], "name", "quantity")
        assert gear == [("Stimpack", 1), ("Holocron", 1), ("Binders", 1)]
        assert sela["credits"] == 40

    update(table, sela, changed(SELA, ("<Count>3<", "<Count>5<"), (">1250<", ">1220<")))
    assert columns(sela["gear"], "name", "quantity") == [("Stimpack", 1 + 2), ("Holocron", 1)]
    assert sela["credits"] == 40 - 30


def test_xp_earned_here_can_be_spent_in_the_generator(table):
    sela = arrive(table, SELA)
    table.act("session.start")
    table.act("session.end", characters={sela.id: {"die": 1, "xp": 20}})
    update(table, sela, SELA)
    assert sela["xp_total", "xp"] == (170, 25)
    spent = changed(SELA, (">145<", ">160<"))
    update(table, sela, spent)
    assert sela["xp_total", "xp"] == (170, 10)
    update(table, sela, changed(spent, ("<PurchasedRanks>50<", "<PurchasedRanks>70<")))
    assert sela["xp_total", "xp"] == (170, 10)


def test_what_was_typed_over_stays_in_a_session_or_between_them(table):
    sela = arrive(table, SELA)
    sela.set(brawn=5, story="Rewritten.", skills={"ranged_light": 4, "cool": 1})
    table.act("session.start")
    sela.set(soak=6, skills={"lightsaber": 3})
    update(table, sela, SELA)
    assert sela["brawn", "soak", "story"] == (5, 6, "Rewritten.")
    assert sela["skills"] == {"lightsaber": 3, "ranged_light": 4, "sabacc": 1, "cool": 1}


def test_a_character_made_by_hand_takes_the_file_and_keeps_the_rest(table):
    kira = table.character(wounds=2, duty="Scouting", gear=[{"name": "datapad"}, {"name": "Rope"}])
    update(table, kira, SELA)
    assert (kira.read()["name"], *kira["willpower", "wounds", "duty"]) == (
        "Séla Voss",
        7,
        2,
        "Scouting",
    )
    assert columns(kira["gear"], "name") == ["Datapad", "Rope", "Stimpack"]


def test_a_file_without_a_name_leaves_the_name(table):
    kira = table.character()
    update(table, kira, re.sub(b"<CharName>.*</CharName>", b"", SELA))
    assert kira.read()["name"] == "Kira"


def test_a_portrait_chosen_here_outlasts_the_files_old_one(table):
    pictured = changed(SELA, ("<Portrait>", f"<Portrait>{base64.b64encode(png()).decode()}"))
    sela = arrive(table, pictured)
    sela.act("character.portrait", image=base64.b64encode(png((9, 30))).decode())
    chosen = Character.objects.get().portrait_id
    update(table, sela, pictured)
    assert Character.objects.get().portrait_id == chosen


def test_gurps_pools_and_dark_side_points_stay(gurps):
    oren = arrive(gurps, OREN)
    oren.set(hp=3, fp=5, dark_side_points=4)
    update(
        gurps,
        oren,
        changed(OREN, ('"level": 11', '"level": 15'), ('"current": 9', '"current": 12')),
    )
    assert oren["hp", "fp", "dark_side_points"] == (3, 5, 4)
    assert columns(oren["skills"], "level") == [14, 12, 15]


def test_sets_are_merged_and_a_gms_notes_stay_out_of_the_players_history(db):
    table = Table("spycraft")

    def send(focuses, notes, character=None):
        sheet = {
            "name": "Vex",
            "gm_notes": notes,
            "spycraft": {"force_ranks": 4, "focuses": focuses},
        }
        return table.act("character.import", characters=[{"sheet": sheet, "character": character}])

    [vex] = send(["sense", "stun"], "A spy")["characters"]
    table.gm.ok(
        "PATCH", f"/characters/{vex}", {"spycraft": {"focuses": ["sense", "stun", "speed"]}}
    )
    send(["sense", "endurance"], "A double agent", vex)
    [sheet] = table.read()["characters"]
    assert set(sheet["spycraft"]["focuses"]) == {"sense", "speed", "endurance"}
    assert "GM notes" in table.events()[0]["summary"]
    assert "GM notes" not in str(table.events(by=table.owner))


def test_the_force_added_here_outlasts_a_file_that_has_none(gurps):
    mundane = changed(OREN, ("Force Attuned", "Luck"))
    oren = arrive(gurps, mundane)
    oren.set(force_attuned=True, force_power=2)
    update(gurps, oren, mundane)
    assert oren["force_attuned", "force_power"] == (True, 2)


@pytest.mark.parametrize("guess", [True, False])
def test_an_update_does_not_tell_a_player_a_secret(table, guess):
    kira = table.character()
    kira.set(triggered=True)
    arrival = {"character": kira.id, "sheet": {"force_and_destiny": {"triggered": guess}}}
    assert table.refusal("character.import", by=table.owner, characters=[arrival])[0] == 403


def test_a_former_player_cannot_undo_their_update(table):
    sela = arrive(table, SELA)
    event = update(table, sela, changed(SELA, STRONGER))["event"]
    sela.act("character.hand_over", by=table.gm, member=table.member(table.teammate).pk)
    assert table.undo(event, by=table.owner).status_code == 403
