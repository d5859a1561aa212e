import re

from playwright.sync_api import expect

FAD = "force_and_destiny"
RIFLE = {"name": "Rifle", "skill": "ranged_heavy", "damage": 9, "critical": 3, "range": "long"}
SABER = {"name": "Saber", "skill": "lightsaber", "damage": 6, "critical": 2, "range": "engaged"}


def button(scope, name):
    return scope.get_by_role("button", name=re.compile(f"^{name}"))


def test_an_exchange_of_blows(people, phone, open_page, screenshot, check_access):
    gm, player = people.gm, people.player
    campaign = gm.campaign(FAD, players=[player])
    armed = {"brawn": 4, "agility": 4, "soak": 3, "skills": {"ranged_heavy": 2, "lightsaber": 2}}
    armed["weapons"] = [RIFLE | {"qualities": "Stun Setting"}, SABER | {"qualities": "Breach 1"}]
    talents = {"talents": [{"name": "Reflect", "ranks": 2}], "strain": 2}
    kira = player.character(campaign, "Kira Venn", **{FAD: armed | talents})
    minions = {"adversary": "minion", "members": 3, "wound_threshold_base": 5}
    squad = gm.character(campaign, "Troopers", npc=True, **{FAD: armed | minions})
    rival = {"adversary": "rival", "ranged_defense": 1, "talents": [{"name": "Adversary"}]}
    guard = gm.character(campaign, "Sergeant", npc=True, **{FAD: armed | rival})
    gm.act_on_campaign(campaign, "encounter.start", characters=[kira, squad, guard])
    gm.act_on_campaign(campaign, "encounter.roll_rest")
    dashboard = open_page(gm, f"/campaigns/{campaign}", viewport={"width": 1366, "height": 768})
    sheet = phone(player, f"/characters/{kira}")
    dialog = sheet.locator("#dialog")

    button(sheet, "Attack: Rifle").click()
    dialog.get_by_label("Sergeant").check()
    expect(dialog).to_contain_text("1 challenge, 1 setback")
    screenshot(sheet, "attack-dialog", full_page=False)
    check_access(sheet)
    dialog.get_by_label("I rolled physical dice").check()
    dialog.locator('[name="symbols.success"]').fill("1")
    dialog.locator('[name="symbols.advantage"]').fill("5")
    dialog.get_by_role("button", name="Roll", exact=True).click()
    toast = sheet.locator("#toast")
    expect(toast).to_contain_text("Hit 10")
    screenshot(sheet, "attack-result", full_page=False)
    check_access(sheet)
    button(toast, "Recover 1 strain").click()
    button(toast, "Boost someone").wait_for()
    expect(toast).to_contain_text("Left to spend")
    button(toast, "Critical injury").click()
    expect(toast).to_contain_text("Sergeant suffers a critical injury")
    screenshot(sheet, "attack-critical", full_page=False)
    button(toast, "Something else").click()
    dialog.get_by_label("What happens").fill("A light bursts")
    screenshot(sheet, "attack-spend", full_page=False)
    button(dialog, "Spend").click()
    expect(toast).to_contain_text("1 advantage spent on A light bursts")

    rifle = gm.get(f"/characters/{squad}")[FAD]["weapons"][0]["id"]
    player.act(kira, f"{FAD}.check", skill="cool", difficulty=2, symbols={"threat": 3})
    sheet.evaluate("scrollTo(0, document.body.scrollHeight)")
    gm.act(squad, f"{FAD}.attack", weapon=rifle, target=kira, symbols={"success": 2})
    hit = sheet.locator(".hit")
    expect(button(hit, "Reflect")).to_contain_text("4 wounds, 3 strain")
    expect(hit).to_be_in_viewport(ratio=0.9)
    screenshot(sheet, "attack-hit", full_page=False)
    expect(dashboard.locator("#waiting .hit")).to_be_visible()
    screenshot(dashboard, "attack-dashboard", full_page=False)
    check_access(dashboard)
    button(hit, "Reflect").click()
    expect(hit).to_have_count(0)
    button(dashboard.locator("#waiting"), "1 strain").click()
    expect(dashboard.locator("#toast")).to_contain_text("now 5 of 12")
    player.act(kira, f"{FAD}.harm", damage=12)
    button(sheet, "Roll the critical injury").wait_for()
    screenshot(sheet, "attack-critical-due", full_page=False)
    button(sheet, "Roll the critical injury").click()
    expect(toast).to_contain_text("Kira Venn suffers a critical injury")


