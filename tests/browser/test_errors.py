from playwright.sync_api import expect


def test_a_wrong_address_gets_a_page_of_ours(people, phone, screenshot, check_access):
    page = phone(people.player, "/nowhere")
    expect(page.get_by_role("heading")).to_have_text("Nothing here")
    screenshot(page, "error-404")
    check_access(page)
