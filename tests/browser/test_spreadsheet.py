from openpyxl import load_workbook
from playwright.sync_api import expect


def test_a_gm_fills_in_the_template_and_mends_a_cell(
    people, phone, screenshot, check_access, tmp_path
):
    campaign = people.gm.campaign("mutants_masterminds")
    page = phone(people.gm, f"/campaigns/{campaign}/import")
    screenshot(page, "spreadsheet-links")
    check_access(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Excel template").click()
    download.value.save_as(tmp_path / "template.xlsx")
    book = load_workbook(tmp_path / "template.xlsx")
    party = book["Party"]
    astrogate = next(cell.column_letter for cell in party[1] if cell.value == "Astrogate")
    party["A2"], party["A3"], party["BA1"], party["BA2"] = "Dace", "Mirax", "Ship", "Pulsar"

    def choose(ranks):
        party[f"{astrogate}3"] = ranks
        book.save(tmp_path / f"{ranks}.xlsx")
        page.get_by_label("Choose").set_input_files(tmp_path / f"{ranks}.xlsx")

    choose("nine")
    expect(page.get_by_role("alert")).to_contain_text(f"Row 3, column {astrogate} (“Astrogate”)")
    screenshot(page, "spreadsheet-refused")
    choose(9)
    expect(page.locator("#preview")).to_contain_text("“Ship”, was left out")
    screenshot(page, "spreadsheet-preview")
    page.get_by_role("button", name="Import 2 characters").click()
    expect(page.locator(".card", has_text="Mirax")).to_contain_text("Astrogate +9")
