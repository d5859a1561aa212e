"""What one page leaves to another: a second tab, a restart, another account, an upgrade."""

import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.test_live_pages import Scene
from tests.browser.test_offline import KEPT
from tests.browser.test_outbox import ACTIONS, SETTLED, button, leave_unsent, reopen
from tests.servers import ROOT, SESSION_COOKIE, eventually

COPIES = """async () => {
  const names = (await caches.keys()).filter((name) => name.startsWith("sheets "));
  const kept = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
  return kept.flat().length;
}"""


@pytest.fixture
def scene(people, phone):
    return Scene(people, phone)


def another_tab(page, path):
    tab = page.context.new_page()
    tab.goto(path)
    tab.wait_for_selector(SETTLED)
    return tab


def cut_off(page):
    def lose_writes(route):
        return route.abort() if route.request.method == "POST" else route.continue_()

    page.route(ACTIONS, lose_writes)


def ask(page, address):
    page.locator(f'button[hx-get*="{address}"]').first.dispatch_event("click")
    dialog = page.get_by_role("dialog")
    expect(dialog).to_be_visible()
    return dialog


def test_two_tabs_count_each_tap_once(scene):
    tabs = scene.page, another_tab(scene.page, f"/characters/{scene.kira}")
    scene.page.context.set_offline(True)
    for tab in tabs * 2:
        button(tab, "Strain plus 1").click()
    for tab in tabs:
        expect(tab.locator("#connection")).to_contain_text("4 unsent changes")
    scene.page.context.set_offline(False)
    for tab in tabs:
        tab.wait_for_selector(SETTLED)
        expect(tab.locator("#tracker [data-figure=Strain]")).to_have_text("4")
    assert scene.read("strain") == 4


def test_a_tab_learns_what_another_did_with_its_change(scene):
    page, sheet = scene.page, f"/characters/{scene.kira}"
    other = another_tab(page, f"/campaigns/{scene.campaign}")
    for tab in (page, other):
        cut_off(tab)
    page.get_by_role("link", name="Profile").click()
    page.get_by_label("Notes").fill("Owes Dace")
    page.get_by_label("Notes").blur()
    other.context.set_offline(True)
    button(other, "Review").click()
    button(other, "Discard").click()
    expect(page.locator(".field__error")).to_have_text("You discarded this change.")
    other.context.set_offline(False)

    dialog = ask(other, "character.create")
    dialog.get_by_label("Name").fill("Tycho")
    dialog.locator(".primary").click()
    expect(dialog).to_contain_text("This is kept")
    # From here on the first tab does the sending.
    other.evaluate("window.setTimeout = () => {}")
    page.unroute_all()
    expect(other.locator("h1")).to_have_text("Tycho")
    assert sheet in page.url


def test_unsent_text_is_back_in_its_box_after_a_reload(scene):
    page, notes = scene.page, scene.page.get_by_label("Notes")
    cut_off(page)
    page.get_by_role("link", name="Profile").click()
    notes.fill("Owes Dace")
    notes.blur()
    page.reload()
    expect(notes).to_have_value("Owes Dace")
    page.unroute_all()
    page.wait_for_selector(SETTLED)
    assert scene.read("notes") == "Owes Dace"
    scene.gm.patch(f"/characters/{scene.kira}", notes="Paid")
    expect(notes).to_have_value("Paid")


def test_an_entry_that_is_refused_after_its_tab_closed_is_a_draft_again(scene, screenshot):
    journal = f"/campaigns/{scene.campaign}/journal"
    page = another_tab(scene.page, journal)
    scene.page.close()
    dialog = ask(page, "journal.write")
    dialog.get_by_label("Title").fill("x" * 500)
    dialog.get_by_label("Text").fill("I saw the holocron.")
    cut_off(page)
    button(dialog, "Save").click()
    expect(dialog).to_contain_text("This is kept")
    screenshot(page, "dialog-waiting", full_page=False)
    page.close()
    page = another_tab(page, journal)
    expect(page.locator("#toast")).to_contain_text("was not applied")
    expect(ask(page, "journal.write").get_by_label("Text")).to_have_value("I saw the holocron.")


def test_a_draft_outlasts_a_change_to_what_it_rewrites(scene):
    powers = "force_and_destiny.force_powers"
    scene.player.act(scene.kira, f"{powers}.add", name="Move")
    page = another_tab(scene.page, f"/characters/{scene.kira}?tab=force_and_destiny.force")
    ask(page, "force_powers.edit?").get_by_label("Description").fill("Lifts crates.")
    page.keyboard.press("Escape")
    power = scene.read("force_powers")[0]["id"]
    scene.gm.act(scene.kira, f"{powers}.edit", id=power, description="Lifts rocks.")
    dialog = ask(page, "force_powers.edit?")
    expect(dialog.get_by_label("Description")).to_have_value("Lifts crates.")
    expect(dialog).to_contain_text("Saving replaces this: “Lifts rocks.”")


def test_a_waiting_dialog_gives_way_to_the_question_about_its_session(people, desktop, screenshot):
    scene = Scene(people, desktop)
    page = scene.page
    scene.gm.act_on_campaign(scene.campaign, "session.start")
    dialog = ask(page, "force_and_destiny.harm")
    dialog.get_by_label("Strain", exact=True).fill("2")
    page.context.set_offline(True)
    dialog.locator(".primary").click()
    expect(dialog).to_contain_text("This is kept")
    scene.gm.act_on_campaign(scene.campaign, "session.end")
    page.context.set_offline(False)
    expect(page.locator("#dialog")).to_be_hidden()
    button(page, "Continue").click()
    screenshot(page, "outbox-late-desktop", full_page=False)
    button(page, "Apply now").click()
    scene.shows_strain(2)


