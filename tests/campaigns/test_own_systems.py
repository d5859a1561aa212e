import pytest
from django.urls import reverse

from forcesheet.campaigns.models import Effect
from tests.tables import Table

HTMX = {"HX-Request": "true"}


@pytest.fixture
def table(db):
    return Table("force_and_destiny", "gurps")


@pytest.fixture
def dai(table):
    dai = table.character("Dai")
    dai.act("character.edit", systems=["gurps"])
    return dai


def test_a_character_follows_the_campaign_until_they_choose(table, dai):
    kira = table.character()
    kira.act("character.edit", systems=kira.read()["systems"])
    table.act("campaign.edit", systems=["force_and_destiny", "spycraft", "gurps"])
    assert kira.read()["systems"] == ["force_and_destiny", "spycraft", "gurps"]
    assert (dai.read()["systems"], dai["morality"]) == (["gurps"], 50)
    table.act("campaign.edit", systems=["spycraft"])
    assert dai.read()["systems"] == ["spycraft"]


@pytest.mark.parametrize(("systems", "status"), [([], 422), (["chess"], 422), (["spycraft"], 409)])
def test_only_the_campaigns_systems_can_be_chosen(table, dai, systems, status):
    assert dai.refusal("character.edit", systems=systems)[0] == status
    assert table.refusal("character.create", systems=systems)[0] == status


@pytest.mark.parametrize("page", ["{dai}", "{dai}/print", "{table}/screen"])
def test_pages_leave_out_other_systems(table, dai, page):
    text = table.owner.browser.get(page.format(dai=dai.path, table=table.path)).text
    assert ("FP" in text, "Morality" in text, "Strain" in text) == (True, False, False)


def test_a_past_sheet_opens_on_the_characters_own_system(table, dai):
    table.act("session.start")
    table.act("session.end")
    text = table.owner.browser.get(reverse("past", args=[dai.id, 1])).text
    assert ('id="tab-gurps.' in text, "tab-force_and_destiny" in text) == (True, False)


def test_the_dashboard_narrows_to_a_systems_players(table, dai):
    kira = table.character()
    text = table.gm.browser.get(f"{table.path}?system=force_and_destiny").text
    assert (f'id="card-{kira.id}"' in text, f'id="card-{dai.id}"' in text) == (True, False)


def test_a_session_rolls_only_for_a_systems_players(table, dai):
    kira = table.character(morality=75)
    table.act("session.start")
    kira.act("destiny_roll", dice=["L"])
    # A paragon adds a point once everyone has rolled.
    assert table["destiny_light"] == 2
    dialog = table.gm.browser.get(table.route("session.end"), headers=HTMX).text
    assert [f"characters.{one.id}.die" in dialog for one in (kira, dai)] == [True, False]
    table.act("session.end", everyone={"die": 7, "xp": 10})
    assert (kira["morality", "xp"], dai["morality", "xp"]) == ((82, 10), (50, 0))


@pytest.mark.parametrize("leaving", ["archive", "systems"])
def test_leaving_a_system_closes_its_open_roll(table, leaving):
    kira = table.character()
    kira.act("force_roll", dice=["L"])
    if leaving == "archive":
        kira.act("character.archive")
        kira.act("character.archive", archived=False)
    else:
        kira.act("character.edit", systems=["gurps"])
    kira.act("gurps.attribute", attribute="dodge")


@pytest.mark.parametrize("away", ["turned off", "not played", "archived"])
def test_time_passes_for_everyone(table, away):
    kira = table.character()
    kira.act("character.edit", gurps={"force_attuned": True})
    kira.act("gurps.call_dark_side")
    if away == "turned off":
        table.act("campaign.edit", systems=["force_and_destiny"])
        table.character("Made meanwhile")
    elif away == "not played":
        kira.act("character.edit", systems=["force_and_destiny"])
    else:
        kira.act("character.archive")
    table.act("time.advance", hours=1)
    assert not Effect.objects.exists()


def test_an_archived_campaigns_sheet_says_why_it_cannot_change(table, dai):
    table.act("campaign.archive")
    assert "Test is archived" in table.owner.browser.get(dai.path).text
