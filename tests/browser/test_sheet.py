"""A sheet on a phone: the turn on its first screen, editing as a mode, and whose it is."""

import re

import pytest
from playwright.sync_api import expect

from forcesheet.campaigns.systems import all_systems

KEY = "force_and_destiny"
SEFA = {
    "species": "Togruta",
    "career": "Seeker",
    "morality": 59,
    "force_rating": 2,
    "skills": {"vigilance": 2},
    "weapons": [{"name": "Training saber", "damage": 6}, {"name": "Carbine", "damage": 9}],
    "critical_injuries": [{"name": "Hamstrung"}],
}
UNCOVERED = """target => {
    const { x, width, top, bottom } = target.getBoundingClientRect();
    return [top + 2, bottom - 2].every(
        y => target.contains(document.elementFromPoint(x + width / 2, y)));
}"""


def test_the_first_screen_holds_a_turn(people, phone, screenshot, check_access):
    campaign = people.gm.campaign(KEY, players=[people.player])
    sefa = people.player.character(campaign, "Sefa Orrin", force_and_destiny=SEFA)
    rolled = {"success": 1, "advantage": 2}
    people.player.act(sefa, f"{KEY}.check", skill="streetwise", difficulty=1, symbols=rolled)
    page = phone(people.player, f"/characters/{sefa}")
    expect(page.locator("#who")).to_contain_text("Togruta Seeker")
    for text in ("Morality", "Hamstrung", "Soak", "Defence"):
        expect(page.locator("#tracker").get_by_text(text, exact=True)).to_be_in_viewport(ratio=1)
    for name in ("Wounds plus 1", "Use the Force", "Take a hit", "Carbine", "Streetwise"):
        assert page.get_by_role("button", name=name).evaluate(UNCOVERED), name
    expect(page.locator("#turn")).to_contain_text("Left to spend")
    screenshot(page, "sheet-play", full_page=False)
    check_access(page)

    page.get_by_role("link", name="Skills").click()
    expect(page.locator("#tracker .vitals")).to_be_hidden()
    brawn, change = page.get_by_label("Brawn", exact=True), page.get_by_label("Change Cool")
    expect(brawn).to_have_css("border-top-color", "rgba(0, 0, 0, 0)")
    expect(change).to_be_hidden()
    edit = page.get_by_role("button", name="Edit", exact=True)
    edit.click()
    expect(brawn).not_to_have_css("border-top-color", "rgba(0, 0, 0, 0)")

    # A fall recolours the whole page, and leaves the tab and the mode as they were.
    colour = page.locator("body").evaluate("body => getComputedStyle(body).backgroundColor")
    people.gm.patch(f"/characters/{sefa}", force_and_destiny={"morality": 20})
    expect(page.locator("#who")).to_have_attribute("data-lean", "dark")
    expect(page.locator("body")).not_to_have_css("background-color", colour)
    expect(edit).to_have_attribute("aria-pressed", "true")
    expect(change).to_be_visible()
    check_access(page)


@pytest.mark.parametrize("key", all_systems())
def test_every_tab_takes_double_size_text(key, people, phone, screenshot):
    campaign = people.gm.campaign(key, players=[people.player])
    kira = people.player.character(campaign, "Ilyra Vantongeren")
    page = phone(people.player, f"/characters/{kira}")
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    for label in (*all_systems()[key].tabs.values(), "Play"):
        page.locator("#tabs").get_by_role("link", name=re.compile(f"^{label}$", re.I)).click()
        screenshot(page, f"large-{key}-{label}", full_page=False)
