import re

from playwright.sync_api import expect

FD = "force_and_destiny"
LAPTOP = {"width": 1366, "height": 768}
COVERED = """() => {
    const toast = document.getElementById("toast").getBoundingClientRect();
    return [...document.querySelectorAll(".card, #happenings")].filter(one => {
        const box = one.getBoundingClientRect();
        return box.right > toast.left && box.left < toast.right && box.bottom > toast.top + 1;
    }).map(one => one.id);
}"""


def test_physical_dice_stay_ticked_until_a_roll_is_made_without(people, phone, screenshot):
    campaign = people.gm.campaign(FD, players=[people.player])
    sheet = phone(people.player, f"/characters/{people.player.character(campaign)}")
    dialog = sheet.get_by_role("dialog")
    tick, told = dialog.get_by_label("I rolled physical dice"), dialog.locator("#dialog-typed")

    def roll_and_ask_again():
        dialog.get_by_role("button", name="Roll", exact=True).click()
        expect(dialog).to_be_hidden()
        sheet.reload()
        sheet.locator(".tile").first.click()

    sheet.locator(".tile").first.click()
    expect(told).to_be_hidden()
    tick.check()
    roll_and_ask_again()
    expect(tick).to_be_checked()
    expect(told).to_contain_text("Physical dice. The check fails")
    expect(told).to_be_in_viewport(ratio=1)
    screenshot(sheet, "table-physical", full_page=False)
    tick.uncheck()
    roll_and_ask_again()
    expect(tick).not_to_be_checked()


def test_a_roll_on_the_dashboard_covers_no_card(people, open_page, screenshot):
    campaign = people.gm.campaign(FD)
    for name in ("Sefa", "Bram", "Ilu", "Dax", "Teeko", "Maranthe"):
        people.gm.character(campaign, name)
    page = open_page(people.gm, f"/campaigns/{campaign}", viewport=LAPTOP)
    page.locator(".card").last.get_by_role("button", name=re.compile("^Check")).click()
    page.get_by_role("dialog").get_by_role("button", name="Roll", exact=True).click()
    expect(page.locator("#toast .verdict")).to_be_visible()
    screenshot(page, "table-toast")
    assert page.evaluate(COVERED) == []
    assert page.evaluate("document.documentElement.scrollHeight - innerHeight") == 0


def test_large_text_leaves_the_opposition_room(people, open_page, screenshot):
    campaign = people.gm.campaign(FD)
    people.gm.character(campaign, "Sefa")
    people.gm.character(campaign, "The Auditor", npc=True)
    page = open_page(people.gm, f"/campaigns/{campaign}", viewport=LAPTOP, color_scheme="light")
    party, other = page.locator(".card").first, page.locator(".card").last
    assert other.bounding_box()["y"] == party.bounding_box()["y"]
    screenshot(page, "table-sides")
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    screenshot(page, "table-large-text")
    assert other.bounding_box()["width"] == party.bounding_box()["width"]


def test_a_long_roll_keeps_to_the_tickers_room(people, phone, screenshot):
    campaign = people.gm.campaign(FD, players=[people.player])
    who = people.player.character(campaign, "Maranthe Okonkwo-Dray of the Outer Rim")
    people.player.act(who, f"{FD}.check", skill="Piloting (Planetary)", difficulty=5)
    sheet = phone(people.player, f"/characters/{who}")
    room = sheet.evaluate("parseFloat(getComputedStyle(document.body).paddingBottom)")
    assert sheet.locator("#rolls li").bounding_box()["height"] <= room
    sheet.get_by_role("button", name="Dice tray").click()
    expect(sheet.locator("#dialog .pictured svg.fd-die")).to_have_count(7)
    screenshot(sheet, "table-tray", full_page=False)
