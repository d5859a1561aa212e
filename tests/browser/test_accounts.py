import re

from playwright.sync_api import expect

from tests.browser.test_between_pages import ask
from tests.servers import PASSWORD


def enter(page, button, name, password=PASSWORD):
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password", exact=True).fill(password)
    page.get_by_role("button", name=button, exact=True).click()


def test_a_host_and_a_player_go_from_the_printed_link_to_one_table(
    install, desktop, phone, screenshot, check_access
):
    site = install().start()
    gm = desktop(None, "/", base_url=site.url)
    expect(gm.get_by_text("No one has an account yet")).to_be_visible()
    screenshot(gm, "accounts-sign-in")
    check_access(gm)
    gm.goto(re.search(r"first account at (\S+)", site.log())[1])
    check_access(gm)
    enter(gm, "Make the account", "Mara")
    gm.get_by_label("Name").fill("Ashes of Ossus")
    gm.get_by_role("button", name="Begin").click()
    gm.goto("/campaigns/1/invite")
    gm.get_by_role("button", name="Make an invitation").click()

    player = phone(None, gm.get_by_label("Invitation link").input_value(), base_url=site.url)
    expect(player.get_by_role("button", name="Join")).to_be_in_viewport()
    screenshot(player, "accounts-join")
    enter(player, "Join", "Dev", "short")
    expect(player.get_by_role("alert")).to_contain_text("too short")
    screenshot(player, "accounts-join-refused")
    check_access(player)
    enter(player, "Join", "Dev")
    expect(player.get_by_role("heading", level=1)).to_have_text("Ashes of Ossus")
    expect(gm.locator("#joined li", has_text="Dev").locator(".presence__state--on")).to_be_visible()


def test_a_person_looks_after_their_own_account(server, phone, screenshot, check_access):
    (ezra,) = server.people("Ezra")
    ezra.campaign("force_and_destiny", name="Lothal")
    page = phone(None, server.url + "/account/", color_scheme="light")
    enter(page, "Sign in", "ezra")

    page.get_by_label("What will use it?").fill("Dice bot")
    page.get_by_role("button", name="Make a token").click()
    ezra.token = page.get_by_label("Your new token").input_value()
    assert ezra.send("GET", "/campaigns")[0] == 200
    screenshot(page, "accounts-profile")
    check_access(page)
    page.get_by_role("button", name="Revoke Dice bot").click()
    expect(page.get_by_text("no longer works")).to_be_visible()
    assert ezra.send("GET", "/campaigns")[0] == 401

    page.get_by_role("link", name="Change password").click()
    check_access(page)
    page.get_by_label("Current password").fill(PASSWORD)
    page.get_by_label("New password").fill("spectre six 66")
    page.get_by_role("button", name="Change it").click()

    page.get_by_role("link", name="Delete your account").click()
    expect(page.get_by_text("Lothal").first).to_be_visible()
    screenshot(page, "accounts-delete")
    check_access(page)
    page.get_by_label("Your password").fill("spectre six 66")
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_text("Your account is deleted")).to_be_visible()


def test_a_deleted_account_leaves_no_draft_in_the_browser(server, phone):
    (hera,) = server.people("Hera")
    campaign = hera.campaign("force_and_destiny", name="Ryloth")
    page = phone(hera, f"{server.url}/campaigns/{campaign}/journal")
    ask(page, "journal.write").get_by_label("Text").fill("I saw the holocron.")
    page.keyboard.press("Escape")
    page.goto(server.url + "/account/")
    page.get_by_role("link", name="Delete your account").click()

    def kept_after_confirming(password):
        page.get_by_label("Your password").fill(password)
        with page.expect_event("load"):
            page.get_by_role("button", name="Delete for good").click()
        return page.evaluate("JSON.stringify(localStorage)")

    assert "holocron" in kept_after_confirming("not her password")
    assert "holocron" not in kept_after_confirming(PASSWORD)
    expect(page.get_by_text("Your account is deleted")).to_be_visible()
