from playwright.sync_api import expect

from tests.notifications.stand_in import ADDRESS, stand_in
from tests.servers import eventually


def test_a_gm_connects_discord_and_a_player_rolls_from_the_tray(
    install, desktop, phone, screenshot, check_access
):
    with stand_in() as discord:
        site = install(FORCESHEET_DISCORD_API=discord.api)
        gm, player = site.people("Mara", "Dev")
        site.start()
        campaign = gm.campaign("force_and_destiny", players=[player])
        page = desktop(gm, f"/campaigns/{campaign}/settings")
        page.get_by_role("link", name="Set up Discord").click()
        page.get_by_label("Webhook address").fill("my channel")
        page.get_by_role("button", name="Connect").click()
        expect(page.locator("#url-error")).to_contain_text("not the address")
        page.get_by_label("Webhook address").fill(ADDRESS)
        page.get_by_role("button", name="Connect").click()
        page.get_by_role("button", name="Send a test").click()
        expect(page.locator("#live")).to_contain_text("1 message posted.")
        screenshot(page, "discord")
        check_access(page)

        tray = phone(player, f"/characters/{player.character(campaign)}")
        tray.get_by_role("button", name="Dice tray").locator(".icon").click()
        dialog = tray.locator("#dialog")
        dialog.locator("#dialog-ability").fill("1")
        # Four of an ability die's eight faces have a success.
        expect(dialog.locator(".odds__main")).to_contain_text("50%")
        screenshot(tray, "tray-pool", full_page=False)
        check_access(tray)
        dialog.get_by_role("button", name="Numbered dice").click()
        dialog.get_by_role("button", name="d100").click()
        expect(dialog.locator("#dialog-notation")).to_have_value("d100")
        screenshot(tray, "tray-numbered", full_page=False)
        dialog.get_by_role("button", name="Roll", exact=True).click()
        expect(tray.locator("#toast")).to_contain_text("Dev rolls d100")
        screenshot(tray, "tray-result", full_page=False)
        eventually(lambda: discord.posted[-1].startswith("Dev rolls d100"))

        discord.answers.append((404, {}, {}))
        page.get_by_role("button", name="Send a test").click()
        expect(page.locator("#live")).to_contain_text("no longer accepts")
        screenshot(phone(gm, f"/campaigns/{campaign}/discord"), "discord-stopped")

        gm.post(f"/campaigns/{campaign}/invitations")
        page.goto(f"/campaigns/{campaign}/invite")
        gm.post(f"/campaigns/{campaign}/invitations")
        expect(page.get_by_label("Invitation link", exact=True)).to_have_count(3)
        assert page.locator(".invitation input").first.input_value().startswith(site.url)
