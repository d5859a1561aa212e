"""All four systems at one table."""

from playwright.sync_api import expect

from forcesheet.campaigns.systems import all_systems

JEDI = {
    "force_and_destiny": {"morality": 32, "conflict": 7, "force_rating": 2},
    "spycraft": {"force_ranks": 4, "focuses": ["speed"], "vitality_max": 30},
    "gurps": {"force_attuned": True, "force_power": 2, "dark_side_points": 3},
    "mutants_masterminds": {"skills": {"astrogate": 4}},
}


def test_one_tracker_clock_and_session_end_serve_every_system(
    people, desktop, phone, screenshot, check_access
):
    campaign = people.gm.campaign(*all_systems(), players=[people.player])
    kira = people.player.character(campaign, "Kira", **JEDI)
    people.gm.act_on_campaign(campaign, "session.start")
    people.player.act(kira, "force_and_destiny.destiny_roll", dice=["L"])
    people.player.act(kira, "spycraft.check", check="speed", dice=[15], modifier=5)
    people.player.act(kira, "spycraft.settle")
    people.player.act(kira, "gurps.call_dark_side")

    sheet = phone(people.player, f"/characters/{kira}")
    tracker = sheet.locator("#tracker")
    for shown in ("Force ranks 4", "Vitality", "Dark Side points 4", "Morality 32", "Conflict 7"):
        expect(tracker).to_contain_text(shown)
    for name in ("Use Destiny", "Wounds left plus 1", "Heal", "Drop Speed", "Hero points plus 1"):
        expect(tracker.get_by_role("button", name=name)).to_be_visible()
    screenshot(sheet, "mixed-tracker", full_page=False)
    check_access(sheet)
    sheet.get_by_role("link", name="GURPS").click()
    expect(sheet.locator("#tabs-gurps")).to_be_in_viewport()

    dashboard = desktop(people.gm, f"/campaigns/{campaign}")
    card = dashboard.locator(f"#card-{kira}")
    expect(card).to_contain_text("Morality")
    screenshot(dashboard, "mixed-dashboard")
    check_access(dashboard)
    dashboard.get_by_role("link", name="Spycraft").click()
    expect(card).not_to_contain_text("Morality")
    expect(card).to_contain_text("Speed")

    dashboard.get_by_role("button", name="End the session").click()
    dialog = dashboard.get_by_role("dialog")
    dialog.locator(f"[name='characters.{kira}.die']").fill("3")
    dialog.get_by_role("button", name="End the session").click()
    expect(card).not_to_contain_text("Speed")
    expect(tracker).to_contain_text("Morality 28")
