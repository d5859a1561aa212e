"""From an empty account to a campaign, and through every page that the core draws."""

from playwright.sync_api import expect

from forcesheet.campaigns.systems import all_systems
from tests.actions.examples.core import png


def test_a_campaign_is_begun_renamed_archived_and_deleted(server, phone, screenshot, check_access):
    def look(name):
        screenshot(page, f"campaign-{name}")
        check_access(page)

    # The usual accounts may be in other tests' campaigns, which folds this form away.
    [newcomer] = server.people("Tam")
    page = phone(newcomer, "/")
    page.get_by_label("Name").fill("Embers")
    page.get_by_label("GURPS").check()
    look("home")
    page.get_by_role("button", name="Begin").click()
    look("empty")
    page.get_by_role("button", name="Invite").click()
    expect(page.get_by_alt_text("QR code")).to_be_visible()
    look("invite")
    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_alt_text("QR code")).to_be_hidden()

    page.get_by_role("link", name="Settings").click()
    page.get_by_label("Name", exact=True).fill("Cinders")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("Embers is now called Cinders")
    page.get_by_role("button", name="Turn on Spycraft").click()
    expect(page.locator("#settings-spycraft")).to_be_visible()
    look("settings")
    page.get_by_role("button", name="Archive").click()
    page.get_by_role("dialog").get_by_role("button", name="Archive").click()
    expect(page.get_by_role("button", name="Bring back")).to_be_visible()

    page.get_by_role("link", name="Delete").click()
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_role("alert")).to_contain_text("Nothing was deleted")
    look("delete")
    page.get_by_label("Type the campaign’s name").fill("cinders")
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_role("heading", name="Your campaigns")).to_be_visible()
    assert newcomer.get("/campaigns")["items"] == []


def test_a_newcomer_makes_a_character_with_a_portrait(people, phone, screenshot, check_access):
    campaign = people.gm.campaign("force_and_destiny", players=[people.player])
    page = phone(people.player, f"/campaigns/{campaign}")
    screenshot(page, "newcomer")
    page.get_by_role("button", name="New character").click()
    expect(page.get_by_label("Name")).to_be_focused()
    check_access(page)
    page.keyboard.type("Kira\n")
    page.get_by_role("link", name="Profile").click()
    page.get_by_label("Add a portrait").set_input_files(
        {"name": "kira.png", "mimeType": "image/png", "buffer": png((300, 400))}
    )
    expect(page.get_by_alt_text("Portrait of Kira")).to_have_js_property("naturalWidth", 300)
    screenshot(page, "profile")
    check_access(page)


def test_four_systems_trackers_are_named(people, phone, desktop, screenshot, check_access):
    campaign = people.gm.campaign(*all_systems(), players=[people.player])
    kira = people.player.character(
        campaign,
        force_and_destiny={"force_rating": 2},
        spycraft={"force_ranks": 6, "focuses": ["speed"]},
        gurps={"force_attuned": True},
    )
    people.gm.act_on_campaign(campaign, "session.start")
    people.player.act(kira, "force_and_destiny.destiny_roll")
    page = phone(people.player, f"/characters/{kira}")
    screenshot(page, "mixed-tracker", full_page=False)
    names = [system.name for system in all_systems().values()]
    expect(page.locator("#tracker").get_by_role("heading")).to_have_text(names)
    for name in ("", "/screen"):
        wide = desktop(people.gm, f"/campaigns/{campaign}{name}")
        screenshot(wide, f"mixed-{name.strip('/') or 'dashboard'}")
        check_access(wide)


def test_chromium_would_add_it_to_a_home_screen(people, phone):
    page = phone(people.player, "/")
    chromium = page.context.new_cdp_session(page)
    manifest = chromium.send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["display"] == "kStandalone"
    sizes = {icon["sizes"]: icon["url"] for icon in manifest["manifest"]["icons"]}
    assert page.request.get(sizes["192x192"]).ok
    assert page.request.get(sizes["512x512"]).ok
    assert page.request.get(manifest["manifest"]["startUrl"]).ok
