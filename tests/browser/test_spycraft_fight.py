from playwright.sync_api import expect

BLADE = {"name": "Lightsaber", "damage": "2d8", "threat_range": 19, "armor_piercing": 10}
RIFLE = {"name": "Blaster rifle", "damage": "3d6", "ranged": True, "error_range": 2}


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def roll(page, faces):
    page.locator("#dialog-more summary").click()
    page.get_by_label("Physical dice").fill(faces)
    page.locator(".dialog__foot .primary").click()


def test_a_round_of_spycraft(people, phone, open_page, screenshot, check_access):
    gm, player = people.gm, people.player
    campaign = gm.campaign("spycraft", players=[player])
    agent = {"level": 6, "strength": 14, "base_attack": 5, "vitality_max": 48, "force_ranks": 9}
    agent |= {"focuses": ["stun"], "weapons": [BLADE, RIFLE], "damage_reduction": 2}
    kira = player.character(campaign, "Kira Venn", spycraft=agent)
    trooper = {"standard_npc": True, "damage_save": -20, "defense_base": 13, "weapons": [RIFLE]}
    gm.character(campaign, "Trooper", npc=True, spycraft=trooper)
    # Any roll hits, and with no action dice nothing is left to choose.
    officer = {"base_attack": 30, "action_dice": 0, "vitality_max": 40, "weapons": [RIFLE]}
    orsk = gm.character(campaign, "Captain Orsk", npc=True, spycraft=officer)
    dashboard = open_page(gm, f"/campaigns/{campaign}", viewport={"width": 1366, "height": 768})
    sheet = phone(player, f"/characters/{kira}")

    button(dashboard, "Encounter…").click()
    button(dashboard, "Call for initiative").click()
    button(sheet.locator("#fight-order"), "Roll").click()
    expect(sheet.locator("#fight-order")).to_contain_text("Round 1")
    screenshot(sheet, "spycraft-fight-phone", full_page=False)

    sheet.get_by_role("button", name="Attack: Lightsaber").click()
    sheet.get_by_label("Trooper").check()
    expect(sheet.locator("#dialog-preview")).to_contain_text("2d8+2")
    screenshot(sheet, "spycraft-fight-attack", full_page=False)
    check_access(sheet)
    roll(sheet, "19")
    expect(sheet.locator(".spy-roll")).to_contain_text("26 against Defense 13 Threat")
    screenshot(sheet, "spycraft-fight-threat", full_page=False)
    button(sheet, "Roll damage").click()
    expect(button(dashboard, "Roll the save")).to_be_visible()
    screenshot(sheet, "spycraft-fight-damage", full_page=False)
    screenshot(dashboard, "spycraft-fight-dashboard", full_page=False)
    check_access(dashboard)
    button(dashboard, "Roll the save").click()
    expect(sheet.locator(".foes li").first).to_contain_text("Down")

    captain = dashboard.locator(f"#card-{orsk}")
    captain.get_by_role("button", name="Attack: Blaster rifle").click()
    expect(dashboard.locator("#dialog-preview")).to_contain_text("100%")
    screenshot(dashboard, "spycraft-fight-gm-attack", full_page=False)
    button(dashboard.locator("#dialog"), "Roll").click()
    expect(sheet.locator(".hit")).to_contain_text("Captain Orsk hits Kira Venn")
    screenshot(sheet, "spycraft-fight-hit", full_page=False)
    button(sheet, "Take it").click()
    expect(sheet.locator(".hit")).to_have_count(0)
    assert gm.get(f"/characters/{kira}")["spycraft"]["vitality"] < 48

    sheet.get_by_role("button", name="Stun +9").click()
    expect(sheet.get_by_label("Captain Orsk", exact=True)).to_be_checked()
    screenshot(sheet, "spycraft-fight-stun", full_page=False)
    sheet.get_by_label("Someone else").check()
    expect(sheet.get_by_label("Target’s bonus")).to_be_visible()
    sheet.get_by_label("Captain Orsk", exact=True).check()
    expect(sheet.get_by_label("Target’s bonus")).to_have_count(0)
    roll(sheet, "10 12")
    button(sheet, "Keep it").click()
    expect(captain).to_contain_text("Stunned")
    screenshot(dashboard, "spycraft-fight-stunned", full_page=False)
    for _ in range(3):
        gm.act_on_campaign(campaign, "encounter.next")
    expect(sheet.locator("#fight-order")).to_contain_text("Round 2")
    expect(captain).not_to_contain_text("Stunned")

    sheet.locator(".tile:not(.tile--force)").first.click()
    screenshot(sheet, "spycraft-fight-skill", full_page=False)
    roll(sheet, "11")
    expect(sheet.locator(".spy-roll__result")).not_to_contain_text("against")
    screenshot(sheet, "spycraft-fight-no-dc", full_page=False)
    screenshot(phone(player, f"/characters/{kira}?tab=spycraft.gear"), "spycraft-fight-gear")
    screenshot(open_page(player, f"/characters/{kira}/print"), "spycraft-fight-print")
