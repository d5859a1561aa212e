"""A dialog sends what it shows and what was changed, and outlasts Escape and lost connections."""

import pytest
from playwright.sync_api import expect

KEY = "force_and_destiny"


class Scene:
    def __init__(self, people, phone):
        self.gm, self.player = people.gm, people.player
        self.campaign = self.gm.campaign(KEY, players=[self.player])
        sheet = {"morality": 50, "force_rating": 2, "force_powers": [{"name": "Move"}]}
        self.kira = self.player.character(self.campaign, **{KEY: sheet})
        self.phone = phone

    def visit(self, path, person=None):
        self.page = self.phone(person or self.player, path)
        self.page.wait_for_selector("html[data-connected]")
        self.dialog = self.page.get_by_role("dialog")
        return self.page, self.dialog

    def tab(self, name):
        return self.visit(f"/characters/{self.kira}?tab={KEY}.{name}")

    def ask(self, address):
        """By the address of its dialog, wherever the sheet puts the button."""
        self.page.locator(f'button[hx-get*="{address}"]').first.dispatch_event("click")
        expect(self.dialog).to_be_visible()

    def submit(self, name):
        self.dialog.get_by_role("button", name=name, exact=True).click()
        expect(self.dialog).to_be_hidden()

    def sheet(self):
        return self.player.get(f"/characters/{self.kira}")[KEY]


@pytest.fixture
def scene(people, phone):
    return Scene(people, phone)


def test_an_edit_keeps_what_changed_meanwhile(scene):
    _, dialog = scene.tab("force")
    power = scene.sheet()["force_powers"][0]["id"]
    scene.ask("force_powers.edit?")
    dialog.get_by_label("Description").fill("Lifts crates.")
    scene.gm.act(scene.kira, f"{KEY}.force_powers.edit", id=power, upgrades="Range")
    expect(dialog.get_by_label("Upgrades")).to_have_value("Range")
    scene.page.route("**/*.edit?*", lambda route: route.abort())
    scene.gm.act(scene.kira, f"{KEY}.force_powers.edit", id=power, name="Shove", upgrades="Hurl")
    scene.submit("Save")
    saved = scene.sheet()["force_powers"][0]
    assert (saved["name"], saved["description"]) == ("Shove", "Lifts crates.")
    assert "Hurl" in saved["upgrades"]


def test_an_amount_does_not_follow_to_another_deed(scene):
    _, dialog = scene.tab("force")
    scene.ask(".conflict?")
    dialog.get_by_label("Something else").check()
    with scene.page.expect_response(lambda reply: "amount=1" in reply.url):
        dialog.get_by_role("textbox", name="Conflict").fill("1")
    dialog.get_by_label("Torture").check()
    scene.submit("Done")
    assert scene.sheet()["conflict"] == 10


def test_a_dialog_closes_when_its_subject_is_gone(scene):
    page, dialog = scene.tab("force")
    scene.ask(".force_roll?")
    dialog.get_by_role("button", name="Roll", exact=True).click()
    expect(dialog).to_contain_text("Choose the pips")
    scene.gm.act(scene.kira, f"{KEY}.spend")
    expect(dialog).to_be_hidden()
    expect(page.locator("#toast")).to_contain_text("no Force roll open")

    scene.ask("force_powers.edit?")
    scene.gm.act(
        scene.kira, f"{KEY}.force_powers.remove", id=scene.sheet()["force_powers"][0]["id"]
    )
    expect(dialog).to_be_hidden()
    expect(page.locator("#toast")).to_contain_text("no longer there")
