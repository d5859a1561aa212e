from playwright.sync_api import expect

FAD = "force_and_destiny"


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def test_an_encounter_on_every_screen(people, desktop, phone, open_page, screenshot, check_access):
    gm, player = people.gm, people.player
    campaign = gm.campaign(FAD, players=[player])
    kira = player.character(campaign, "Kira Venn", **{FAD: {"presence": 6}})
    for name in ("Bram Tolliver", "Sefa Orrin", "Ilu", "Dace", "Oto Marr"):
        gm.character(campaign, name)
    foes = ("Troopers", "Sergeant", "The Auditor", "Probe droid", "Gunner", "Sniper")
    ids = [gm.character(campaign, name, npc=True) for name in foes]
    laptop = {"width": 1366, "height": 768}
    dashboard = open_page(gm, f"/campaigns/{campaign}", viewport=laptop)
    sheet = phone(player, f"/characters/{kira}")

    button(dashboard, "Encounter…").click()
    dashboard.get_by_text("Allies and the unseen").click()
    dashboard.locator("#dialog-unseen").get_by_label("Sniper").check()
    screenshot(dashboard, "encounter-start", full_page=False)
    check_access(dashboard)
    button(dashboard, "Call for initiative").click()
    expect(sheet.locator("#fight-order")).to_contain_text("Roll initiative")
    screenshot(sheet, "encounter-phone-initiative", full_page=False)
    screenshot(dashboard, "encounter-initiative", full_page=False)
    button(sheet, "Cool").click()
    expect(sheet.locator("#fight-order")).to_contain_text("Waiting for initiative")
    button(dashboard, "Roll for the rest").click()
    expect(dashboard.locator(".slot")).to_have_count(12)
    expect(sheet.locator(".slot")).to_have_count(11)

    sides = [slot["side"] for slot in gm.get(f"/campaigns/{campaign}")["encounter"]["order"]]
    for _ in range(sides.index("party")):
        gm.act_on_campaign(campaign, "encounter.next")
    expect(sheet.locator("#fight-order")).to_contain_text("Your side’s turn")
    screenshot(sheet, "encounter-phone", full_page=False)
    check_access(sheet)
    button(sheet, "Claim").click()
    expect(dashboard.locator(".slot[aria-current]")).to_have_text("Kira Venn")
    gm.act(ids[0], f"{FAD}.harm", wounds=99)
    expect(sheet.locator(".foes li").first).to_contain_text("Down")
    button(dashboard, "Next turn").click()
    expect(dashboard.locator(".slot--done").last).to_have_text("Kira Venn")
    screenshot(dashboard, "encounter-dashboard", full_page=False)
    check_access(dashboard)

    screen = desktop(gm, f"/campaigns/{campaign}/screen")
    expect(screen.locator(".foes li")).to_have_count(5)
    screenshot(screen, "encounter-screen", full_page=False)
    assert "Sniper" not in sheet.content() + screen.content()
    dashboard.get_by_text("Who is in", exact=True).click()
    button(dashboard, "Show Sniper").click()
    expect(screen.locator(".foes")).to_contain_text("Sniper")
    screenshot(dashboard, "encounter-managing", full_page=False)
    screenshot(phone(gm, f"/campaigns/{campaign}"), "encounter-gm-phone", full_page=False)
    screenshot(desktop(player, f"/campaigns/{campaign}"), "encounter-party", full_page=False)

    button(dashboard, "End the encounter").click()
    button(dashboard, "End it").click()
    expect(sheet.locator("#fight-order")).to_have_count(0)
    expect(dashboard.locator(".card")).to_have_count(6)
