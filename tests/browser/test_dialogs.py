"""A dialog sends what it shows and what was changed, and outlasts Escape and lost connections."""

import pytest
from playwright.sync_api import expect

from tests.servers import eventually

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


def test_an_edit_warns_before_it_overwrites_a_purchase(scene):
    _, dialog = scene.tab("force")
    scene.ask("force_powers.edit?")
    dialog.get_by_label("Upgrades").fill("Strength")
    power = scene.sheet()["force_powers"][0]["id"]
    scene.gm.act(scene.kira, f"{KEY}.upgrade", power=power, name="Range")
    expect(dialog).to_contain_text("Upgrades was changed meanwhile. Saving replaces this: “Range”")
    expect(dialog.get_by_label("Upgrades")).to_have_value("Strength")


def test_a_stepper_reads_a_printed_minus_and_keeps_to_its_limits(scene):
    _, dialog = scene.tab("force")
    scene.ask(".conflict?")
    dialog.get_by_label("Something else").check()
    box = dialog.get_by_role("textbox", name="Conflict")
    box.fill("−2")
    box.press("ArrowUp")
    expect(box).to_have_value("-1")
    scene.page.keyboard.press("Escape")
    scene.ask(".skill?skill=cool")
    ranks = dialog.locator(".field", has_text="Ranks")
    ranks.get_by_role("button", name="Less").click()
    ranks.get_by_role("button", name="More").click()
    expect(ranks.get_by_role("textbox")).to_have_value("1")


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


def test_a_check_offline_hides_its_odds_and_takes_physical_dice(scene, screenshot, check_access):
    page, dialog = scene.tab("skills")
    scene.ask(".check?skill=cool")
    expect(dialog.get_by_text("to succeed")).to_be_visible()
    page.context.set_offline(True)
    dialog.get_by_label("I rolled physical dice").check()
    expect(dialog.get_by_text("to succeed")).to_be_hidden()
    expect(dialog.get_by_text("odds and costs cannot be shown")).to_be_visible()
    dialog.get_by_label("Success", exact=True).fill("+2")
    screenshot(page, "dialog-offline", full_page=False)
    check_access(page)
    dialog.get_by_role("button", name="Roll", exact=True).click()
    page.context.set_offline(False)
    expect(dialog).to_be_hidden()
    expect(page.locator("#toast")).to_contain_text("2 success")
    expect(page.locator("#toast")).to_contain_text("physical dice")


def test_a_custom_skill_is_added_renamed_and_removed(scene, screenshot):
    page, dialog = scene.tab("skills")
    page.get_by_role("button", name="Edit", exact=True).click()
    page.get_by_role("button", name="Add a custom skill").click()
    with page.expect_response(lambda reply: "skill=Lore" in reply.url):
        dialog.get_by_label("Skill", exact=True).fill("Lore")
    dialog.get_by_role("button", name="Add", exact=True).click()
    expect(dialog).to_contain_text("already has a skill called Lore")
    dialog.get_by_label("Skill", exact=True).fill("Lore Of Ships")
    dialog.get_by_label("Ranks").fill("2")
    scene.submit("Add")
    scene.ask(".skill?skill=lore_of_ships")
    dialog.get_by_label("Name").fill("Shiplore")
    screenshot(page, "dialog-custom-skill", full_page=False)
    scene.submit("Save")
    assert scene.sheet()["skills"] == {"shiplore": 2}
    scene.ask(".skill?skill=shiplore")
    scene.submit("Remove")
    expect(page.locator("#toast")).to_contain_text("no longer has")
    assert scene.sheet()["skills"] == {}


def test_a_journal_draft_outlasts_escape_and_stays_private(scene, screenshot, check_access):
    page, dialog = scene.visit(f"/campaigns/{scene.campaign}/journal")
    scene.ask("journal.write")
    dialog.get_by_label("Text").fill("I saw the holocron.")
    dialog.get_by_label("Private").check()
    page.keyboard.press("Escape")
    page.reload()
    scene.ask("journal.write")
    expect(dialog.get_by_label("Text")).to_have_value("I saw the holocron.")
    expect(dialog.get_by_label("Private")).to_be_checked()
    screenshot(page, "dialog-draft", full_page=False)
    check_access(page)
    scene.submit("Save")
    expect(page.locator("#live")).to_contain_text("I saw the holocron.")
    scene.ask("journal.write")
    expect(dialog.get_by_label("Text")).to_have_value("")
    dialog.get_by_label("Text").fill("Never mind.")
    page.keyboard.press("Escape")
    scene.ask("journal.write")
    dialog.get_by_role("button", name="Discard it").click()
    expect(dialog.get_by_label("Text")).to_have_value("")


def test_enter_in_a_d10_box_moves_on_and_0_is_10(scene):
    scene.gm.act_on_campaign(scene.campaign, "session.start")
    scene.gm.act(scene.kira, f"{KEY}.conflict", amount=3)
    _, dialog = scene.visit(f"/campaigns/{scene.campaign}", scene.gm)
    scene.ask("session.end")
    dialog.get_by_label("Physical d10").fill("0")
    dialog.get_by_label("Physical d10").press("Enter")
    expect(dialog.get_by_label("XP if different")).to_be_focused()
    expect(dialog).to_contain_text("10 − 3")
    assert scene.sheet()["morality"] == 50
    scene.submit("End the session")
    assert scene.sheet()["morality"] == 57


def test_a_home_screen_app_hands_a_download_to_the_share_sheet(scene):
    page, _ = scene.visit(f"/characters/{scene.kira}?tab=profile")
    page.evaluate("navigator.standalone = true; navigator.share = undefined")
    link = page.get_by_role("link", name="Download", exact=True)
    link.click()
    expect(page.locator("#toast")).to_contain_text("Open it in Safari")
    page.evaluate("void (navigator.share = async ({ files }) => { window.shared = files[0] })")
    link.click()
    eventually(lambda: page.evaluate("'shared' in window"))
    assert page.evaluate("shared.name").endswith(".json")
    assert "Kira" in page.evaluate("shared.text()")
