"""What applies itself, on a phone: modifiers in a roll, gear, a power's upgrades and linking."""

from playwright.sync_api import expect

KEY = "force_and_destiny"
KIRA = {
    "species": "Zabrak",
    "career": "Guardian",
    "specializations": "Soresu Defender",
    "force_rating": 2,
    "talents": [
        {"name": "Toughened"},
        {"name": "Dedication", "key": "DEDI", "choices_due": 1},
        {"name": "Shadow", "modifiers": "+2 boost on Stealth", "once_per": "session"},
    ],
    "force_powers": [{"name": "Move", "upgrades": "Range ×2\nStrength"}],
    "armor": [{"name": "Coat", "soak": 2, "held": "carried", "price": 400}],
}


def test_a_sheets_rows_apply_themselves(people, phone, screenshot, check_access):
    campaign = people.gm.campaign(KEY, players=[people.player])
    kira = people.player.character(campaign, "Kira", force_and_destiny=KIRA)
    page = phone(people.player, f"/characters/{kira}?tab={KEY}.talents")
    dialog = page.locator("#dialog-form")

    def tap(name, within=page):
        within.get_by_role("button", name=name).first.click()

    def confirm(name):
        dialog.get_by_role("button", name=name, exact=True).click()
        expect(dialog).to_be_hidden()

    tap("Link to the catalogue")
    expect(dialog).to_contain_text("Soresu Defender: 2 boxes owned")
    screenshot(page, "advancing-link", full_page=False)
    confirm("Link")
    tap("Make its choice")
    dialog.get_by_label("Characteristic").select_option("brawn")
    confirm("Choose")
    tap("Use Shadow")
    expect(page.get_by_text("Used this session")).to_be_visible()
    screenshot(page, "advancing-talents")

    page.get_by_role("link", name="Gear").click()
    tap("Wear Coat")
    expect(page.locator("#tracker, #fd-health").get_by_role("textbox", name="Soak")).to_have_value(
        "5"
    )
    screenshot(page, "advancing-gear")
    check_access(page)

    page.get_by_role("link", name="Skills").click()
    tap("Stealth", page.locator("#fd-skill-stealth"))
    expect(dialog).to_contain_text("2 boost")
    screenshot(page, "advancing-check", full_page=False)
    dialog.get_by_label("Shadow: +2 boost").uncheck()
    expect(dialog.locator("#dialog-preview")).not_to_contain_text("2 boost")
    tap("Close", dialog)

    people.player.act(kira, f"{KEY}.force_roll", purpose="Move", dice=["LL", "L"])
    tap("Choose the pips")
    dialog.get_by_role("textbox", name="Range").fill("2")
    screenshot(page, "advancing-upgrades", full_page=False)
    check_access(page)
    confirm("Confirm")
    expect(page.locator("body")).to_contain_text("Move: Range twice")
