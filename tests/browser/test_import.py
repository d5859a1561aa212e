import base64

from playwright.sync_api import expect

from tests.actions.examples.core import png
from tests.importing.uploading import BRAKKA, OREN, SELA, changed

PICTURED = changed(SELA, ("<Portrait>", f"<Portrait>{base64.b64encode(png((90, 90))).decode()}"))


def choose(page, **files):
    page.get_by_label("Choose").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": one} for name, one in files.items()]
    )


def test_a_newcomer_imports_on_a_phone_and_later_updates(
    people, phone, screenshot, check_access, tmp_path
):
    campaign = people.gm.campaign("force_and_destiny", players=[people.player])
    page = phone(people.player, f"/campaigns/{campaign}")
    page.get_by_role("link", name="Import a file").click()
    screenshot(page, "import-empty")

    choose(page, sela=SELA[:900])
    expect(page.get_by_role("alert")).to_contain_text("cut short")
    screenshot(page, "import-refused")
    (tmp_path / "huge.xml").write_bytes(b" " * (20 * 2**20 + 1))
    page.get_by_label("Choose").set_input_files(tmp_path / "huge.xml")
    expect(page.get_by_role("alert")).to_contain_text("at most 20")

    choose(page, sela=PICTURED)
    expect(page.locator("#preview")).to_contain_text("The Late Heron")
    confirm = page.get_by_role("button", name="Import Séla Voss")
    expect(confirm).to_be_in_viewport()
    screenshot(page, "import-preview")
    screenshot(page, "import-preview-screen", full_page=False)
    check_access(page)
    confirm.click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Séla Voss")
    sheet = page.url
    screenshot(page, "import-sheet", full_page=False)

    page.goto(f"/campaigns/{campaign}/import")
    choose(page, sela=changed(PICTURED, (">1250<", ">900<"), ("DATAPAD", "BINDERS")))
    expect(page.locator("#preview")).to_contain_text("Credits: 1,250 → 900")
    expect(page.locator("#preview")).to_contain_text("Removes the item “Datapad”")
    page.get_by_label("Removes the item “Datapad”").uncheck()
    screenshot(page, "import-update")
    check_access(page)
    page.get_by_label("Add a second character").check()
    expect(page.get_by_role("button", name="Import Séla Voss")).to_be_visible()
    page.get_by_label("Update them").check()
    page.get_by_role("button", name="Update Séla Voss").click()
    expect(page).to_have_url(sheet)

    page.goto(f"/campaigns/{campaign}/import?character={sheet.rpartition('/')[2]}")
    choose(page, sela=changed(PICTURED, (">1250<", ">900<"), ("DATAPAD", "BINDERS")))
    expect(page.locator("#preview")).to_contain_text("Nothing: the sheet has all")


def test_a_player_picks_the_lines_of_their_own_row(people, phone, screenshot, check_access):
    campaign = people.gm.campaign("force_and_destiny", players=[people.player])
    page = phone(people.gm, f"/campaigns/{campaign}/import")
    choose(page, party=b"Name,Brawn\nVex,3")
    page.get_by_role("button", name="Import Vex").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Vex")

    page = phone(people.player, f"/campaigns/{campaign}/import")
    party = b"Name,Brawn,Agility,Credits,Gear\nVex,1,1,5,\nKira,2,2,100,Rope"
    choose(page, party=party)
    expect(page.get_by_label("Leave them out")).to_be_checked()
    screenshot(page, "import-party")
    page.get_by_role("button", name="Import Kira").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Kira")
    address = f"/campaigns/{campaign}/import?character={page.url.rpartition('/')[2]}"

    party = party.replace(b"2,2,100", b"3,4,250")
    line = "Brawn: 2 → 3"
    for state in (False, True):
        page.goto(address)
        choose(page, party=party.replace(b"Rope", b"Lamp") if state else party)
        expect(page.get_by_label(line)).to_be_checked(checked=not state)
        page.get_by_label(line).set_checked(state)
        screenshot(page, "import-lines")
        check_access(page)
        page.get_by_role("button", name="Update Kira").click()
        expect(page.get_by_role("heading", level=1)).to_have_text("Kira")
    page.goto(f"/campaigns/{campaign}/history")
    expect(page.get_by_text("Brawn: 2 → 3")).to_have_count(1)


def test_a_gm_imports_a_party_through_a_lost_connection(people, desktop, screenshot, check_access):
    campaign = people.gm.campaign("force_and_destiny", "gurps")
    page = desktop(people.gm, f"/campaigns/{campaign}/import")
    choose(page, sela=SELA, brakka=BRAKKA, oren=OREN)
    confirm = page.get_by_role("button", name="Import 3 characters")
    expect(confirm).to_be_visible()
    page.get_by_label("hidden from the players").check()
    expect(page.get_by_text("New, hidden")).to_have_count(3)
    page.get_by_text("Skills, gear").first.click()
    page.get_by_text("Where do I get the file?").click()
    screenshot(page, "import-several")
    check_access(page)

    page.context.set_offline(True)
    confirm.click()
    expect(page.get_by_role("alert")).to_contain_text("did not get through")
    page.context.set_offline(False)
    confirm.click()
    expect(page.locator(".cast .card")).to_have_count(3)
