"""A character goes out as JSON and comes back the same."""

import json
import random

import pytest

from forcesheet.campaigns.models import Character
from forcesheet.campaigns.systems import all_systems
from tests.actions.examples.gurps import adept
from tests.actions.test_every_action import rolled_back
from tests.exchange.archives import (
    download,
    export,
    imported,
    restore,
    scramble,
    send_character,
    without_ids,
)
from tests.exchange.sheets import random_character
from tests.exchange.stories import story
from tests.tables import Subject, Table, stored

pytestmark = pytest.mark.django_db


def file_of(character, by=None):
    return download(by or character.gm, f"{character.path}/export")


def moved(character, table, by=None):
    reply = imported(table, file_of(character), by)
    [sheet] = reply["characters"]
    copy = Subject(f"/characters/{sheet['id']}", table.gm, table.gm, table.system)
    return copy, reply["skipped"]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("system", all_systems())
def test_any_sheet_comes_back_the_same_alone_and_in_its_campaign(system, seed):
    table = Table(system)
    character = random_character(table, system, random.Random(seed))
    sheet, blank = character.read(), table.character("Blank")
    differing = [name for name, one in blank.read()[system].items() if sheet[system][name] != one]
    assert len(differing) > 10

    copy, skipped = moved(character, Table(system))
    assert (without_ids(copy.read()), skipped) == (without_ids(sheet), [])
    files = [json.loads(file_of(one)) | {"sheet_version": ""} for one in (copy, character)]
    assert files[0] == files[1]
    assert without_ids(restore(export(table)).read()) == without_ids(table.read())


def test_a_played_character_keeps_portrait_effects_and_disadvantages():
    table = story()
    copy, skipped = moved(table.kira, Table(*all_systems()))
    original = without_ids(table.kira.read())
    # A roll can be re-rolled only in the campaign where it was made.
    original["mutants_masterminds"]["last_roll"] = None
    assert (without_ids(copy.read()), skipped) == (original, [])
    assert "Bully" in str(copy.read()["gurps"]["disadvantages"])
    assert copy.read()["spycraft"]["effects"]
    old, new = Character.objects.filter(pk__in=[table.kira.id, copy.id])
    assert old.portrait.digest == new.portrait.digest


def test_what_is_running_has_the_same_time_left_on_another_clock():
    here, there = Table("gurps"), Table("gurps")
    here.act("time.advance", seconds=5_000)
    there.act("time.advance", seconds=70)
    kira = adept(here)
    kira.act("use", ability="Move Object", dice=[3, 3, 3])
    here.act("time.advance", seconds=20)
    copy, _ = moved(kira, there)
    [running] = json.loads(file_of(copy))["in_play"]["gurps.running"]
    assert running["due_at"] == 60 - 20


def test_a_player_is_told_that_running_effects_need_a_gm():
    table, there = story(), Table(*all_systems())
    copy, skipped = moved(table.kira, there, by=there.owner)
    assert any("if a GM imports" in sentence for sentence in skipped)
    assert copy.read()["spycraft"]["effects"] == []
    assert "Bully" in str(copy.read()["gurps"]["disadvantages"])

    forged = {"sheet": {}, "in_play": json.loads(file_of(table.kira))["in_play"]}
    assert there.refusal("character.import", by=there.owner, characters=[forged])[0] == 403


def test_only_the_systems_that_a_campaign_plays_come_in():
    copy, skipped = moved(story().kira, Table("gurps"))
    assert len(skipped) == 3
    assert list(json.loads(file_of(copy))["in_play"]) == ["gurps.disadvantage"]


def test_what_involves_another_character_is_named_as_left_out():
    table = Table("gurps")
    kira, vex = adept(table), adept(table, "Vex")
    kira.act("use", ability="Move Object", target=vex.id, dice=[3, 3, 3, 6, 6, 6])
    [sentence] = moved(vex, Table("gurps"))[1]
    assert "“Move Object” stays in the campaign" in sentence


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 3}, "from a newer forcesheet"),
        ({"version": None}, "which version"),
        ({"character": []}, "Character must be"),
        ({"character": {"gurps": {"iq": 10**6}}}, "IQ must be at most"),
        ({"character": {"owner": 1}}, "no field called “owner”"),
        ({"in_play": {"campaigns.member": [{}]}}, "no “campaigns.member”"),
        ({"in_play": {"gurps.hold": [{"attacker": 1}]}}, "no “gurps.hold”"),
        ({"in_play": {"mutants_masterminds.trip": [{"character": 1}]}}, "no column"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(change, cause):
    table = Table("gurps", "mutants_masterminds")
    document = json.loads(file_of(table.character())) | change
    before = stored()
    reply = send_character(table, json.dumps(document).encode())
    assert (reply.status_code, stored()) == (422, before)
    assert cause in reply.json()["error"]


def test_random_damage_gives_a_refusal_or_a_sheet_that_works():
    table = story()
    whole, before, refused = file_of(table.kira), stored(), 0
    for seed in range(40):
        rng, document = random.Random(seed), json.loads(whole)
        scramble(rng.choice([document, document["character"], document["in_play"]]), rng)
        with rolled_back():
            reply = send_character(table, json.dumps(document).encode())
            if reply.status_code == 200:
                assert table.gm.browser.get(table.path).status_code == 200
                table.act("time.advance", seconds=600)
            else:
                assert (reply.status_code in (409, 413, 422), stored()) == (True, before), seed
                refused += 1
    assert refused > 10
