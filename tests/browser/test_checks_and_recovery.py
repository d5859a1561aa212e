from playwright.sync_api import expect

FAD = "force_and_destiny"


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def test_a_standoff_and_its_aftermath(people, desktop, phone, screenshot, check_access):
    gm, player = people.gm, people.player
    campaign = gm.campaign(FAD, players=[player])
    hurt = {
        "wounds": 9,
        "strain": 6,
        "skills": {"coercion": 2},
        "gear": [{"name": "Stimpack", "quantity": 2}],
    }
    kira = player.character(campaign, "Kira", **{FAD: hurt})
    injuries = [{"name": "Head Ringer", "severity": "average"}]
    gm.character(campaign, "Vex", **{FAD: {"wounds": 4, "critical_injuries": injuries}})
    guard = gm.character(campaign, "Guard", npc=True)
    gm.patch(f"/campaigns/{campaign}", **{FAD: {"destiny_light": 1}})
    gm.act_on_campaign(campaign, "encounter.start", characters=[kira, guard])
    sheet = phone(player, f"/characters/{kira}")
    dashboard = desktop(gm, f"/campaigns/{campaign}")
    dialog = sheet.locator("#dialog")

    def look(name):
        screenshot(sheet, f"checks-{name}", full_page=False)

    def confirm(name="Roll"):
        button(dialog, name).click()
        expect(dialog).to_be_hidden()

    sheet.locator(".tile", has_text="Coercion").click()
    expect(dialog).to_contain_text("to succeed")
    look("plain")
    dialog.get_by_label("Upgrade with a Destiny point").check()
    dialog.get_by_text("More dice").click()
    dialog.get_by_label("Opposed by").select_option(label="Guard")
    expect(dialog).to_contain_text("No odds")
    dialog.locator("#dialog-force_dice").get_by_label("1").check()
    look("opposed")
    check_access(sheet)
    dialog.get_by_label("I rolled physical dice").check()
    dialog.get_by_label("Faces of the Force dice").fill("LL")
    confirm()
    expect(button(sheet.locator("#toast"), "As successes")).to_be_visible()
    look("points")
    button(sheet.locator("#toast"), "As successes").click()
    expect(dashboard.locator("#live")).to_contain_text("Guard’s Discipline succeeds with 2")

    button(dashboard, "Call for a roll").click()
    button(dashboard.locator("#dialog"), "Fear").click()
    expect(dashboard.locator("#dialog-skill")).to_have_count(0)
    screenshot(dashboard, "checks-call", full_page=False)
    button(dashboard, "Call for it").click()
    expect(sheet.locator("#live")).to_contain_text("Fear check")
    button(sheet, "Fear").click()
    dialog.get_by_label("I rolled physical dice").check()
    confirm()
    expect(button(dashboard, "Give 2 Conflict")).to_be_visible()
    screenshot(dashboard, "checks-fear", full_page=False)
    button(dashboard, "Give 2 Conflict").click()
    expect(button(dashboard, "Waive")).to_be_hidden()

    button(sheet, "Modifier").click()
    dialog.get_by_label("What changes").select_option("soak")
    look("modifier")
    confirm("Apply")
    button(sheet, "Stimpack").click()
    expect(dialog).to_contain_text("4 of 12")
    look("stimpack")
    confirm("Use it")
    expect(sheet.locator("#turn")).to_contain_text("1 of 5 stimpacks used")

    button(sheet, "Treat").click()
    dialog.get_by_label("Patient").select_option(label="Vex")
    dialog.get_by_label("What to treat").select_option(label="Head Ringer (Average)")
    expect(dialog).to_contain_text("2 difficulty")
    look("medicine")
    check_access(sheet)
    confirm()

    gm.act_on_campaign(campaign, "encounter.end")
    expect(button(sheet, "Catch your breath")).to_be_visible()
    screenshot(sheet, "checks-aftermath")
    check_access(sheet)
    button(sheet, "Catch your breath").click()
    expect(sheet.locator("#fd-breath-prompt")).to_be_hidden()
    button(sheet, "Rest").click()
    confirm("Rest")
    expect(sheet.locator("#turn")).not_to_contain_text("stimpacks used")
    after = player.get(f"/characters/{kira}")[FAD]
    assert [after[name] for name in ("wounds", "strain", "conflict", "soak_now")] == [3, 0, 2, 3]
