from playwright.sync_api import expect

from forcesheet.campaigns.systems import all_systems


def test_a_called_roll_goes_to_the_sheets_and_comes_back(
    people, desktop, phone, screenshot, check_access
):
    campaign = people.gm.campaign(*all_systems(), players=[people.player])
    kira = people.player.character(campaign, "Kira")
    people.gm.character(campaign, "Joss")
    dashboard = desktop(people.gm, f"/campaigns/{campaign}")
    sheet = phone(people.player, f"/characters/{kira}")

    dashboard.get_by_role("button", name="Call for a roll").click()
    dialog = dashboard.get_by_role("dialog")
    dialog.get_by_role("button", name="GURPS: Attribute").click()
    dialog.get_by_label("Perception").check()
    dialog.get_by_label("Modifier").fill("-2")
    dialog.get_by_label("What for").fill("Something moves in the vents")
    # 3d6 shows 8 or less in 56 ways of 216.
    expect(dialog.locator(".odds")).to_contain_text("Kira26%")
    screenshot(dashboard, "call-dialog", full_page=False)
    check_access(dashboard)
    dialog.get_by_role("button", name="Call for it").click()

    prompt = sheet.get_by_role("region", name="Called roll")
    expect(prompt).to_contain_text("Something moves in the vents")
    screenshot(sheet, "call-prompt", full_page=False)
    check_access(sheet)
    prompt.get_by_role("button", name="Roll").click()
    expect(sheet.get_by_role("dialog")).to_contain_text("26%")
    sheet.get_by_role("dialog").get_by_role("button", name="Roll", exact=True).click()
    expect(prompt).to_be_hidden()

    results = dashboard.locator("#call-1")
    expect(results).to_contain_text("Kira rolls Perception")
    expect(results).to_contain_text("Joss has not rolled")
    screenshot(dashboard, "call-results", full_page=False)
    check_access(dashboard)
    results.get_by_role("button", name="Close").click()
    expect(results).to_be_hidden()
