import pytest
from playwright.sync_api import expect

DACE = {
    "power_level": 8,
    "dexterity": 16,
    "intelligence": 14,
    "reflex": 4,
    "attack": 5,
    "defense": 6,
    "skills": {"astrogate": 9, "jedi_lore": 2, "world_lore": 4},
    "other_skills": [{"name": "Pilot", "ability": "dexterity", "ranks": 10}],
    "feats": [{"name": "Luck", "ranks": 2, "notes": "Two more hero points."}, {"name": "Taunt"}],
    "powers": [{"name": "Blast", "ranks": 5, "cost_per_rank": 2, "notes": "A heavy pistol."}],
    "notes": "Owes the Hutts for the ship.",
}


@pytest.fixture
def crew(people):
    campaign = people.gm.campaign("mutants_masterminds", players=[people.player])
    return campaign, people.player.character(campaign, "Dace Orrin", mutants_masterminds=DACE)


def test_a_rushed_jump_is_plotted_on_a_phone_and_flown_from_the_dashboard(
    crew, people, desktop, phone, screenshot, check_access
):
    campaign, dace = crew
    dashboard = desktop(people.gm, f"/campaigns/{campaign}")
    sheet = phone(people.player, f"/characters/{dace}")
    sheet.get_by_role("button", name="Nav computer").click()
    dialog = sheet.get_by_role("dialog")
    odds = dialog.locator(".odds")
    # DC 6 plus a hazard of at most 6, which +11 cannot miss.
    expect(odds).to_contain_text("100% for a safe route")
    dialog.get_by_label("Up to a week").check()
    dialog.get_by_label("Droid alone").check()
    dialog.get_by_label("HoloNet access").uncheck()
    expect(dialog.locator("#mm-working")).to_contain_text("No HoloNet+5")
    dialog.get_by_label("Rounds saved").fill("6")
    # +5 against DC 18 succeeds on 8, 6, 4 or 2 faces, for 5 hazard faces each.
    expect(odds).to_contain_text("25% for a safe route")
    expect(odds).to_contain_text("18–24")
    expect(dialog).to_contain_text("Plotted in 4 rounds")
    dialog.get_by_label("From", exact=True).select_option("Outer Rim")
    dialog.get_by_label("To", exact=True).select_option("Core Worlds")
    dialog.get_by_label("Hyperdrive class").fill("2")
    expect(dialog).to_contain_text("The trip takes 8 days")
    dialog.get_by_label("Name of the jump").fill("Out of Mos Eisley")
    dialog.locator("#dialog-more summary").click()
    dialog.get_by_label("Physical dice").fill("6 10")
    expect(odds).to_be_in_viewport()
    screenshot(sheet, "mm-nav-route", full_page=False)
    dialog.locator("#dialog-body").evaluate("body => body.scrollTo(0, 0)")
    screenshot(sheet, "mm-nav", full_page=False)
    check_access(sheet)
    dialog.get_by_role("button", name="Plot the jump").click()

    # 15 against DC 20 is a miss by 5, so half as long again.
    expect(sheet.locator("#tracker")).to_contain_text("12 days")
    expect(dashboard.locator("#happenings")).to_contain_text("15 against DC 20, a miss by 5")
    screenshot(sheet, "mm-plotted", full_page=False)
    screenshot(dashboard, "mm-dashboard")
    check_access(dashboard)
    dashboard.get_by_role("button", name="Advance the clock").click()
    expect(dashboard.locator(".dashboard__head")).to_contain_text("12 days, 0:00:00 on the clock")
    expect(sheet.locator("#tracker")).not_to_contain_text("Mos Eisley")


def test_the_gm_says_how_long_a_mishap_takes(crew, people, phone, screenshot):
    campaign, dace = crew
    route = {"origin": "core", "destination": "unknown", "dice": [20, 1]}
    people.player.act(dace, "mutants_masterminds.astrogate", **route)
    dashboard = phone(people.gm, f"/campaigns/{campaign}")
    screenshot(dashboard, "mm-mishap")
    dashboard.get_by_role("button", name="Say how long it takes").click()
    dashboard.get_by_label("Hours").fill("30")
    dashboard.get_by_role("button", name="Advance the clock").click()
    expect(dashboard.locator(".dashboard__head")).to_contain_text("1 day, 6:00:00 on the clock")


def test_a_first_rank_opens_a_knowledge_skill(crew, people, phone, screenshot, check_access):
    sheet = phone(people.player, f"/characters/{crew[1]}")
    sheet.get_by_role("button", name="Edit", exact=True).click()
    expect(sheet.locator("#mm-skill-sith_lore")).to_contain_text("Trained only")
    sheet.get_by_label("Sith Lore").fill("3")
    sheet.get_by_label("Sith Lore").press("Tab")
    sheet.get_by_role("button", name="Roll Sith Lore at +5").click()
    expect(sheet.locator(".odds")).to_contain_text("55% to succeed")
    screenshot(sheet, "mm-knowledge", full_page=False)
    sheet.get_by_role("button", name="Close").click()
    expect(sheet.locator("#mm-skill-cost")).to_contain_text("28 ranks in all: 7 power points")
    for tab, heading in (("Skills", "Other skills"), ("Stats", "Abilities"), ("Powers", "Feats")):
        sheet.get_by_role("link", name=tab).click()
        expect(sheet.get_by_role("heading", name=heading)).to_be_visible()
        screenshot(sheet, f"mm-{tab.lower()}")
        check_access(sheet)


def test_the_tracker_keeps_its_controls_in_a_mixed_campaign(people, phone, screenshot):
    campaign = people.gm.campaign("spycraft", "mutants_masterminds", players=[people.player])
    dace = people.player.character(campaign, "Dace Orrin", mutants_masterminds=DACE)
    route = {"data_age_days": 0, "origin": "core", "destination": "colonies"}
    people.player.act(dace, "mutants_masterminds.astrogate", **route)
    sheet = phone(people.player, f"/characters/{dace}")
    screenshot(sheet, "mm-compact", full_page=False)
    tracker = sheet.locator("#tracker-mutants_masterminds")
    for name in ("Hero points plus 1", "Give up the course", "Nav computer", "Knowledge"):
        expect(tracker.get_by_role("button", name=name)).to_be_visible()


def test_the_sheet_prints_on_one_page(crew, people, desktop, screenshot, check_access):
    page = desktop(people.player, f"/characters/{crew[1]}")
    screenshot(page, "mm-desktop")
    page.goto(f"/characters/{crew[1]}/print")
    expect(page.get_by_role("row", name="Pilot")).to_contain_text("+13")
    check_access(page)
    folder = screenshot(page, "mm-print").parent
    for paper in ("A4", "Letter"):
        pdf = page.pdf(format=paper, path=folder / f"mm-{paper}.pdf")
        assert pdf.count(b"/Type /Page\n") == 1
