import re

import pytest

from forcesheet.pages.party import SCREEN_FEED_LENGTH
from tests.tables import Table

pytestmark = pytest.mark.django_db


def section(text, name):
    return text.partition(f'id="{name}"')[2].partition("</section>")[0]


def huge_roll(text):
    return text.partition("verdict--huge")[2].partition("</div>")[0]


def test_non_player_characters_stand_apart_from_the_party():
    table = Table("force_and_destiny")
    kira, vex = table.character(), table.character("Vex", npc=True)
    text = table.gm.browser.get(table.path).text
    cards = [re.findall(r'id="card-(\d+)"', section(text, side)) for side in ("party", "others")]
    assert cards == [[str(kira.id)], [str(vex.id)]]
    assert 'id="others"' not in table.owner.browser.get(table.path).text


@pytest.mark.parametrize("system", ["force_and_destiny", "gurps"])
def test_a_call_opens_on_the_system_in_view(system):
    table = Table("force_and_destiny", "gurps")
    table.character()
    text = table.gm.browser.get(f"{table.path}?system={system}").text
    assert re.findall(r"(\w+)\.\w+_call", text)[0] == system


def test_what_waits_shows_whichever_system_is_in_view():
    table = Table("force_and_destiny", "gurps")
    table.character().act("force_roll", dice=["D"])
    text = table.gm.browser.get(f"{table.path}?system=gurps").text
    assert "Choosing from" in section(text, "waiting")


def test_the_shared_screen_shows_the_latest_roll_that_everyone_may_see():
    table = Table("force_and_destiny")
    kira = table.character()
    kira.act("check", skill="cool", difficulty=2)
    kira.act("check", by=table.gm, skill="vigilance", difficulty=2, secret=True)
    kira.act("harm", wounds=1)
    text = table.gm.browser.get(f"{table.path}/screen").text
    assert "Cool" in huge_roll(text)
    assert "Vigilance" not in text


def test_the_latest_roll_outlasts_the_shared_screens_feed():
    table = Table("force_and_destiny")
    kira = table.character()
    kira.act("check", skill="cool", difficulty=2)
    for step in [1, -1] * SCREEN_FEED_LENGTH:
        kira.act("harm", wounds=step)
    assert "Cool" in huge_roll(table.gm.browser.get(f"{table.path}/screen").text)


def test_the_shared_screen_drops_the_roll_of_someone_who_is_hidden_again():
    table = Table("force_and_destiny")
    kira, vex = table.character(), table.character("Vex", npc=True)
    vex.act("character.edit", by=table.gm, revealed=True)
    kira.act("check", skill="cool", difficulty=2)
    vex.act("check", by=table.gm, skill="vigilance", difficulty=2)
    assert "Vex" in huge_roll(table.gm.browser.get(f"{table.path}/screen").text)
    vex.act("character.edit", by=table.gm, revealed=False)
    text = table.gm.browser.get(f"{table.path}/screen").text
    assert "Cool" in huge_roll(text)
    assert "Vex" not in text
