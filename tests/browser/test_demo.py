import pytest
from playwright.sync_api import expect

from tests.servers import installed


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with installed(tmp_path_factory.mktemp("home"), "") as site:
        yield site.start("--demo")


def test_a_newcomer_reflects_a_hit_and_makes_a_force_roll_that_the_gm_sees(
    demo, phone, desktop, screenshot, check_access
):
    dashboard = desktop(None, "/", base_url=demo.url)
    dashboard.get_by_role("button", name="Enter as the GM").click()
    expect(dashboard.get_by_role("heading", level=1)).to_have_text("The Drowned Temple")
    expect(dashboard.get_by_role("link", name="The Dredger").first).to_be_visible()
    screenshot(dashboard, "demo-dashboard")
    check_access(dashboard)

    sheet = phone(None, "/", base_url=demo.url)
    screenshot(sheet, "demo-entry")
    check_access(sheet)
    sheet.get_by_role("button", name="Enter as a player").click()
    expect(sheet.get_by_role("heading", level=1)).to_have_text("Nyra Sollen")
    screenshot(sheet, "demo-sheet")
    check_access(sheet)

    reflect = sheet.get_by_role("button", name="Reflect")
    expect(reflect).to_be_in_viewport()
    reflect.click()
    expect(dashboard.get_by_text("Nyra Sollen uses Reflect").first).to_be_visible()

    rolls = dashboard.get_by_text("Nyra Sollen reaches for the Force:")
    expect(rolls).to_have_count(0)
    sheet.get_by_role("button", name="Use the Force").first.click()
    sheet.get_by_role("dialog").get_by_role("button", name="Roll").click()
    expect(rolls.first).to_be_visible()
    screenshot(sheet, "demo-rolled", full_page=False)
