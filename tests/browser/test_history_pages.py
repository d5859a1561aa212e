import re

import pytest
from playwright.sync_api import expect

from tests.chronicle.stories import FAD, long_campaign


@pytest.fixture(scope="module")
def saga(people):
    return long_campaign(people, 30)


def connected(page):
    page.wait_for_selector("html[data-connected]:not([data-busy])")
    return page


@pytest.fixture
def evening(people):
    gm = people.gm
    campaign = gm.campaign(FAD, players=[people.player])
    kira, toro = (people.player.character(campaign, name) for name in ("Kira", "Toro"))
    gm.act_on_campaign(campaign, "session.start", title="The vault")
    gm.act(kira, f"{FAD}.conflict", amount=3, reason="Lied to the smuggler", note="Vader saw")
    gm.act(toro, f"{FAD}.conflict", amount=1, reason="Stole bread")
    people.player.act(kira, f"{FAD}.check", skill="cool", difficulty=2)
    closings = {kira: {"die": 1, "xp": 10}, toro: {"die": 6}}
    gm.act_on_campaign(campaign, "session.end", characters=closings, recap="It was *empty*.")
    return campaign, kira


def test_filters_live_in_the_address(people, evening, phone, desktop, screenshot, check_access):
    campaign, kira = evening
    people.gm.act_on_campaign(campaign, "session.start")
    screenshot(desktop(people.gm, f"/campaigns/{campaign}/history"), "timeline-desktop")
    page = phone(people.player, f"/campaigns/{campaign}/history")
    screenshot(page, "timeline-phone")
    check_access(page)
    events = page.locator(".chapter .event")
    page.get_by_label("Kind").select_option(label="Light and dark")
    expect(events).to_have_count(3)
    page.get_by_label("Character").select_option(label="Toro")
    expect(events).to_have_text([re.compile("Morality"), re.compile("Stole bread")])
    page.get_by_label("Session", exact=True).select_option("2")
    expect(page.get_by_text("Nothing matches")).to_be_visible()
    page.get_by_role("link", name="Clear the filters").click()
    page.get_by_role("searchbox").fill("SMUGGLER lied")
    page.get_by_role("button", name="Search").click()
    expect(events).to_have_text([re.compile("Lied to the smuggler")])

    # The same address gives the same page, and it stays filtered as events arrive.
    again = connected(phone(people.player, page.url))
    again.locator(".event__more summary").click()
    before = again.get_by_role("row", name="Conflict 0 3")
    expect(before).to_be_visible()
    people.gm.act(kira, f"{FAD}.harm", strain=1)
    people.player.act(kira, f"{FAD}.conflict", amount=2, reason="Lied to another smuggler")
    expect(again.locator(".chapter .event")).to_have_count(2)
    expect(before).to_be_visible()
    again.locator(".chapter").get_by_role("button", name="Undo").click()
    expect(again.locator(".chapter .event--undone")).to_contain_text("another smuggler")
    screenshot(again, "timeline-open")
    check_access(again)


def test_a_session_is_edited_copied_and_recapped(
    people, evening, phone, desktop, screenshot, check_access
):
    campaign, _ = evening
    player = connected(phone(people.player, f"/campaigns/{campaign}/sessions/1"))
    gm = desktop(people.gm, f"/campaigns/{campaign}/sessions")
    gm.get_by_role("link", name="Session 1: The vault").click()
    gm.get_by_text("Edit the title").click()
    gm.get_by_label("Title").fill("The empty vault")
    gm.get_by_label("Title").blur()
    expect(player.get_by_role("heading", level=1)).to_have_text("Session 1: The empty vault")
    screenshot(gm, "session-desktop")
    check_access(gm)
    screenshot(player, "session-phone")

    player.get_by_role("button", name="Copy").click()
    player.get_by_role("link", name="Journal").click()
    player.get_by_role("button", name="Write an entry").click()
    player.get_by_label("Text").press("Control+V")
    expect(player.get_by_label("Text")).to_have_value(re.compile(r"^# Session 1: The empty vault"))

    gm.goto(f"/campaigns/{campaign}")
    gm.get_by_role("button", name="Start the session").click()
    dialog = gm.get_by_role("dialog")
    expect(dialog).to_contain_text("It was *empty*.")
    dialog.get_by_role("checkbox", name="Toro").uncheck()
    expect(dialog).to_contain_text("Lied to the smuggler")
    screenshot(gm, "recap-dialog", full_page=False)
    dialog.get_by_role("button", name="Start the session").click()
    player.goto(f"/campaigns/{campaign}/mine")
    player.get_by_text("The recap of last session").click()
    expect(player.locator(".recap")).to_contain_text("It was *empty*.")
    screenshot(player, "recap-phone")


