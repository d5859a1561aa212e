"""Faults that players have reported in other tools, which need a browser or a real server."""

from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from tests.servers import eventually

KEY = "force_and_destiny"


def test_destiny_rolls_made_at_once_all_count(people):
    campaign = people.gm.campaign(KEY, players=[people.player, people.teammate])
    players = [people.player, people.teammate] * 3
    party = [(one, one.character(campaign, f"Hero {n}")) for n, one in enumerate(players)]
    people.gm.act_on_campaign(campaign, "session.start")

    def roll(seat):
        player, character = seat
        player.act(character, f"{KEY}.destiny_roll", dice=["LL"])

    with ThreadPoolExecutor(len(party)) as phones:
        list(phones.map(roll, party))
    assert people.gm.get(f"/campaigns/{campaign}")[KEY]["destiny_light"] == 12


def open_sheet(people, phone, **fields):
    campaign = people.gm.campaign(KEY, players=[people.player])
    kira = people.player.character(campaign, force_and_destiny=fields)
    page = phone(people.player, f"/characters/{kira}")
    page.wait_for_selector("html[data-connected]:not([data-busy])")
    return page, lambda field: people.gm.get(f"/characters/{kira}")[KEY][field]


def test_quick_buttons_pass_the_wound_threshold(people, phone):
    page, read = open_sheet(people, phone, wounds=11, wound_threshold_base=12)
    for _ in range(4):
        page.get_by_role("button", name="Wounds plus 1").click()
    expect(page.locator("#tracker")).to_contain_text("15 /of 12")
    expect(page.locator("#tracker")).to_contain_text("Incapacitated")
    assert read("wounds") == 15


def test_typing_over_a_number_replaces_it(people, phone):
    page, read = open_sheet(people, phone, brawn=2)
    page.get_by_role("button", name="Edit", exact=True).click()
    page.get_by_label("Brawn", exact=True).tap()
    page.keyboard.type("3")
    page.keyboard.press("Tab")
    eventually(lambda: read("brawn") != 2)
    assert read("brawn") == 3


def test_every_control_of_every_dialog_is_reachable_on_a_phone(people, phone):
    named = [{"name": "Old"}]
    page, _ = open_sheet(people, phone, force_powers=named, weapons=named, talents=named)
    dialog, opened = page.get_by_role("dialog"), set()
    for tab in ("Play", "Skills", "Force", "Gear", "Talents"):
        page.get_by_role("link", name=tab, exact=True).click()
        if tab == "Skills":
            page.get_by_role("button", name="Edit", exact=True).click()
        for button in page.locator("main [data-ask]:visible").all():
            action = button.get_attribute("hx-get").partition("?")[0]
            if action in opened:
                continue
            opened.add(action)
            button.click()
            expect(dialog.locator(".dialog__foot .primary")).to_be_in_viewport(ratio=1)
            out_of_reach = dialog.evaluate(
                """async dialog => {
                    // A control that opens under the finger ignores it for a moment.
                    const pauses = dialog.getAnimations({ subtree: true });
                    await Promise.allSettled(pauses.map(pause => pause.finished));
                    dialog.querySelectorAll("details").forEach(fold => { fold.open = true });
                    const controls = "button, input:not([type=hidden]), select, textarea";
                    return [...dialog.querySelectorAll(controls)].filter(control => {
                        if (control.closest("[hidden]")) return false;
                        control.scrollIntoView({ block: "center" });
                        const { x, y, width, height } = control.getBoundingClientRect();
                        const top = document.elementFromPoint(x + width / 2, y + height / 2);
                        return !(control.closest("label") ?? control).contains(top);
                    }).map(control => control.outerHTML);
                }"""
            )
            assert not out_of_reach, action
            dialog.get_by_role("button", name="Close").click()
    assert len(opened) >= 15
