"""Building a Force and Destiny character and spending their XP, on a phone."""

import re

from playwright.sync_api import expect

GUARDIAN = {
    "name": "Kira",
    "species": "HUMAN",
    "career": "GUARD",
    "specialization": "SORESU",
    "characteristics": {"intellect": 3},
}


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name}"))


def box(page, row, column):
    return page.get_by_role("button", name=f"row {row}, column {column}").first


def xp(page):
    return page.locator(".fd-purse .stat b").first


def test_xp_and_credits_are_spent_from_trees_skills_and_the_shop(
    people, phone, desktop, screenshot, check_access
):
    campaign = people.gm.campaign("force_and_destiny", players=[people.player])
    built = people.player.act_on_campaign(campaign, "force_and_destiny.build", **GUARDIAN)
    kira = built["outcome"]["character"]
    page = phone(people.player, f"/characters/{kira}?tab=force_and_destiny.talents")
    screenshot(page, "trees-tab")
    page.get_by_role("link", name="Talent trees").click()
    card = page.locator(":popover-open")

    box(page, 2, 1).click()
    expect(card).to_contain_text("not joined to a box that is owned")
    expect(button(card, "Learn")).to_have_count(0)
    box(page, 1, 3).click()
    expect(card).to_contain_text("Wound threshold 12 → 14")
    screenshot(page, "trees-card", full_page=False)
    check_access(page)
    button(card, "Learn for 5 XP").click()
    expect(xp(page)).to_have_text("75")
    expect(box(page, 1, 3)).to_contain_text("Owned")

    box(page, 1, 3).focus()
    for key in ("ArrowLeft", "ArrowLeft", "Enter", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(xp(page)).to_have_text("70")
    expect(box(page, 1, 1)).to_be_focused()
    screenshot(page, "trees-talents")

    page.get_by_role("link", name="Force powers").click()
    page.get_by_role("link", name="Move 10 XP").click()
    button(page, "With a mentor, 5 XP").click()
    expect(xp(page)).to_have_text("65")
    box(page, 2, 1).click()
    button(card, "Learn for 5 XP").click()
    expect(xp(page)).to_have_text("60")
    screenshot(page, "trees-power")

    page.get_by_role("link", name="Skills").click()
    button(page, "5 XP for a rank of Lightsaber").click()
    expect(button(page, "10 XP for a rank of Lightsaber")).to_be_enabled()
    screenshot(page, "trees-skills", full_page=False)
    check_access(page)

    page.get_by_role("link", name="Shop").click()
    screenshot(page, "trees-shop")
    page.get_by_role("searchbox").fill("stimp")
    expect(page.get_by_role("heading", name="Weapons")).to_have_count(0)
    button(page, "25 credits for Stimpack").click()
    expect(xp(page)).to_have_text("475")
    expect(page.get_by_role("searchbox")).to_have_value("stimp")
    check_access(page)

    page.goto(f"/characters/{kira}")
    button(page, "Soak").click()
    expect(card).to_contain_text(re.compile(r"threshold 14\s*Base\s*\+12\s*Toughened\s*\+2"))

    screenshot(desktop(people.player, f"/characters/{kira}/print"), "trees-print")


def test_a_legal_character_takes_at_most_35_taps(people, phone, screenshot, check_access):
    campaign = people.gm.campaign("force_and_destiny", players=[people.player])
    page = phone(people.player, f"/campaigns/{campaign}")
    taps = []

    def tap(*names, within=page):
        for name in names:
            taps.append(button(within, name).first.tap() if isinstance(name, str) else name.tap())

    def onward(step):
        screenshot(page, f"builder-before-{step.lower()}", full_page=False)
        tap(f"Next: {step}")
        expect(page.get_by_role("heading", level=1)).to_have_text(step)

    tap(page.get_by_role("link", name="Build a character"))
    expect(button(page, "A blank sheet")).to_be_visible()
    screenshot(page, "builder-start", full_page=False)
    tap("Human")
    expect(xp(page)).to_have_text("110")
    check_access(page)
    onward("Career")
    tap("Guardian", "Soresu Defender")
    onward("Free ranks")
    tap("Stealth", "Charm", within=page.locator("#species_ranks"))
    tap("Discipline", "Cool", "Brawl", within=page.locator("#career_ranks"))
    tap("Lightsaber", "Discipline", within=page.locator("#specialization_ranks"))
    expect(page.locator("#specialization_ranks")).to_contain_text("2 of 2")
    check_access(page)
    onward("Morality")
    tap("10 more XP", "Bravery")
    expect(page.get_by_label("Emotional weakness")).to_have_value("Anger")
    onward("Characteristics")
    tap("Raise Intellect", "Raise Intellect", "Raise Willpower")
    expect(xp(page)).to_have_text(str(110 + 10 - 30 - 40 - 30))

    page.go_back()
    expect(page.get_by_label("Emotional strength")).to_have_value("Bravery")
    page.go_forward()
    expect(button(page, "Raise Brawn")).to_be_disabled()
    page.reload()
    expect(xp(page)).to_have_text("20")
    page.goto(page.url.partition("?")[0])
    expect(xp(page)).to_have_text("20")
    check_access(page)

    onward("Talents")
    tap(box(page, 1, 3), "Learn for 5 XP")
    expect(xp(page)).to_have_text("15")
    onward("Force powers")
    tap("Move ?: 10 XP")
    expect(xp(page)).to_have_text("5")
    check_access(page)
    onward("Skills")
    tap("Raise Vigilance")
    expect(xp(page)).to_have_text("0")
    onward("Gear")
    tap(page.locator("#shelf-gear .fd-price:enabled").first)
    expect(page.locator("#basket")).to_contain_text("Put one back")
    check_access(page)
    onward("Finish")
    expect(page.locator("#live .note")).to_have_count(0)
    tap(page.get_by_label("Name", exact=True))
    page.keyboard.type("Kira Vael")
    screenshot(page, "builder-finish")
    tap("Build the character")

    page.wait_for_url(re.compile(r"/characters/\d+"))
    assert len(taps) <= 35
    kira = people.player.get(f"/characters/{page.url.rpartition('/')[2]}")
    sheet = kira["force_and_destiny"]
    assert (kira["name"], sheet["intellect"], sheet["xp"]) == ("Kira Vael", 4, 0)
    assert (sheet["wound_threshold"], sheet["skills"]["discipline"]) == (14, 2)
    page.goto(f"/campaigns/{campaign}/build/force_and_destiny")
    expect(button(page, "A blank sheet")).to_be_visible()
