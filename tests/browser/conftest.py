"""Chromium against a real server. `server` and `people` come from tests/servers.py.

    def test_harm_shows_on_the_dashboard(people, desktop, phone, screenshot, check_access):
        campaign = people.gm.campaign("force_and_destiny", players=[people.player])
        kira = people.player.character(campaign, "Kira", force_and_destiny={"brawn": 3})
        dashboard = desktop(people.gm, f"/campaigns/{campaign}")
        sheet = phone(people.player, f"/characters/{kira}")
        ...
        screenshot(sheet, "harm")
        check_access(sheet)

A test fails if a page throws, breaks the content security policy, logs an error, misses a static
file or gets a 500.
"""

import json
import os
import shutil
from functools import partial
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.sync_api import expect

from tests.servers import ROOT, SESSION_COOKIE

CHROMIUM = next(
    filter(None, map(shutil.which, [os.environ.get("CHROMIUM") or "chromium", "chromium-browser"])),
    None,
)
# The same engine without the browser's own windows, which cost processor time.
SHELL = None if os.environ.get("CHROMIUM") else shutil.which("chromium-headless-shell")
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
WCAG_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# Playwright is slow to carry objects, so only the violations come back, as text.
RUN_AXE = """async (runOnly) => {
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
    return JSON.stringify({ violations });
}"""
# Chromium logs these for refusals and lost connections too, which tests provoke on purpose.
NETWORK_NOISE = ("Failed to load resource", "WebSocket connection to", "Response Status Error Code")
HTMX_OFFLINE_NOISE = ("htmx:sendError", "htmx:afterRequest", "htmx:sendAbort")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    ours = {item for item in items if item.path.is_relative_to(Path(__file__).parent)}
    for item in ours:
        item.add_marker(pytest.mark.browser)
    yield
    # Playwright leaves an event loop running, under which Django refuses to query.
    items.sort(key=lambda item: item in ours)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI skips no browser test: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    is_headed = browser_type_launch_args.get("headless") is False
    program = CHROMIUM if is_headed else SHELL or CHROMIUM
    if not program:
        pytest.skip("Browser tests need Chromium: install it, or set CHROMIUM to its path.")
    expect.set_options(timeout=15_000)
    return browser_type_launch_args | {"executable_path": program}


@pytest.fixture
def faults():
    """What went wrong in this test's pages. A test that expects a fault checks and clears it."""
    found = []
    yield found
    assert not found, "\n".join(found)


@pytest.fixture
def open_page(browser, server, faults):
    """Open a path in a browser of its own, as a person or (None) signed out.

    Further options go to Playwright's new_context: color_scheme="light", base_url=...
    """
    contexts = []

    def on_console(message):
        is_noise = message.text.startswith(NETWORK_NOISE + HTMX_OFFLINE_NOISE)
        if message.type == "error" and not is_noise:
            faults.append(f"console: {message.text}")

    def on_response(response):
        if response.status == 500 or (response.status == 404 and "/static/" in response.url):
            faults.append(f"{response.status} from {response.url}\n{server.log()[-3000:]}")

    def open_page(person, path=None, **options):
        defaults = {"base_url": person.url if person else server.url, "color_scheme": "dark"}
        context = browser.new_context(**defaults | options)
        contexts.append(context)
        if person:
            context.add_cookies(
                [{"name": SESSION_COOKIE, "value": person.session, "url": person.url}]
            )
        context.set_default_timeout(15_000)
        context.on("console", on_console)
        context.on("response", on_response)
        context.on("weberror", lambda thrown: faults.append(f"thrown: {thrown.error.stack}"))
        page = context.new_page()
        if path:
            page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def desktop(open_page):
    return partial(open_page, **DESKTOP)


@pytest.fixture
def phone(open_page):
    return partial(open_page, **PHONE)


@pytest.fixture
def screenshot():
    """Save .screenshots/NAME.png, and fail if the page is wider than its screen."""

    def screenshot(page, name, full_page=True):
        path = ROOT / ".screenshots" / f"{name}.png"
        page.screenshot(path=path, full_page=full_page, animations="disabled", caret="initial")
        width = page.evaluate("document.documentElement.scrollWidth")
        assert width <= page.viewport_size["width"], f"{name} scrolls sideways: {width} px wide"
        return path

    return screenshot


@pytest.fixture
def check_access():
    """Fail on anything that axe finds in the page as it stands, in either theme."""

    def check_access(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        was_dark = page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
        for theme in ("light", "dark") if was_dark else ("dark", "light"):
            page.emulate_media(color_scheme=theme)
            # Colours caught in mid-transition would fail the contrast rule.
            page.evaluate(
                """document.getAnimations()
                    .filter(each => each.effect.getComputedTiming().endTime < Infinity)
                    .forEach(each => each.finish())"""
            )
            found = AxeResults(json.loads(page.evaluate(RUN_AXE, WCAG_AA)))
            assert not found.violations_count, f"{theme} theme:\n{found.generate_report()}"

    return check_access
