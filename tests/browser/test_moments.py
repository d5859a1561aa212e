import re
from time import time

from playwright.sync_api import expect

FD = "force_and_destiny"
BLADE = {"name": "Salvaged lightsaber", "skill": "lightsaber", "damage": 6, "critical": 2}
BRAM = {"brawn": 3, "force_rating": 2, "skills": {"lightsaber": 2}, "weapons": [BLADE]}


def is_above(upper, lower):
    upper, lower = upper.bounding_box(), lower.bounding_box()
    return upper["y"] + upper["height"] <= lower["y"] + 1


def test_from_a_triumph_to_a_fall(people, desktop, phone, screenshot, check_access):
    gm, player = people.gm, people.player
    campaign = gm.campaign(FD, players=[player])
    bram = player.character(campaign, "Bram Tolliver", force_and_destiny=BRAM)
    sefa = gm.character(campaign, "Sefa Orrin")
    gm.patch(f"/characters/{bram}", force_and_destiny={"morality": 32})
    gm.act_on_campaign(campaign, "session.start")
    player.act(bram, f"{FD}.destiny_roll", dice=["LL"])
    sheet = phone(player, f"/characters/{bram}")
    wide = desktop(gm, f"/characters/{sefa}")
    screen = desktop(gm, f"/campaigns/{campaign}/screen", reduced_motion="reduce")
    dialog, toast = sheet.get_by_role("dialog"), sheet.locator("#toast")

    sheet.get_by_role("button", name=re.compile("^Attack: Salvaged")).click()
    for die in ("Boost dice", "Setback dice"):
        expect(dialog.get_by_role("textbox", name=die)).to_be_in_viewport(ratio=1)
    screenshot(sheet, "moments-dialog", full_page=False)
    dialog.get_by_label("I rolled physical dice").check()
    for symbol, count in (("Success", "1"), ("Triumph", "1"), ("Threat", "2")):
        dialog.get_by_role("textbox", name=symbol).fill(count)
    dialog.get_by_role("button", name="Roll", exact=True).click()
    for place in (toast, wide.locator("#rolls li").first):
        expect(place.locator(".verdict")).to_contain_text(
            "Hit 8 2 successes 2 threats 1 Triumph Triumph"
        )
    screenshot(sheet, "moments-hit", full_page=False)
    check_access(sheet)

    player.act(bram, f"{FD}.force_roll", purpose="Move", dice=["DD", "L"])
    choose = sheet.get_by_role("button", name="Choose the pips")
    expect(choose).to_be_in_viewport(ratio=1)
    expect(toast.locator(".verdict")).to_contain_text("1 light 2 dark")
    screenshot(sheet, "moments-pips", full_page=False)
    assert is_above(choose, toast)
    player.act(bram, f"{FD}.spend", dark=2)

    gm.act(sefa, f"{FD}.check", skill="stealth", difficulty=2, dice=["SA", "S", "T", ""])
    ticker = sheet.locator("#rolls").get_by_role("listitem")
    expect(ticker).to_contain_text(["Sefa Orrin · Average Stealth check Success"])
    expect(ticker).to_have_count(1)
    screenshot(wide, "moments-feed", full_page=False)
    check_access(wide)
    sheet.get_by_role("button", name="Earlier rolls").click()
    expect(ticker).to_have_count(4)
    screenshot(sheet, "moments-ticker", full_page=False)

    gm.act(bram, f"{FD}.conflict", amount=5, reason="Struck a prisoner", note="His brother")
    expect(screen.locator("#feed")).to_contain_text("Struck a prisoner")
    screen.clock.install()
    screen.clock.pause_at(time() + 20)
    closings = {bram: {"die": 3}, sefa: {"die": 6}}
    ending = gm.act_on_campaign(campaign, "session.end", characters=closings)["event"]
    for page, name in ((sheet, "phone"), (screen, "screen")):
        moment = page.get_by_role("dialog", name="Session 1 ends")
        expect(moment).to_contain_text("Bram Tolliver 32 Morality +3 d10 −7 Conflict = 28")
        for text in ("Falls to the dark side", "Struck a prisoner", "Each session they use"):
            expect(moment.get_by_text(text)).to_be_in_viewport(ratio=1)
        screenshot(page, f"moments-fall-{name}", full_page=False)
        assert "His brother" not in page.content()
    screen.clock.run_for(12_000)
    expect(moment).to_contain_text(re.compile("Sefa Orrin.*Rises to 56"))
    check_access(sheet)
    dialog.get_by_role("button", name="Continue").click()
    expect(dialog).to_be_hidden()

    sheet.get_by_role("button", name="Watch it again").click()
    expect(dialog).to_contain_text("Falls to the dark side")
    gm.post(f"/events/{ending}/undo")
    expect(dialog).to_be_hidden()
    expect(moment).to_be_hidden()
