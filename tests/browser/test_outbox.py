"""No tap is lost, and none is made by accident."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_live_pages import Scene
from tests.servers import SESSION_COOKIE

SETTLED = "html[data-connected]:not([data-busy])"
ACTIONS = "**/actions/**"
TAP_AND_READ = """(button) => {
  button.click();
  const figure = document.querySelector("#tracker [data-figure=Strain]");
  return new Promise((resolve) =>
    requestAnimationFrame(() => resolve([figure.textContent, "confirmed" in figure.dataset])));
}"""


@pytest.fixture
def scene(people, phone):
    return Scene(people, phone)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def reopen(scene):
    scene.page = scene.page.context.new_page()
    scene.page.goto(f"/characters/{scene.kira}")
    scene.tracker = scene.page.locator("#tracker")
    return scene.page


def leave_unsent(scene, *names):
    scene.page.route(ACTIONS, lambda route: route.abort())
    for name in names:
        button(scene.page, name).click()
    expect(scene.page.locator("#connection")).to_contain_text(f"{len(names)} unsent")
    scene.page.close()


def test_a_counter_moves_in_the_next_frame_and_is_marked_until_confirmed(scene):
    plus, minus = (button(scene.page, f"Strain {word} 1") for word in ("plus", "minus"))
    assert plus.evaluate(TAP_AND_READ) == ["1", True]
    expect(scene.page.locator("[data-confirmed]")).to_have_count(0)
    scene.shows_strain(1)
    scene.page.context.set_offline(True)
    assert [minus.evaluate(TAP_AND_READ)[0] for _ in range(2)] == ["0", "0"]


def test_a_refusal_names_its_tap_and_stays_until_it_is_read(scene, screenshot, check_access):
    page, toast = scene.page, scene.page.locator("#toast")
    scene.gm.patch(f"/campaigns/{scene.campaign}", force_and_destiny={"destiny_light": 3})
    expect(button(page, "Use Destiny")).to_be_enabled()
    page.context.set_offline(True)
    expect(page.locator("#connection")).to_contain_text("Offline")
    button(page, "Use Destiny").click(click_count=3)
    for name in ("Wounds plus 1", "Strain plus 1"):
        button(page, name).click()
    expect(page.locator("#connection")).to_contain_text("5 unsent changes")
    screenshot(page, "outbox-waiting", full_page=False)
    scene.gm.act_on_campaign(scene.campaign, "force_and_destiny.flip_destiny", side="light")
    page.context.set_offline(False)
    expect(toast).to_contain_text("1 strain")
    expect(toast).to_contain_text("Use Destiny (Kira) was not applied.")
    pool = scene.gm.get(f"/campaigns/{scene.campaign}")["force_and_destiny"]
    assert (pool["destiny_light"], pool["destiny_dark"], scene.read("wounds")) == (0, 3, 1)
    screenshot(page, "outbox-refused", full_page=False)
    check_access(page)

    page.reload()
    expect(toast).to_contain_text("was not applied")
    button(toast, "Dismiss").click()
    page.reload()
    page.wait_for_selector(SETTLED)
    expect(toast).to_be_hidden()


def test_unsent_taps_outlast_their_tab_and_wait_for_their_own_account(scene):
    context = scene.page.context
    leave_unsent(scene, "Strain plus 1", "Strain plus 1")
    for person, strain in ((scene.gm, 0), (scene.player, 2)):
        context.add_cookies([{"name": SESSION_COOKIE, "value": person.session, "url": person.url}])
        reopen(scene).wait_for_selector(SETTLED)
        assert scene.read("strain") == strain
        scene.page.close()


@pytest.mark.parametrize(("answer", "wounds"), [("Apply now", 1), ("Discard", 0)])
def test_a_tap_from_an_earlier_session_is_asked_about(scene, screenshot, answer, wounds):
    scene.gm.act_on_campaign(scene.campaign, "session.start")
    leave_unsent(scene, "Wounds plus 1")
    scene.gm.act_on_campaign(scene.campaign, "session.end")
    page = reopen(scene)
    question = page.get_by_role("alert").filter(has_text="earlier session")
    expect(question).to_contain_text("Wounds plus 1 (Kira)")
    assert scene.read("wounds") == 0
    screenshot(page, "outbox-late", full_page=False)
    button(question, answer).click()
    expect(question).to_have_count(0)
    page.wait_for_selector(SETTLED)
    assert scene.read("wounds") == wounds


@pytest.mark.parametrize("status", [530, 200])
def test_an_answer_that_is_not_the_servers_own_is_retried(scene, status):
    scene.page.route(ACTIONS, lambda route: route.fulfill(status=status, body="Tunnel"), times=1)
    button(scene.page, "Strain plus 1").click()
    expect(scene.page.locator("#connection")).to_contain_text("1 unsent change")
    scene.page.wait_for_selector(SETTLED)
    assert scene.read("strain") == 1


def test_a_double_tap_on_roll_does_not_confirm_the_pips(scene):
    page, dialog = scene.page, scene.page.get_by_role("dialog")
    button(page, "Use the Force").click()
    roll = dialog.locator("[data-then]")
    roll.click(trial=True)
    box = roll.bounding_box()
    spot = box["x"] + box["width"] * 0.8, box["y"] + box["height"] / 2
    # Slowed, so that a busy machine's second tap is still a quick one.
    clock = page.context.new_cdp_session(page)
    clock.send("Animation.setPlaybackRate", {"playbackRate": 0.05})
    page.touchscreen.tap(*spot)
    confirm = dialog.locator("form[action$='.spend'] .primary")
    expect(confirm).to_be_visible()
    page.touchscreen.tap(*spot)
    page.wait_for_selector(SETTLED)
    expect(confirm).to_be_visible()

    clock.send("Animation.setPlaybackRate", {"playbackRate": 1})
    confirm.click(trial=True)
    page.touchscreen.tap(*spot)
    expect(dialog).to_be_hidden()


def test_a_message_that_comes_unasked_does_not_take_a_tap_that_was_on_its_way(scene):
    page = scene.page
    clock = page.context.new_cdp_session(page)
    clock.send("Animation.setPlaybackRate", {"playbackRate": 0.05})
    scene.player.act(scene.kira, "force_and_destiny.harm", strain=2)
    undo = button(page.locator("#toast"), "Undo")
    box = undo.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_selector(SETTLED)
    assert scene.read("strain") == 2
    clock.send("Animation.setPlaybackRate", {"playbackRate": 1})
    undo.click()
    scene.shows_strain(0)
