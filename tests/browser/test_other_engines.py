"""The core of play in Firefox and WebKit, with real clicks and keys."""

import pytest

from tests.browser import engines
from tests.browser.engines import ESCAPE, TAB
from tests.servers import eventually

KEY = "force_and_destiny"


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def engine(request, tmp_path_factory):
    home = tmp_path_factory.mktemp(request.param)
    with getattr(engines, request.param)(home) as page:
        page.home = home
        yield page


@pytest.fixture
def tab(engine):
    yield engine
    assert engine.run("return window.faults") == []


@pytest.fixture
def campaign(people):
    return people.gm.campaign(KEY, players=[people.player])


@pytest.fixture
def kira(people, campaign):
    return people.player.character(campaign, **{KEY: {"credits": 640, "morality": 50}})


def stored(people, character, name):
    return people.gm.get(f"/characters/{character}")[KEY][name]


def test_a_tap_is_saved_and_the_gms_change_arrives(tab, people, kira):
    tab.visit(people.player, f"/characters/{kira}")
    tab.click("Wounds plus 1")
    eventually(lambda: stored(people, kira, "wounds") == 1)
    people.gm.act(kira, f"{KEY}.harm", wounds=6)
    tab.wait_for('[data-figure="Wounds"]', "7")


def test_typing_over_a_number_replaces_it(tab, people, kira):
    tab.visit(people.player, f"/characters/{kira}?tab={KEY}.gear")
    tab.click("Credits", "input")
    tab.type(f"75{TAB}")
    eventually(lambda: stored(people, kira, "credits") != 640)
    assert stored(people, kira, "credits") == 75


def test_a_dialog_takes_signs_as_they_are_typed_and_printed(tab, people, kira):
    tab.visit(people.gm, f"/characters/{kira}?tab={KEY}.force")
    for typed, conflict in (("+5", 5), ("−2", 3)):
        tab.click(selector=f'[hx-get*="{KEY}.conflict?"]')
        tab.click(selector='label:has([name="preset"][value=""])')
        tab.click(selector='[name="amount"]')
        tab.type(typed)
        tab.click("Done")
        tab.wait_for("#toast", f"(now {conflict})")
        assert stored(people, kira, "conflict") == conflict


def test_a_check_shows_its_odds_and_rolls(tab, people, kira):
    tab.visit(people.player, f"/characters/{kira}?tab={KEY}.skills")
    tab.click(selector='[hx-get*=".check?skill=cool"]')
    tab.wait_for("dialog[open]", "to succeed")
    tab.click("I rolled physical dice")
    tab.click("Success", "input")
    tab.type("+2")
    tab.click("Roll")
    tab.wait_for("#toast", "2 success")


def test_a_journal_draft_outlasts_escape(tab, people, campaign):
    tab.visit(people.player, f"/campaigns/{campaign}/journal")
    tab.click("Write an entry")
    tab.click("Text")
    tab.type(f"a holocron{ESCAPE}")
    tab.wait_for("dialog:not([open])")
    tab.click("Write an entry")
    tab.click("Save")
    tab.wait_for("#live", "a holocron")


# WebKit's test browser asks where to save, in a window that WebDriver cannot reach.
@pytest.mark.parametrize("engine", ["firefox"], indirect=True)
def test_a_download_leaves_the_socket_open(tab, people, kira):
    tab.visit(people.player, f"/characters/{kira}?tab=profile")
    tab.run('document.addEventListener("connection", () => faults.push("The socket closed."))')
    tab.click("Download")
    eventually(lambda: list(tab.home.glob("[Kk]ira*.json")))
    people.gm.act(kira, f"{KEY}.harm", wounds=7)
    tab.wait_for('[data-figure="Wounds"]', "7")
