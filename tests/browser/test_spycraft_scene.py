import re

import pytest
from playwright.sync_api import expect

KIRA = {
    "level": 10,
    "force_ranks": 12,
    "focuses": ["endurance", "speed", "mind_trick", "telekinesis"],
    "vitality_max": 60,
    "dexterity": 14,
    "skills": {"acrobatics": 8},
}


@pytest.fixture
def scene(people):
    campaign = people.gm.campaign("spycraft", players=[people.player])
    return campaign, people.player.character(campaign, "Kira Voss", spycraft=KIRA)


def press(page, name):
    page.get_by_role("button", name=name).click()


def submit_with_dice(page, dice, button="Roll"):
    dialog = page.get_by_role("dialog")
    if button == "Roll":
        dialog.locator("#dialog-more summary").click()
    dialog.get_by_label("Physical dice").fill(dice)
    dialog.get_by_role("button", name=button, exact=True).click()
    expect(dialog).to_be_hidden()


def test_a_scene_on_a_phone_and_the_dashboard(
    scene, people, desktop, phone, screenshot, check_access
):
    campaign, kira = scene
    dashboard = desktop(people.gm, f"/campaigns/{campaign}")
    sheet = phone(people.player, f"/characters/{kira}")
    tracker, card = sheet.locator("#tracker"), dashboard.locator(f"#card-{kira}")
    screenshot(sheet, "spycraft-sheet")

    # A failed Endurance check, rescued by an action die, and then kept up.
    press(sheet, re.compile("^Endurance \\+12"))
    expect(sheet.locator(".odds")).to_contain_text("90% to succeed")
    expect(sheet.locator(".odds")).to_contain_text("2 vitality a minute")
    screenshot(sheet, "spycraft-dialog", full_page=False)
    check_access(sheet)
    submit_with_dice(sheet, "2")
    expect(tracker).to_contain_text("14 against DC 15 Failure")
    screenshot(sheet, "spycraft-open-roll", full_page=False)
    press(sheet, "Add a real die…")
    submit_with_dice(sheet, "6 1", "Add an action die")
    expect(tracker).to_contain_text("21 against DC 15 Success")
    press(sheet, "Keep it")
    expect(tracker).to_contain_text("Subdual threshold +3")
    expect(card).to_contain_text("2 vitality a minute; lasts 30 minutes")
    press(dashboard, "+1 minute")
    expect(tracker.locator(".bar").first).to_contain_text("56")

    # A secret Mind Trick: the phone waits while the GM sees the result and settles it.
    sheet.get_by_role("link", name="Force", exact=True).click()
    press(sheet, re.compile("^Mind Trick \\+12"))
    sheet.get_by_label("Target", exact=True).fill("Gate guard")
    expect(sheet.get_by_role("dialog")).to_contain_text("only the GM sees")
    submit_with_dice(sheet, "17 4")
    expect(tracker).to_contain_text("Waiting for the GM")
    expect(dashboard.locator("#waiting")).to_contain_text("29 against 4 Success")
    screenshot(sheet, "spycraft-secret", full_page=False)
    screenshot(dashboard, "spycraft-dashboard")
    check_access(dashboard)
    check_access(sheet)
    press(dashboard, "Settle in secret")
    expect(dashboard.locator("#happenings")).to_contain_text("Gate guard is friendly")
    expect(tracker).not_to_contain_text("Waiting for the GM")
    assert "friendly" not in sheet.content()
    dashboard.locator("#happenings").get_by_role("button", name="Reveal").first.click()
    expect(sheet.locator("#spy-lasting")).to_contain_text("Gate guard is friendly")

    press(dashboard, "End the scene")
    expect(dashboard.locator("#happenings")).to_contain_text("ends because the scene ended")
    expect(tracker).not_to_contain_text("Endurance")
    expect(sheet.locator("#spy-lasting")).to_be_hidden()
    expect(tracker.locator(".bar").first).to_contain_text("52")


def test_a_roll_with_nothing_to_choose_settles_at_once(scene, people, phone, screenshot):
    sheet = phone(people.player, f"/characters/{scene[1]}")
    sheet.get_by_role("button", name="Check", exact=True).click()
    sheet.get_by_role("dialog").get_by_label("Check", exact=True).select_option("telekinesis")
    sheet.get_by_label("The object is").select_option("carried")
    sheet.get_by_label("Holder’s Defense").fill("17")
    expect(sheet.locator(".odds")).to_contain_text("90% to succeed")
    screenshot(sheet, "spycraft-telekinesis", full_page=False)
    submit_with_dice(sheet, "10")
    press(sheet, "Drop Telekinesis")
    expect(sheet.locator("#tracker")).not_to_contain_text("Telekinesis")


def test_the_gm_defines_a_check_and_a_player_takes_its_focus(
    scene, people, desktop, phone, screenshot, check_access
):
    campaign, kira = scene
    settings = desktop(people.gm, f"/campaigns/{campaign}/settings")
    press(settings, "Add custom check")
    dialog = settings.get_by_role("dialog")
    dialog.get_by_label("Name").fill("Force Lightning")
    dialog.get_by_label("Focus").select_option("lightning")
    dialog.get_by_label("Dark Side rating needed").fill("2")
    dialog.get_by_label("Result table").fill("15-20 Sparks\n21: A bolt")
    dialog.get_by_role("button", name="Add", exact=True).click()
    expect(settings.locator("#settings-spycraft")).to_contain_text("Dark Side 2")
    screenshot(settings, "spycraft-settings")
    check_access(settings)

    sheet = phone(people.player, f"/characters/{kira}")
    sheet.get_by_role("button", name="Edit", exact=True).click()
    sheet.get_by_role("button", name="Lightning", exact=True).click()
    barred = sheet.get_by_role("button", name=re.compile("^Force Lightning \\+12"))
    expect(barred).to_contain_text("needs a Dark Side rating of 2")
    for tab, heading in (("Skills", "Skill ranks"), ("Stats", "Attributes"), ("Gear", "Feats")):
        sheet.get_by_role("link", name=tab).click()
        expect(sheet.get_by_role("heading", name=heading)).to_be_visible()
        screenshot(sheet, f"spycraft-{tab.lower()}")
        check_access(sheet)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_sheet_prints_on_one_page_with_a_box_for_each_point(scene, people, desktop, paper):
    _, kira = scene
    people.player.act(kira, "spycraft.adjust", vitality=-7)
    page = desktop(people.player, f"/characters/{kira}/print")
    vitality = page.get_by_role("row", name="Vitality lost: 7 of 60")
    expect(vitality.locator(".box")).to_have_count(60)
    expect(vitality.locator(".box--marked")).to_have_count(7)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
