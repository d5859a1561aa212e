"""Pages that update each other, and what happens when a connection or a finger slips."""

import pytest
from playwright.sync_api import expect

from tests.servers import eventually

HARM = "force_and_destiny.harm"


class Scene:
    def __init__(self, people, phone):
        self.gm, self.player = people.gm, people.player
        self.campaign = self.gm.campaign("force_and_destiny", players=[self.player])
        self.kira = self.player.character(self.campaign, "Kira")
        self.page = phone(self.player, f"/characters/{self.kira}")
        self.page.wait_for_selector("html[data-connected]:not([data-busy])")
        self.tracker = self.page.locator("#tracker")

    def read(self, field):
        sheet = self.gm.get(f"/characters/{self.kira}")
        return sheet.get(field, sheet["force_and_destiny"].get(field))

    def shows_strain(self, amount):
        expect(self.tracker.locator(".bar", has_text="Strain").locator("b")).to_have_text(
            str(amount)
        )


@pytest.fixture
def scene(people, phone):
    return Scene(people, phone)


def test_someone_elses_change_is_shown_and_spoken_and_spares_a_draft(scene):
    scene.page.get_by_role("link", name="Profile").click()
    notes = scene.page.get_by_label("Notes")
    notes.press_sequentially("Owes Dace a")
    scene.gm.act(scene.kira, HARM, strain=3)
    scene.shows_strain(3)
    expect(scene.page.locator("#speech")).to_contain_text("3 strain")
    scene.page.keyboard.type(" favour")
    expect(notes).to_have_value("Owes Dace a favour")
    notes.blur()
    eventually(lambda: scene.read("notes") == "Owes Dace a favour")


def test_taps_made_offline_are_shown_as_unsent_and_apply_once(scene, screenshot):
    page = scene.page
    page.context.set_offline(True)
    for _ in range(2):
        page.get_by_role("button", name="Strain plus 1").click()
    expect(page.locator("#connection")).to_contain_text("2 unsent changes")
    screenshot(page, "offline", full_page=False)
    scene.gm.act(scene.kira, HARM, strain=4)
    page.context.set_offline(False)
    scene.shows_strain(6)
    expect(page.locator("#connection")).to_be_empty()
    assert scene.read("strain") == 6


def test_a_tap_whose_answer_was_lost_applies_once_even_after_a_reload(scene):
    def deliver_and_lose_the_answer(route):
        route.fetch()
        route.abort()

    scene.page.route("**/actions/**", deliver_and_lose_the_answer)
    scene.page.get_by_role("button", name="Strain plus 1").click()
    expect(scene.page.locator("#connection")).to_contain_text("1 unsent change")
    scene.page.unroute_all(behavior="wait")
    scene.page.reload()
    scene.page.wait_for_selector("html[data-connected]:not([data-busy])")
    assert scene.read("strain") == 1
    assert ":change:" not in scene.page.evaluate("Object.keys(localStorage).join()")


def test_a_double_tap_acts_once(scene, desktop):
    dashboard = desktop(scene.gm, f"/campaigns/{scene.campaign}")
    dashboard.get_by_role("button", name="+1 minute").dblclick()
    expect(dashboard.locator(".dashboard__head")).to_contain_text("0:01:00 on the clock")
    dashboard.wait_for_selector("html:not([data-busy])")
    assert scene.gm.get(f"/campaigns/{scene.campaign}")["clock"] == 60


def test_long_text_saves_and_past_the_limit_stays_in_its_box(scene, screenshot, check_access):
    scene.page.get_by_role("link", name="Profile").click()
    notes = scene.page.get_by_label("Notes")
    notes.fill("x" * 5_000)
    notes.blur()
    eventually(lambda: len(scene.read("notes")) == 5_000)
    notes.fill("y" * 20_001)
    notes.blur()
    expect(scene.page.locator(".field__error")).to_have_text(
        "Notes hold at most 20,000 characters."
    )
    scene.gm.act(scene.kira, HARM, strain=1)
    scene.shows_strain(1)
    expect(notes).to_have_value("y" * 20_001)
    screenshot(scene.page, "refused")
    check_access(scene.page)


def test_a_player_undoes_their_last_change(scene):
    scene.page.get_by_role("button", name="Strain plus 1").click()
    scene.page.locator("#toast").get_by_role("button", name="Undo").click()
    expect(scene.page.locator("#toast")).to_contain_text("Undone")
    scene.shows_strain(0)


def test_the_gm_sees_who_is_connected_and_everyone_stays_listed(scene, desktop):
    card = desktop(scene.gm, f"/campaigns/{scene.campaign}").locator(f"#card-{scene.kira}")
    expect(card).to_contain_text("connected")
    scene.page.close()
    expect(card).to_contain_text("offline")


def test_a_removed_players_page_closes_on_them(scene, desktop):
    settings = desktop(scene.gm, f"/campaigns/{scene.campaign}/settings")
    settings.locator("#people").get_by_role("button", name="Remove").click()
    expect(settings.get_by_role("dialog")).to_contain_text("Remove Dev?")
    settings.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(scene.page.locator("h1")).to_have_text("Your campaigns")
