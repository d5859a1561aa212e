import re

import pytest
from playwright.sync_api import expect

from tests.systems.gurps.playing import ADEPT, throw

KIRA = ADEPT | {
    "points_total": 200,
    "force_fp_max": 4,
    "dark_side_points": 9,
    "traits": [{"name": "Combat Reflexes", "points": 15}],
    "gear": [{"name": "Ration", "quantity": 6, "weight": 0.5, "cost": 5}],
}


@pytest.fixture
def campaign(people):
    return people.gm.campaign("gurps", players=[people.player])


@pytest.fixture
def kira(people, campaign):
    return people.player.character(campaign, "Kira Voss", gurps=KIRA)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def submit(page, button="Roll", dice=""):
    dialog = page.get_by_role("dialog")
    if dice:
        dialog.locator("#dialog-more summary").click()
        dialog.get_by_label("Physical dice").fill(dice)
    press(dialog, button)
    expect(dialog).to_be_hidden()


def open_tab(page, name):
    tab = page.get_by_role("link", name=name, exact=True)
    tab.click()
    expect(tab).to_have_attribute("aria-current", "page")


def test_from_a_call_on_the_dark_side_to_a_chosen_disadvantage(
    campaign, kira, people, desktop, phone, screenshot, check_access
):
    dashboard = desktop(people.gm, f"/campaigns/{campaign}")
    sheet = phone(people.player, f"/characters/{kira}")
    tracker, card = sheet.locator("#tracker"), dashboard.locator(f"#card-{kira}")
    waiting = dashboard.locator(f"#waiting-{kira}")
    dialog = sheet.get_by_role("dialog")
    expect(tracker).to_be_in_viewport(ratio=1)
    expect(card).to_contain_text(re.compile(r"Giving in\s*26%"))

    press(sheet, "Call on the Dark Side")
    expect(dialog).to_contain_text("a threshold: 10 points of disadvantages will be owed")
    expect(dialog.locator(".odds")).to_contain_text("+3")
    screenshot(sheet, "gurps-call", full_page=False)
    check_access(sheet)
    submit(sheet, "Call on the Dark Side")
    expect(tracker).to_contain_text("10 points of disadvantages owed")
    expect(waiting).to_contain_text("Owes 10 points of disadvantages")
    expect(dashboard.locator("#happenings")).to_contain_text("crosses the threshold of 10")

    # The debt outlasts a reload, and the GM's stressful moment joins it.
    sheet.reload()
    press(dashboard, "A stressful moment")
    dashboard.get_by_label("What happens").fill("Combat begins")
    submit(dashboard, "Ask for the roll")
    expect(tracker).to_contain_text("Roll 11 or under, or give in: 38%")
    expect(waiting).to_contain_text("Must roll Will")
    screenshot(sheet, "gurps-prompts", full_page=False)
    screenshot(dashboard, "gurps-dashboard", full_page=False)
    check_access(sheet)
    check_access(dashboard)
    press(sheet, "Roll Will")
    submit(sheet, dice="4 4 4")
    expect(card).to_contain_text("Dark Side points 11")
    expect(waiting).not_to_contain_text("Must roll Will")

    press(sheet, "Choose a disadvantage")
    dialog.get_by_label("Disadvantage").select_option("Overconfidence")
    expect(dialog).to_contain_text("10 → 5")
    submit(sheet, "Take it")
    expect(waiting).to_contain_text("Owes 5 points")
    press(sheet, "Choose a disadvantage")
    dialog.get_by_label("Disadvantage").select_option("Megalomania")
    dialog.get_by_label("As an upgrade of").select_option("Overconfidence")
    expect(dialog.locator(".odds")).to_contain_text(re.compile(r"Counts for\s*5"))
    screenshot(sheet, "gurps-disadvantage", full_page=False)
    submit(sheet, "Take it")
    expect(tracker).not_to_contain_text("owed")
    expect(card).to_contain_text("Megalomania")
    expect(waiting).not_to_contain_text("Owes")

    open_tab(sheet, "Dark Side")
    press(sheet, "Buy off Megalomania")
    dialog.get_by_label("Roleplay").check()
    submit(sheet, "Buy off")
    expect(sheet.locator("#gu-disadvantages")).to_contain_text("Overcome through roleplay")
    screenshot(sheet, "gurps-dark-side")
    check_access(sheet)

    people.gm.act_on_campaign(campaign, "session.start")
    press(dashboard, "End the session")
    dashboard.get_by_label("Character points").fill("3")
    screenshot(dashboard, "gurps-closing", full_page=False)
    submit(dashboard, "End the session")
    expect(dashboard.locator("#happenings")).to_contain_text("203 in all")