def test_a_moment_waits_for_a_pause_in_the_typing(scene):
    page, words = scene.page, "Owes Dace a ship and a favour"
    scene.gm.act_on_campaign(scene.campaign, "session.start")
    page.get_by_role("link", name="Profile").click()
    page.get_by_label("Notes").press_sequentially(words[:2])
    scene.gm.act_on_campaign(scene.campaign, "session.end")
    page.keyboard.type(words[2:], delay=100)
    expect(page.get_by_role("dialog", name="Session 1 ends")).to_be_visible()
    expect(page.get_by_label("Notes")).to_have_value(words)


def test_a_double_tap_on_apply_neither_repeats_nor_undoes_it(scene):
    page = scene.page
    dialog = ask(page, "force_and_destiny.harm")
    dialog.get_by_label("Strain", exact=True).fill("2")
    apply = dialog.locator(".primary")
    apply.click(trial=True)
    box = apply.bounding_box()
    spot = box["x"] + box["width"] * 0.8, box["y"] + box["height"] / 2
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0.05})
    page.touchscreen.tap(*spot)
    expect(button(page.locator("#toast"), "Undo")).to_be_visible()
    address = page.url
    page.touchscreen.tap(*spot)
    page.wait_for_selector(SETTLED)
    assert (scene.read("strain"), page.url) == (2, address)


def test_a_late_refusal_of_undo_is_a_message_and_not_a_dialog(scene, desktop):
    scene.player.act(scene.kira, "force_and_destiny.harm", strain=2)
    page = desktop(scene.gm, f"/campaigns/{scene.campaign}/history")
    page.wait_for_selector(SETTLED)
    page.context.set_offline(True)
    page.get_by_role("button", name="Undo").first.click()
    expect(page.locator("#connection")).to_contain_text("1 unsent change")
    scene.player.act(scene.kira, "force_and_destiny.harm", strain=1)
    page.context.set_offline(False)
    expect(page.locator("#toast")).to_contain_text("was not applied")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_apply_now_does_not_hold_for_a_session_after(scene):
    def play_a_session():
        for step in ("start", "end"):
            scene.gm.act_on_campaign(scene.campaign, f"session.{step}")

    leave_unsent(scene, "Wounds plus 1")
    play_a_session()
    page = reopen(scene)
    expect(button(page, "Apply now")).to_be_visible()
    cut_off(page)
    button(page, "Apply now").click()
    page.close()
    play_a_session()
    expect(button(reopen(scene), "Apply now")).to_be_visible()
    assert scene.read("wounds") == 0


def test_taps_outlast_the_browser(scene, browser_type, browser_type_launch_args, tmp_path):
    player = scene.player
    for is_first in (True, False):
        with browser_type.launch_persistent_context(
            tmp_path, base_url=player.url, **browser_type_launch_args
        ) as browser:
            browser.add_cookies(
                [{"name": SESSION_COOKIE, "value": player.session, "url": player.url}]
            )
            page = browser.new_page()
            page.goto(f"/characters/{scene.kira}")
            page.wait_for_selector(SETTLED)
            if is_first:
                browser.set_offline(True)
                button(page, "Strain plus 1").click(click_count=2)
                expect(page.locator("#connection")).to_contain_text("2 unsent changes")
        assert scene.read("strain") == (0 if is_first else 2)


def test_another_account_closes_a_tab_that_has_no_socket(scene, desktop):
    dashboard = desktop(scene.gm)
    dashboard.route_web_socket("**/live/**", lambda socket: socket.close())
    dashboard.goto(f"/campaigns/{scene.campaign}")
    expect(dashboard.locator("#connection")).to_contain_text("Offline")
    player, other = scene.player, dashboard.context.new_page()
    other.context.add_cookies(
        [{"name": SESSION_COOKIE, "value": player.session, "url": player.url}]
    )
    other.goto("/")
    expect(dashboard.get_by_role("link", name="Party")).to_be_visible()


def test_a_lost_sheet_leaves_no_copy(scene):
    page = scene.page
    eventually(lambda: page.evaluate(KEPT))
    page.goto("/")
    page.goto("/account/")
    assert page.evaluate(COPIES) == 1
    scene.player.act_on_campaign(scene.campaign, "member.leave")
    page.goto("/")
    eventually(lambda: page.evaluate(COPIES) == 0)


def test_an_open_sheet_follows_an_upgrade_and_still_opens_offline(install, phone, tmp_path):
    installation = install().start()
    gm, player = installation.people("Mara", "Dev")
    scene = Scene(SimpleNamespace(gm=gm, player=player), phone)
    page = scene.page
    eventually(lambda: page.evaluate(KEPT))
    old = page.evaluate("caches.keys()")
    installation.stop()
    button(page, "Strain plus 1").click()

    for folder in ("forcesheet", "static", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "manage.py", tmp_path)
    with (tmp_path / "static/js/main.js").open("a") as script:
        script.write("document.body.dataset.upgraded = '';")
    installation.env["PYTHONPATH"] = str(tmp_path)
    installation.start()
    page.wait_for_selector(f"{SETTLED} [data-upgraded]", timeout=30_000)
    eventually(lambda: not set(old) & set(page.evaluate("caches.keys()")))
    eventually(lambda: 'data-figure="Strain">1<' in page.evaluate(KEPT))
    installation.stop()
    page.reload()
    expect(page.locator("#connection")).to_contain_text("This sheet is as it was on")
    scene.shows_strain(1)