def test_a_private_entry_is_written_and_shared(
    people, evening, phone, desktop, screenshot, check_access
):
    campaign, _ = evening
    gm = connected(desktop(people.gm, f"/campaigns/{campaign}/journal"))
    page = phone(people.player, f"/campaigns/{campaign}/journal")
    page.get_by_role("button", name="Write an entry").click()
    page.get_by_label("Title").fill("What I saw")
    page.get_by_label("Text").fill("A red blade.\nI told no one.")
    page.get_by_label("About").select_option(label="Kira")
    page.get_by_label("Private").check()
    screenshot(page, "journal-dialog", full_page=False)
    page.get_by_role("button", name="Save").click()
    entry = page.locator("#live article")
    expect(entry).to_contain_text("Only you")
    entry.get_by_role("button", name="Edit").click()
    expect(page.get_by_label("Text")).to_have_value("A red blade.\nI told no one.")
    page.get_by_label("Text").fill("A blue blade.")
    page.get_by_role("button", name="Save").click()
    expect(entry).to_contain_text("A blue blade.")
    screenshot(page, "journal-phone")
    check_access(page)
    expect(gm.get_by_text("Nothing is written yet")).to_be_visible()
    entry.get_by_role("button", name="Share").click()
    page.get_by_role("button", name="Share with the party").click()
    expect(gm.locator("#live article")).to_contain_text("A blue blade.")


def test_a_point_leads_to_its_events(people, saga, phone, desktop, screenshot, check_access):
    campaign, (kira, *_) = saga
    point = f'#chart-{FAD}-morality [data-series="0"][data-place="11"]'
    for theme in ("dark", "light"):
        page = desktop(people.gm, f"/campaigns/{campaign}/charts", color_scheme=theme)
        expect(page.locator(point)).to_be_visible()
        screenshot(page, f"charts-desktop-{theme}")
    page.locator(point).click(force=True)  # Another series touches it.
    expect(page).to_have_url(re.compile(rf"/history\?session=11&character={kira}$"))
    # 50, less 2 in each of eleven sessions.
    expect(page.locator(".line--fall")).to_contain_text("Kira Vash falls to the dark side")

    page = connected(phone(people.player, f"/campaigns/{campaign}/charts"))
    page.locator(point).tap(force=True)
    screenshot(page, "charts-phone")
    page.get_by_text("Morality as a table").click()
    check_access(page)
    page.get_by_role("link", name="Kira Vash: 28 · Session 11").tap()
    expect(page.get_by_role("heading", name="Session 11")).to_be_visible()
    page.get_by_role("link", name="Charts").click()
    expect(page.locator(f"#chart-{FAD}-morality .chart__legend")).to_have_text("Kira Vash")
    page.emulate_media(color_scheme="light")
    screenshot(page, "charts-phone-kira")


def test_charts_follow_the_session(people, evening, desktop):
    campaign, kira = evening
    people.gm.act_on_campaign(campaign, "session.start")
    page = connected(desktop(people.gm, f"/campaigns/{campaign}/charts?character={kira}"))
    marks = page.locator(f"#chart-{FAD}-strain .chart__plot .chart__mark")
    expect(page.get_by_text("No changes in this session.")).to_be_visible()
    for count in (3, 4):  # The start, each change, and now.
        people.player.act(kira, f"{FAD}.harm", strain=3)
        expect(marks).to_have_count(count)


def test_a_past_sheet(people, saga, phone, desktop, screenshot, check_access):
    campaign, (kira, *_) = saga
    page = phone(people.player, f"/campaigns/{campaign}/sessions/11")
    page.get_by_role("link", name="Kira Vash").click()
    page.get_by_text("What has changed since").click()
    # Nine more sessions at −2, then ten at +5.
    expect(page.get_by_role("row", name="Morality 28 60")).to_be_visible()
    screenshot(page, "past-phone")
    check_access(page)
    screenshot(desktop(people.gm, f"/characters/{kira}/sessions/11"), "past-desktop")


def test_a_recap_is_a_draft_until_it_is_published(people, evening, phone, screenshot):
    campaign, _ = evening
    gm = connected(phone(people.gm, f"/campaigns/{campaign}/sessions/1"))
    gm.get_by_text("Edit the title, recap and GM notes").click()
    gm.clock.install()
    gm.get_by_label("Recap").fill("Toro is the spy.")
    gm.clock.fast_forward(10_000)
    # Writes are sent in order, so a draft that was saved would be there before the notes.
    gm.get_by_label("GM notes").fill("Not yet.")
    gm.get_by_label("GM notes").blur()
    expect(gm.locator("#gm-notes")).to_contain_text("Not yet.")
    expect(gm.get_by_label("Recap")).to_have_value("Toro is the spy.")
    gm.get_by_label("Recap").fill("Someone is a spy.")
    gm.get_by_role("button", name="Publish the recap").click()
    expect(gm.locator("#recap")).to_have_text("Someone is a spy.")
    screenshot(gm, "recap-published")
    assert not people.player.ok("GET", f"/campaigns/{campaign}/events?q=toro+spy")["items"]