def test_force_points_are_chosen_on_the_attacks_result(people, phone, screenshot, check_access):
    gm, player = people.gm, people.player
    campaign = gm.campaign(FAD, players=[player])
    kira = player.character(campaign, "Kira Venn", **{FAD: {"brawn": 4, "weapons": [SABER]}})
    guard = gm.character(campaign, "Sergeant", npc=True, **{FAD: {"adversary": "rival"}})
    gm.act_on_campaign(campaign, "encounter.start", characters=[kira, guard])
    sheet = phone(player, f"/characters/{kira}")
    dialog, toast = sheet.locator("#dialog"), sheet.locator("#toast")

    button(sheet, "Attack: Saber").click()
    dialog.get_by_text("More dice").click()
    dialog.locator("#dialog-force_dice").get_by_label("1").check()
    dialog.get_by_label("I rolled physical dice").check()
    dialog.locator('[name="symbols.advantage"]').fill("2")
    dialog.get_by_label("Faces of the Force dice").fill("LL")
    dialog.get_by_role("button", name="Roll", exact=True).click()
    expect(toast).to_contain_text("Miss")
    expect(button(toast, "As successes")).to_be_in_viewport()
    screenshot(sheet, "attack-pips", full_page=False)
    check_access(sheet)
    button(toast, "As successes").click()
    expect(toast).to_contain_text("Hit 8")
    expect(button(toast, "Critical injury")).to_be_in_viewport()
    screenshot(sheet, "attack-with-the-force", full_page=False)


def test_auto_fire_walks_to_a_second_target(people, phone, desktop, screenshot, check_access):
    gm, player = people.gm, people.player
    campaign = gm.campaign(FAD, players=[player])
    armed = {"agility": 4, "weapons": [RIFLE | {"qualities": "Auto-fire"}]}
    kira = player.character(campaign, "Kira Venn", **{FAD: armed})
    rival = {FAD: {"adversary": "rival", "soak": 4, "wound_threshold_base": 20}}
    gunner, guard = (
        gm.character(campaign, name, npc=True, **rival) for name in ("Gunner", "Guard")
    )
    gm.act_on_campaign(campaign, "encounter.start", characters=[kira, gunner, guard])
    sheet, wide = phone(player, f"/characters/{kira}"), desktop(player, f"/characters/{kira}")
    dialog, toast = sheet.locator("#dialog"), sheet.locator("#toast")
    button(sheet, "Cool").first.click()
    expect(toast.locator(".verdict__word")).to_have_text("Initiative")
    screenshot(sheet, "initiative-verdict", full_page=False)
    screenshot(wide, "initiative-verdict-wide", full_page=False)

    [rifle] = player.get(f"/characters/{kira}")[FAD]["weapons"]
    shot = {"weapon": rifle["id"], "auto_fire": True, "symbols": {"success": 1, "advantage": 6}}
    player.act(kira, f"{FAD}.attack", target=guard, **shot)
    button(toast, "Another hit").click()
    expect(dialog.get_by_label("The same target")).to_be_checked()
    dialog.get_by_label("Gunner").check()
    screenshot(sheet, "attack-auto-fire", full_page=False)
    check_access(sheet)
    button(dialog, "Spend").click()
    expect(toast).to_contain_text("1 more hit on Gunner")
    button(toast, "Another hit").click()
    button(dialog, "Spend").click()
    expect(toast).to_contain_text("1 more hit on Guard")
    assert [gm.get(f"/characters/{pk}")[FAD]["wounds"] for pk in (gunner, guard)] == [6, 12]
    button(toast, "Another hit").click()
    expect(dialog.get_by_label("Gunner")).to_be_visible()
    gm.act(kira, f"{FAD}.spend_symbols", on="extra_hit")
    expect(toast).to_contain_text("no longer buys this")
    expect(dialog).to_be_hidden()
