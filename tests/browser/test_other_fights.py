"""A round of GURPS and one of Mutants & Masterminds, with a GM and a phone."""

import re

import pytest
from playwright.sync_api import expect

LAPTOP = {"width": 1366, "height": 768}


def button(scope, name):
    return scope.get_by_role("button", name=re.compile(f"^\\s*{name}")).filter(visible=True).first


def roll(page, dice):
    dialog = page.locator("#dialog-form")
    dialog.locator("#dialog-more summary").click()
    dialog.get_by_label("Physical dice").fill(dice)
    button(dialog, "Roll").click()
    expect(dialog).to_be_hidden()


def test_a_round_of_gurps(people, phone, open_page, screenshot, check_access):
    gm, player = people.gm, people.player
    campaign = gm.campaign("gurps", players=[player])
    sabre = {"name": "Lightsaber", "level": 14, "damage": "2d(5) burn", "melee": True}
    baton = {"name": "Baton", "level": 12, "damage": "sw+2 cr", "melee": True}
    kira = player.character(campaign, "Kira Venn", gurps={"dx": 13, "dr": 1, "weapons": [sabre]})
    gm.character(campaign, "Probe droid", npc=True)
    guard = gm.character(campaign, "Guard", npc=True, gurps={"dr": 10, "weapons": [baton]})
    dashboard = open_page(gm, f"/campaigns/{campaign}", viewport=LAPTOP)
    sheet = phone(player, f"/characters/{kira}")

    button(dashboard, "Encounter…").click()
    dashboard.locator("#dialog-form .dialog__foot .primary").click()
    expect(sheet.locator("#fight-order")).to_contain_text("Your turn")
    screenshot(sheet, "gurps-fight-turn", full_page=False)
    button(sheet, "Attack: Lightsaber").click()
    sheet.locator("#dialog-form").get_by_label("Guard").check()
    expect(sheet.locator(".odds__main")).to_contain_text("91%")
    screenshot(sheet, "gurps-fight-attack", full_page=False)
    check_access(sheet)
    roll(sheet, "10")
    expect(dashboard.locator(".hit")).to_contain_text("2d(5) burn")
    screenshot(dashboard, "gurps-fight-dashboard", full_page=False)
    button(dashboard.locator(".hit"), "Own dice").click()
    roll(dashboard, "15 8")
    expect(button(dashboard, "Roll HT: Major wound")).to_be_visible()
    assert gm.get(f"/characters/{guard}")["gurps"]["hp"] == 4

    button(dashboard, "Next turn").click()
    button(dashboard, "Attack: Baton").click()
    roll(dashboard, "9")
    expect(button(sheet.locator(".hit"), "Parry 10")).to_contain_text("50%")
    screenshot(sheet, "gurps-fight-hit", full_page=False)
    check_access(sheet)
    button(sheet.locator(".hit"), "Own dice").click()
    screenshot(sheet, "gurps-fight-defence", full_page=False)
    roll(sheet, "12 6")
    expect(sheet.locator(".marks-of-play")).to_contain_text("Reeling")
    screenshot(sheet, "gurps-fight-wounded", full_page=False)
    screenshot(dashboard, "gurps-fight-wounds", full_page=False)
    check_access(dashboard)
    button(sheet, "Roll HT: Major wound").click()
    expect(sheet.locator("#gu-peril-major_wound")).to_have_count(0)
    gm.act_on_campaign(campaign, "encounter.next")
    button(dashboard, "Next turn").click()
    expect(sheet.locator("#fight-order")).to_contain_text("Round 2")
    sheet.get_by_role("link", name="Gear", exact=True).click()
    expect(button(sheet, "Attack with Lightsaber")).to_be_visible()
    screenshot(sheet, "gurps-fight-gear")


def test_a_round_of_mutants_masterminds(people, phone, open_page, screenshot, check_access):
    gm, player, key = people.gm, people.player, "mutants_masterminds"
    campaign = gm.campaign(key, players=[player])
    blaster = {"name": "Blaster", "damage": 5, "lethal": True}
    hero = {"attack": 5, "toughness": 3, "hero_points": 2, "weapons": [blaster]}
    dace = player.character(campaign, "Dace", **{key: hero | {"initiative_bonus": 30}})
    gm.character(campaign, "Trooper", npc=True, **{key: {"minion": True, "weapons": [blaster]}})
    dashboard = open_page(gm, f"/campaigns/{campaign}", viewport=LAPTOP)
    sheet = phone(player, f"/characters/{dace}")

    button(dashboard, "Encounter…").click()
    button(dashboard, "Call for initiative").click()
    button(sheet, "Roll initiative").click()
    expect(sheet.locator("#fight-order")).to_contain_text("Your turn")
    screenshot(sheet, "mm-fight-turn", full_page=False)
    button(sheet, "Attack: Blaster").click()
    screenshot(sheet, "mm-fight-attack", full_page=False)
    roll(sheet, "2")
    expect(sheet.locator(".toast .verdict__word")).to_contain_text("Miss")
    screenshot(sheet, "mm-fight-miss", full_page=False)
    check_access(sheet)
    button(sheet, "Re-roll for a hero point").click()
    expect(dashboard.locator(".hit")).to_contain_text("lethal")
    screenshot(dashboard, "mm-fight-dashboard", full_page=False)

    button(dashboard, "Next turn").click()
    button(dashboard, "Attack: Blaster").click()
    roll(dashboard, "15")
    expect(button(sheet.locator(".hit"), "Roll Toughness")).to_contain_text("+3")
    screenshot(sheet, "mm-fight-hit", full_page=False)
    button(sheet.locator(".hit"), "Own dice").click()
    screenshot(sheet, "mm-fight-save", full_page=False)
    roll(sheet, "10")
    expect(button(sheet, "Stunned: recover")).to_be_visible()
    screenshot(sheet, "mm-fight-hurt")
    check_access(sheet)
    button(dashboard.locator(".hit"), "Own dice").click()
    roll(dashboard, "19")
    expect(sheet.locator(".foes")).to_contain_text("Down")
    screenshot(dashboard, "mm-fight-down", full_page=False)
    button(dashboard, "Next turn").click()
    expect(sheet.locator("#fight-order")).to_contain_text("Round 2")
    sheet.get_by_role("link", name="Stats", exact=True).click()
    expect(button(sheet, "Recover fully")).to_be_visible()
    screenshot(sheet, "mm-fight-stats")


@pytest.mark.parametrize(
    ("system", "weapon", "dice", "answer"),
    [
        ("gurps", {"level": 14, "damage": "1d cr"}, [3, 3, 4], "Dodge"),
        ("mutants_masterminds", {"damage": 5}, [15], "Roll Toughness"),
    ],
)
def test_one_tap_answers_a_hit(people, phone, system, weapon, dice, answer):
    gm, player = people.gm, people.player
    campaign = gm.campaign(system, players=[player])
    kira = player.character(campaign)
    armed = {system: {"weapons": [{"name": "Blaster"} | weapon]}}
    guard = gm.character(campaign, "Guard", npc=True, **armed)
    [blaster] = gm.get(f"/characters/{guard}")[system]["weapons"]
    sheet = phone(player, f"/characters/{kira}")
    gm.act(guard, f"{system}.attack", weapon=blaster["id"], target=kira, dice=dice)
    button(sheet.locator(".hit"), answer).tap()
    expect(sheet.locator(".hit")).to_have_count(0)
    assert player.get(f"/characters/{kira}")[system]["hits"] == []
