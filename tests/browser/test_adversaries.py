from playwright.sync_api import expect

from tests.browser.test_fits import LAPTOP

FAD = "force_and_destiny"
MOST_TAPS = 10
DOCK = 48
COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => taps++, true)"


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def choose(page, *names):
    button(page, "Adversaries…").click()
    for name in names:
        button(page, f"Number of {name}: more").click()


def test_three_adversaries_and_initiative(people, open_page, phone, screenshot, check_access):
    campaign = people.gm.campaign(FAD, players=[people.player])
    kira = people.player.character(campaign, "Kira")
    dashboard = open_page(people.gm, f"/campaigns/{campaign}", viewport=LAPTOP)
    sheet = phone(people.player, f"/characters/{kira}")

    dashboard.evaluate(COUNT_TAPS)
    choose(dashboard, "Line Trooper", "Hired Gunslinger")
    dashboard.get_by_label("Search the catalogue").fill("nemesis dark")
    expect(dashboard.locator(".fd-picks li")).to_have_count(3)
    button(dashboard, "Number of Dark Adept: more").click()
    expect(dashboard.locator("#dialog-chosen")).to_contain_text("Dark Adept")
    screenshot(dashboard, "adversaries-picking", full_page=False)
    check_access(dashboard)
    button(dashboard, "Add and call for initiative").click()
    expect(sheet.locator("#fight-order")).to_contain_text("Roll initiative")
    expect(sheet.locator(".foes")).to_contain_text("3 of 3 stand")
    expect(dashboard.locator("#others .card")).to_have_count(3)
    assert 0 < dashboard.evaluate("taps") <= MOST_TAPS
    screenshot(dashboard, "adversaries-dashboard", full_page=False)
    check_access(dashboard)
    button(dashboard, "End the encounter").click()
    button(dashboard, "End it").click()
    expect(dashboard.locator("#others")).to_have_count(0)

    dashboard.evaluate("taps = 0")
    choose(dashboard, "Street Tough", "Street Tough", "Great Beast")
    dashboard.get_by_text("Keep for later").click()
    dashboard.get_by_label("Name of the prepared encounter").fill("Ambush")
    button(dashboard, "Save for later").click()
    button(dashboard, "Encounter…").click()
    button(dashboard, "Start Ambush").click()
    expect(sheet.locator(".foes")).to_contain_text("Street Tough 2")
    assert dashboard.evaluate("taps") <= MOST_TAPS


def test_a_typed_group_and_its_stat_block(people, desktop, phone, screenshot, check_access):
    campaign = people.gm.campaign(FAD)
    page = phone(people.gm, f"/campaigns/{campaign}")
    choose(page, "Line Trooper")
    screenshot(page, "adversaries-picking-phone", full_page=False)
    button(page, "Type one in").click()
    page.get_by_label("Name", exact=True).fill("Dock hands")
    page.get_by_label("Minion").check()
    expect(page.get_by_label("Members")).to_have_value("3")
    page.get_by_label("Wounds", exact=True).fill("5")
    page.get_by_label("Skills").fill("Brawl, Athletics")
    page.get_by_label("Weapons").fill("Hook (Brawl; Damage +1; Critical 4)")
    screenshot(page, "adversaries-typing", full_page=False)
    check_access(page)
    button(page, "Add").click()
    button(page, "Duplicate").click()
    page.get_by_role("link", name="Dock hands 2").click()
    weapon = page.locator(".weapon .fd-pool")
    expect(weapon.locator(".fd-die--proficiency")).to_have_count(2)
    for _ in range(6):
        button(page, "Wounds plus 1").click()
    expect(page.locator(".fd-standing")).to_contain_text("2 of 3 stand")
    expect(weapon.locator(".fd-die--proficiency")).to_have_count(1)

    adept = people.gm.act_on_campaign(campaign, f"{FAD}.add_adversary", key="PLAIN_DARK_ADEPT")
    path = f"/characters/{adept['outcome']['character']}"
    for block, name in ((phone(people.gm, path), "phone"), (desktop(people.gm, path), "desktop")):
        screenshot(block, f"adversaries-block-{name}", full_page=False)
        last = block.locator(".fd-traits").bounding_box()
        assert last["y"] + last["height"] <= block.viewport_size["height"] - DOCK
        check_access(block)
