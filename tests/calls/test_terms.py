"""A roll that answers a call takes its terms and secrecy, however it was begun."""

import pytest

from forcesheet.calls.models import CalledRoll
from tests.systems.spycraft.playing import agent, latest, roll
from tests.tables import Table

pytestmark = pytest.mark.django_db
NOTICE = {"check": "skill", "skill": "notice"}
HTMX = {"HX-Request": "true"}


@pytest.fixture
def table():
    return Table("spycraft")


@pytest.fixture
def kira(table):
    """Her Notice is d20 + 1."""
    return agent(table, wisdom=10, skills={"notice": 1})


def waiting():
    return CalledRoll.objects.filter(answered=False).count()


def call(table, character, action="check", **terms):
    return table.act(f"{action}_call", characters=[character.id], **terms)["number"]


@pytest.mark.parametrize("own", [{}, {"dc": 5, "secret": False}])
def test_a_secret_call_is_answered_in_secret_at_its_dc(table, kira, own):
    call(table, kira, **NOTICE, dc=18, secret=True)
    assert kira.odds("check", **NOTICE, **own)["success"] == 0.2
    outcome = kira.act("check", **NOTICE, **own, dice=[12])
    assert (outcome["secret"], outcome["result"], waiting()) == (True, None, 0)
    assert "13 against DC 18" in latest(table)
    assert "13" not in latest(table, table.owner)


def test_a_dialog_shows_the_call_in_place_of_its_fields(table, kira):
    number = call(table, kira, **NOTICE, dc=18, secret=True)
    address, browser = f"{kira.path}/actions/spycraft.check", table.owner.browser
    for opening in (NOTICE, {"call": number}):
        page = browser.get(address, opening, headers=HTMX).content.decode()
        assert ("Roll something else" in page, "20%" in page) == (True, True)
        assert ('name="dc"' in page, 'name="secret"' in page) == (False, False)
    page = browser.get(address, NOTICE | {"call": 0}, headers=HTMX).content.decode()
    assert ("Answer the call" in page, 'name="dc"' in page) == (True, True)


def test_something_else_leaves_the_call_waiting(table, kira):
    call(table, kira, **NOTICE, dc=18, secret=True)
    outcome = kira.act("check", **NOTICE, dc=5, call=0, dice=[12])
    assert (outcome["dc"], outcome["result"], waiting()) == (5, 13, 1)


def test_the_oldest_call_is_answered_unless_one_is_named(table, kira):
    numbers = [call(table, kira, **NOTICE, dc=dc) for dc in (10, 15, 20)]
    assert roll(kira, "skill", 9, skill="notice", call=numbers[1])["dc"] == 15
    assert roll(kira, "skill", 9, skill="Notice")["dc"] == 10
    assert kira.refusal("check", check="speed", call=numbers[2])[0] == 409


def test_a_roll_for_a_call_that_has_closed_is_not_made_openly(table, kira):
    number = call(table, kira, **NOTICE, dc=18, secret=True)
    table.act("call.close", number=number)
    assert kira.refusal("check", **NOTICE, dc=18, call=number)[0] == 409


@pytest.mark.parametrize(("called", "result"), [(0, 15), (-4, 9)])
def test_a_modifier_is_the_players_only_if_the_gm_set_none(table, kira, called, result):
    call(table, kira, **NOTICE, dc=18, modifier=called)
    assert kira.act("check", **NOTICE, modifier=2, dice=[12])["result"] == result


def test_every_system_takes_the_calls_difficulty():
    table = Table("force_and_destiny", "gurps", "mutants_masterminds")
    kira = table.character()
    call(table, kira, skill="cool", difficulty=4)
    assert kira.act("check", skill="Cool", difficulty=1)["pool"]["difficulty"] == 4
    call(table, kira, "gurps.attribute", modifier=-3)
    assert kira.act("gurps.attribute", attribute="perception")["effective"] == 10
    assert kira.act("gurps.attribute", attribute="Will", modifier=5)["effective"] == 7
    call(table, kira, "mutants_masterminds.check", check="reflex", dc=25)
    assert kira.act("mutants_masterminds.check", check="reflex")["dc"] == 25


@pytest.mark.parametrize(
    "passing", [["mission.end"], ["session.start"], ["session.start", "session.end"]]
)
def test_a_call_lapses_for_good(table, kira, passing):
    call(table, kira, **NOTICE, dc=18)
    for action in passing:
        table.act(action)
    assert kira.act("check", **NOTICE, dc=5, dice=[12])["dc"] == 5


def test_a_call_follows_a_skill_that_is_renamed():
    table = Table("gurps")
    kira = table.character(skills=[{"name": "Stelth", "level": 12}])
    call(table, kira, "skill", skill="Stelth", modifier=-2)
    kira.act("skills.edit", id=kira["skills"][0]["id"], name="Stealth")
    assert CalledRoll.objects.get().title == "Stealth · modifier −2"
    assert kira.act("skill", skill="Stealth")["effective"] == 10


def test_a_call_goes_only_to_those_who_play_its_system():
    table = Table("force_and_destiny", "gurps")
    kira, dai = table.character(), table.character("Dai")
    dai.act("character.edit", systems=["gurps"])
    assert table.refusal("check_call", characters=[dai.id], skill="cool")[0] == 409
    table.act("check_call", characters=[kira.id, dai.id], skill="cool")
    assert CalledRoll.objects.get().character_id == kira.id


def test_a_call_follows_a_check_of_the_gms_that_is_renamed(table, kira):
    table.set(checks=[{"name": "Farsight"}])
    call(table, kira, check="farsight", dc=15, modifier=-4)
    table.act("checks.edit", id=table["checks"][0]["id"], name="Foresight")
    assert CalledRoll.objects.get().title.startswith("Foresight")
    assert kira.act("check", check="Foresight", dice=[10])["result"] == 16
    assert waiting() == 0