def test_a_duel_turn_by_turn(campaign, kira, people, desktop, phone, screenshot, check_access):
    vex = people.gm.character(campaign, "Vex", gurps=ADEPT)
    dashboard = desktop(people.gm, f"/campaigns/{campaign}")
    sheet = phone(people.player, f"/characters/{kira}")
    tracker, dialog = sheet.locator("#tracker"), sheet.get_by_role("dialog")

    open_tab(sheet, "Force")
    press(sheet, "Use Inflict Pain")
    expect(dialog.locator(".odds")).to_contain_text("95% to succeed")
    dialog.get_by_label("FP, +1 each").fill("1")
    dialog.get_by_label("Resisted by", exact=True).select_option("Vex")
    expect(dialog.locator(".odds")).to_contain_text("Force-only FP 4 → 3")
    expect(dialog.locator(".odds")).to_contain_text("Resisted")
    screenshot(sheet, "gurps-use", full_page=False)
    check_access(sheet)
    submit(sheet, dice="4 4 4 5 5 5")
    expect(tracker).to_contain_text("Inflict Pain on Vex")
    press(sheet, "Continue")

    press(dashboard, "+1 turn of 1 second")
    press(sheet, "1 FP to maintain Inflict Pain")
    press(dashboard.locator(f"#waiting-{vex}"), "Resist")
    expect(dashboard.locator(".odds")).to_contain_text("62% to succeed")
    submit(dashboard, dice="3 4 4")
    expect(tracker).not_to_contain_text("Inflict Pain")

    # Now she is the target.
    people.gm.act(vex, "gurps.use", ability="Force Choke", target=kira, dice=throw(10, 18))
    expect(tracker).to_contain_text("Another roll comes next turn")
    press(dashboard, "+1 turn of 1 second")
    expect(tracker).to_contain_text("50% to break free")
    press(sheet, "Resist Force Choke")
    submit(sheet, dice="3 3 4")
    expect(tracker).not_to_contain_text("Force Choke")

    open_tab(sheet, "Skills")
    press(sheet, "Roll Lightsaber")
    expect(dialog.locator(".odds")).to_contain_text("74% to succeed")
    dialog.get_by_label("Call on the Dark Side first").check()
    expect(dialog.locator(".odds")).to_contain_text("95% to succeed")
    screenshot(sheet, "gurps-skill", full_page=False)
    submit(sheet, dice="5 5 5")
    expect(dashboard.locator("#happenings")).to_contain_text("Lightsaber: 15 against 15")


def test_a_new_character_learns_the_force(campaign, people, phone, screenshot, check_access):
    dace = people.player.character(campaign, "Dace")
    sheet = phone(people.player, f"/characters/{dace}")
    screenshot(sheet, "gurps-new")
    open_tab(sheet, "Force")
    sheet.get_by_label("Force Attuned").check()
    press(sheet, "Learn Force Choke")
    expect(sheet.locator("#dialog-terms")).to_contain_text("dark")
    sheet.get_by_role("dialog").get_by_label("Points").fill("4")
    submit(sheet, "Add")
    learned = sheet.get_by_role("listitem").filter(has_text="4 points, next at 8")
    expect(learned).to_contain_text("Force Choke Dark")
    learned.locator(".why summary").click()
    expect(learned.locator(".working")).to_contain_text(re.compile(r"4 points spent\s*−1"))
    screenshot(sheet, "gurps-force")
    learned.locator(".why summary").click()
    check_access(sheet)

    open_tab(sheet, "Stats")
    press(sheet, "Change attributes")
    sheet.get_by_role("dialog").get_by_label("IQ").fill("12")
    submit(sheet, "Save")
    expect(sheet.locator("#gu-account")).to_contain_text(re.compile(r"Unspent, of 150\s*86"))
    for tab in ("Stats", "Skills", "Gear"):
        open_tab(sheet, tab)
        screenshot(sheet, f"gurps-{tab.lower()}")
        check_access(sheet)


def test_the_gm_edits_the_table_and_hears_why_not(
    campaign, people, phone, screenshot, check_access
):
    settings = phone(people.gm, f"/campaigns/{campaign}/settings")
    table, dialog = settings.locator("#gu-table"), settings.get_by_role("dialog")
    expect(table).to_contain_text("House default")
    press(settings, "Edit the row for 20 points")
    dialog.get_by_label("Bonus for calling").fill("5")
    press(dialog, "Save")
    expect(dialog.get_by_role("alert")).to_contain_text("cannot grow from +3 to +5 at 20 points")
    screenshot(settings, "gurps-table-refused", full_page=False)
    dialog.get_by_label("Bonus for calling").fill("3")
    submit(settings, "Save")
    press(settings, "Add a threshold")
    submit(settings, "Add")
    expect(table.locator("tbody tr")).to_have_text(
        ["0 +4 0", "10 +3 −1", "20 +3 −2", "30 +1 −3", "40 +1 −4", "50 +1 −4"], use_inner_text=True
    )
    check_access(settings)


def test_a_busy_tracker_keeps_its_controls_on_a_mixed_sheet(people, phone, check_access):
    campaign = people.gm.campaign("gurps", "spycraft", players=[people.player])
    kira = people.player.character(campaign, gurps=KIRA | {"fp": 0, "dark_side_points": 0})
    for ability in KIRA["abilities"]:
        people.player.act(kira, "gurps.use", ability=ability["name"], dark_side=True, dice=throw(9))
    sheet = phone(people.player, f"/characters/{kira}")
    tracker = sheet.locator("#tracker-gurps")
    for shown in ("Dark Side points 5", "Next at 10", "Dark Side +4"):
        expect(tracker).to_contain_text(shown)
    for name in ("Force-only FP plus 1", "Drop Move Object", "Rest"):
        expect(tracker.get_by_role("button", name=name)).to_be_visible()
    check_access(sheet)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_sheet_prints_on_one_page_without_a_passing_bonus(kira, people, desktop, paper):
    people.player.act(kira, "gurps.call_dark_side")
    page = desktop(people.player, f"/characters/{kira}/print")
    expect(page.get_by_role("row", name="Move Object").get_by_role("cell").nth(1)).to_have_text(
        "16"
    )
    marked = page.get_by_role("row", name="Dark Side points: 10").locator(".box--marked")
    expect(marked).to_have_count(10)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
