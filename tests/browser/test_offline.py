"""A sheet without the server: its tabs, the service worker's copy, and a saved copy."""

from types import SimpleNamespace

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.test_live_pages import Scene
from tests.servers import eventually

KEPT = """async () => {
  await navigator.serviceWorker.ready;
  return (await (await caches.match(location.pathname))?.text()) ?? "";
}"""


def test_every_tab_is_read_offline_on_plain_http(people, phone):
    campaign = people.gm.campaign("force_and_destiny", "gurps", players=[people.player])
    kira = people.player.character(campaign, "Kira", notes="Owes Dace a favour")
    page = phone(people.player)
    # What a browser withholds from plain HTTP.
    page.add_init_script("delete Navigator.prototype.serviceWorker; delete window.caches")
    page.goto(f"/characters/{kira}")
    page.wait_for_selector("html[data-connected]")
    page.context.set_offline(True)
    tabs = set(page.locator("a[data-tab]").evaluate_all("all => all.map(a => a.dataset.tab)"))
    assert len(tabs) > 6
    for tab in sorted(tabs, key=lambda tab: tab == "profile"):
        page.locator(f"a[data-tab='{tab}']").first.dispatch_event("click")
        panel = page.locator("#turn" if tab == "play" else f"[id='tab-{tab}']")
        expect(panel).to_be_visible()
        expect(panel).not_to_be_empty()
    expect(page.get_by_label("Notes", exact=True)).to_have_value("Owes Dace a favour")


def test_ones_own_sheet_opens_with_no_server_until_one_signs_out(
    install, phone, screenshot, check_access
):
    installation = install().start()
    gm, player = installation.people("Mara", "Dev")
    scene = Scene(SimpleNamespace(gm=gm, player=player), phone)
    page = scene.page
    scene.gm.act(scene.kira, "force_and_destiny.harm", strain=3)
    eventually(lambda: 'data-figure="Strain">3<' in page.evaluate(KEPT))
    installation.stop()

    page.goto("/")
    screenshot(page, "offline-list")
    check_access(page)
    page.get_by_role("link", name="Kira").click()
    expect(page.locator("#connection")).to_contain_text("This sheet is as it was on")
    page.get_by_role("button", name="Strain plus 1").click()
    scene.shows_strain(4)
    page.reload()
    scene.shows_strain(4)
    screenshot(page, "offline-copy", full_page=False)
    check_access(page)

    installation.start()
    expect(page.locator("#connection")).to_be_empty()
    assert scene.read("strain") == 4
    page.goto("/account/")
    page.get_by_role("button", name="Sign out").click()
    expect(page.locator("h1")).to_contain_text("Sign in")
    installation.stop()
    page.goto(f"/characters/{scene.kira}")
    expect(page.locator("h1")).to_have_text("The server is out of reach")
    assert page.evaluate(f"caches.match('/characters/{scene.kira}')") is None
    assert page.evaluate("localStorage.length") == 0


def test_a_saved_copy_needs_nothing_else(people, phone, browser, screenshot, tmp_path):
    scene = Scene(people, phone)
    scene.player.patch(f"/characters/{scene.kira}", notes="<b>Owes</b> Dace")
    scene.page.get_by_role("link", name="Profile").click()
    with scene.page.expect_download() as saving:
        scene.page.get_by_role("link", name="Save a copy").click()
    file = tmp_path / saving.value.suggested_filename
    saving.value.save_as(file)
    with browser.new_context(**PHONE, offline=True) as bus:
        page, asked = bus.new_page(), []
        page.on("request", lambda request: asked.append(request.url))
        page.on("console", lambda message: asked.append(message.text))
        page.goto(file.as_uri())
        for words in ("Kira", "Strain", "Athletics", "<b>Owes</b> Dace"):
            expect(page.get_by_text(words).first).to_be_visible()
        screenshot(page, "saved-copy")
    assert [one for one in asked if not one.startswith("data:")] == [file.as_uri()]
