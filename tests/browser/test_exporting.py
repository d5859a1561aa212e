"""A GM downloads a campaign, and another restores it and hands a character over."""

import json

from playwright.sync_api import expect


def downloaded(page, name, folder):
    with page.expect_download() as started:
        page.get_by_role("link", name=name, exact=True).click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def test_a_campaign_moves_to_another_gm(people, desktop, phone, screenshot, check_access, tmp_path):
    campaign = people.gm.campaign("force_and_destiny", players=[people.player])
    people.player.character(campaign, "Kira", force_and_destiny={"morality": 64})
    people.gm.character(campaign, "The Ninth Inquisitor", npc=True)

    page = desktop(people.gm, f"/campaigns/{campaign}/settings")
    page.get_by_role("link", name="Downloads").click()
    archive = downloaded(page, "Download the campaign", tmp_path)
    assert archive.match("ashes-of-ossus-20??-??-??.zip")
    assert "Kira" in downloaded(page, "Download the party", tmp_path).read_text()
    assert "enters the story" in downloaded(page, "Download the history", tmp_path).read_text()
    screenshot(page, "downloads-desktop")
    check_access(page)

    mine = phone(people.player, f"/campaigns/{campaign}/downloads")
    expect(mine.locator("main")).not_to_contain_text("Inquisitor")
    kira = downloaded(mine, "Download Kira", tmp_path)
    assert json.loads(kira.read_text())["character"]["force_and_destiny"]["morality"] == 64
    screenshot(mine, "downloads-phone")

    heir = phone(people.outsider, "/campaigns/restore")
    heir.get_by_label("The campaign’s file").set_input_files(kira)
    heir.get_by_role("button", name="Restore").click()
    expect(heir.get_by_role("alert")).to_contain_text("not a campaign archive")
    screenshot(heir, "restore-phone")
    check_access(heir)

    heir.get_by_label("The campaign’s file").set_input_files(archive)
    heir.get_by_role("button", name="Restore").click()
    expect(heir.locator("main")).to_contain_text(f"was played by {people.player.name}")
    screenshot(heir, "hand-out-phone")
    check_access(heir)

    copy = heir.url.split("/")[-2]
    code = people.outsider.post(f"/campaigns/{copy}/invitations")["code"]
    people.teammate.post(f"/invitations/{code}/accept")
    expect(heir.locator("main")).to_contain_text(people.teammate.name)
    heir.get_by_role("button", name="Hand over Kira").click()
    dialog = heir.get_by_role("dialog")
    dialog.get_by_label("Player").select_option(label=people.teammate.name)
    dialog.get_by_role("button", name="Hand over").click()
    expect(heir.locator("main")).to_contain_text(f"Played by {people.teammate.name}")
    wide = desktop(people.outsider, heir.url)
    screenshot(wide, "hand-out-desktop")
    wide.wait_for_selector("html[data-connected]:not([data-busy])")
    screenshot(desktop(people.outsider, "/campaigns/restore"), "restore-desktop")

    people.outsider.ok("DELETE", f"/campaigns/{copy}")
    # Chromium can hang for good if it is closed while a page is being sent elsewhere.
    for sent_home in (heir, wide):
        sent_home.wait_for_url("/")
