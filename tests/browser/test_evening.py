"""One Force and Destiny evening: the GM at a desk, a player on a small phone."""

import re
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from playwright.sync_api import expect

from tests.browser import keyboard
from tests.servers import PASSWORD

KEY = "force_and_destiny"
RECAP = "The vault opened, at a price."
MOVING = "document.getAnimations().map(one => one.animationName)"
OGGDUDE_FILE = Path(__file__).with_name("kira.xml")


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


@contextmanager
def taps(page, count):
    """What is done inside takes this many presses of a finger or a mouse, or their keys."""
    page.evaluate("() => { window.taps = 0; document.onpointerdown = () => { window.taps++ } }")
    yield
    assert page.evaluate("window.taps") == count


class Evening:
    """Each method is a step of the evening."""

    def __init__(self, people, desktop, phone, screenshot, check_access):
        self.people, self.phone, self.check_access = people, phone, check_access
        self.screenshot = screenshot
        self.campaign = people.gm.campaign(KEY, players=[people.teammate])
        paragon = {"morality": 78, "force_rating": 2}
        self.oro = people.teammate.character(self.campaign, "Oro", force_and_destiny=paragon)
        people.gm.character(self.campaign, "Dace", force_and_destiny={"force_rating": 0})
        people.gm.character(self.campaign, "The Inquisitor", npc=True)
        self.gm = desktop(people.gm, f"/campaigns/{self.campaign}")
        self.gm_dialog = self.gm.get_by_role("dialog")
        self.feed = self.gm.locator("#happenings")
        self.steps = 0

    def look(self, page, name, full_page=False):
        self.steps += 1
        self.screenshot(page, f"evening-{self.steps:02}-{name}", full_page)
        self.check_access(page)
        for submit in page.locator("dialog[open] button.primary").all():
            expect(submit).to_be_in_viewport(ratio=1)

    def sheet(self, *names):
        block = self.people.gm.get(f"/characters/{self.kira}")[KEY]
        return tuple(block[name] for name in names)

    def join(self):
        self.gm.get_by_role("link", name="Invite", exact=True).click()
        link = self.gm.get_by_label("Invitation link").first.input_value()
        self.player = player = self.phone(None, link)
        self.dialog, self.toast = player.get_by_role("dialog"), player.locator("#toast")
        self.tracker = player.locator("#tracker")
        player.get_by_label("Name", exact=True).fill(f"Imani {self.campaign}")
        player.get_by_label("Password", exact=True).fill(PASSWORD)
        button(player, "Join").click()
        expect(player.get_by_text("Who will you play?")).to_be_visible()
        self.look(player, "joined")
        self.gm.goto(f"/campaigns/{self.campaign}")

    def bring_a_character(self):
        player = self.player
        player.get_by_role("link", name="Import a file").click()
        player.get_by_label("Choose one file").set_input_files(OGGDUDE_FILE)
        expect(player.locator("#preview")).to_contain_text("Human · Sentinel")
        player.get_by_text("Where do I get the file?").scroll_into_view_if_needed()
        self.look(player, "import")
        button(player, "Import Kira").click()
        expect(player.get_by_role("heading", level=1)).to_have_text("Kira")
        self.kira = int(re.search(r"/characters/(\d+)", player.url)[1])
        self.card = self.gm.locator(f"#card-{self.kira}")
        expect(self.card).to_contain_text("Morality 32")
        expect(self.gm.locator(f"#card-{self.oro}")).to_be_visible()
        assert "Inquisitor" not in player.request.get(f"/campaigns/{self.campaign}").text()

    def start(self):
        button(self.gm, "Start the session").click()
        for name in ("Oro", "Dace", "Kira"):
            expect(self.gm_dialog.get_by_label(name)).to_be_checked()
        self.gm_dialog.get_by_label("Dace").uncheck()
        self.gm_dialog.get_by_label("Roll for triggered Morality").check()
        self.gm_dialog.get_by_label("Physical d10").fill("2")
        self.look(self.gm, "start")
        button(self.gm_dialog, "Start the session").click()
        expect(self.card.get_by_text("Triggered")).to_be_visible()
        expect(button(self.player, "Roll for Destiny")).to_be_in_viewport(ratio=1)
        self.player.keyboard.press("Escape")
        expect(self.tracker).to_be_in_viewport(ratio=1)
        for word in ("Wounds", "Strain", "Morality 32", "Conflict 0", "3 free", "Destiny"):
            expect(self.tracker).to_contain_text(word)
        expect(self.tracker).not_to_contain_text("Triggered")
        self.look(self.player, "tracker")

    def open_destiny(self):
        with taps(self.player, 1):
            button(self.player, "Roll for Destiny").click()
            expect(self.toast).to_contain_text("for Destiny")
        expect(button(self.player, "Roll for Destiny")).to_have_count(0)
        rolls = self.gm.locator("#fd-destiny-rolls")
        expect(rolls.locator("li", has_text="Kira").get_by_role("img")).to_be_visible()
        expect(rolls).to_contain_text("Oro has not rolled")
        self.look(self.gm, "destiny")
        button(self.gm, "Roll Destiny for Oro").click()
        self.gm_dialog.get_by_role("radio", name="Force die: light and light").check()
        self.look(self.gm, "destiny-typed")
        button(self.gm_dialog, "Roll").click()
        expect(self.feed).to_contain_text("Oro, a paragon, adds a light point")

    def make_a_check(self):
        with taps(self.player, 3):
            self.player.get_by_role("button", name=re.compile("^Discipline")).click()
            self.dialog.get_by_label("Hard").check()
            expect(self.dialog).to_contain_text("2 proficiency, 1 ability, 3 difficulty")
            expect(self.dialog.get_by_text("to succeed")).to_be_in_viewport()
            self.look(self.player, "check")
            button(self.dialog, "Roll").click()
        result = re.compile("Kira’s Hard Discipline check (succeeds|fails)")
        expect(self.toast).to_contain_text(result)
        expect(self.toast.get_by_role("img")).to_have_count(6)
        expect(self.feed).to_contain_text(result)
        self.look(self.player, "check-result")

    def type_in_a_check(self):
        self.player.get_by_role("link", name="Skills").click()
        self.player.get_by_role("button", name=re.compile("^Cool")).click()
        self.dialog.get_by_label("I rolled physical dice").check()
        self.dialog.get_by_label("Success", exact=True).fill("2")
        self.dialog.get_by_label("Threat", exact=True).fill("1")
        expect(self.dialog).to_contain_text("succeeds with 2 successes and 1 threat")
        self.look(self.player, "check-typed")
        button(self.dialog, "Roll").click()
        expect(self.feed).to_contain_text("Average Cool check succeeds with 2 successes")
        self.player.keyboard.press("Escape")

    def roll_in_secret(self):
        button(self.card, "Check").click()
        self.gm_dialog.get_by_label("Skill", exact=True).select_option("vigilance")
        self.gm_dialog.get_by_label("Roll in secret").check()
        button(self.gm_dialog, "Roll").click()
        expect(self.feed).to_contain_text("GM only Kira’s Average Vigilance check")
        history = self.player.request.get(f"/characters/{self.kira}?tab=log").text()
        assert "Cool check" in history
        assert "Vigilance check" not in history

    def use_the_force(self):
        self.people.gm.act(self.kira, f"{KEY}.harm", strain=10)
        expect(self.tracker).to_contain_text("10 /of 11")
        self.player.get_by_role("link", name="Play", exact=True).click()
        button(self.player, "Use the Force").click()
        expect(self.dialog.get_by_role("row", name="1 or more 80% 100%")).to_be_visible()
        self.look(self.player, "force-odds")
        self.dialog.get_by_text("Type in physical dice").click()
        self.dialog.get_by_label("Physical dice").fill("l, d, dd")
        button(self.dialog, "Roll").click()
        expect(self.gm.locator("#waiting")).to_contain_text("Choosing from 1 light and 3 dark")
        self.look(self.gm, "force-watched")
        with taps(self.player, 2):
            self.dialog.get_by_role("radio", name="2 dark").check()
            expect(self.player.locator("#fd-cost")).to_have_text("2 strain, 2 Conflict, 2 Destiny")
            expect(self.dialog.get_by_text("Kira will collapse")).to_be_in_viewport(ratio=1)
            self.look(self.player, "force-pips")
            button(self.dialog, "Confirm").click()
        expect(self.card.get_by_text("Incapacitated")).to_be_visible()
        assert self.sheet("strain", "conflict") == (12, 2)

    def do_a_dark_deed(self):
        with taps(self.gm, 3):
            button(self.card, "Conflict").click()
            self.gm_dialog.get_by_label("Unprovoked assault").check()
            self.gm_dialog.get_by_label("Private note").fill("The guard was her cousin")
            expect(self.gm_dialog).to_contain_text("27 to 36")
            self.look(self.gm, "deed")
            button(self.gm_dialog, "Done").click()
        expect(self.toast).to_contain_text("Kira takes 4 Conflict (now 6): Unprovoked assault.")
        expect(self.feed).to_contain_text("her cousin")
        assert "cousin" not in self.player.content()
        expect(self.tracker).to_contain_text("Fall 30%, or 40% after 1 more Conflict")
        self.look(self.player, "deed-told")
        button(self.gm, "Conflict for several").click()
        self.gm_dialog.get_by_label("Kira").check()
        self.gm_dialog.get_by_label("Oro").check()
        self.gm_dialog.get_by_label("Knowing inaction").check()
        button(self.gm_dialog, "Done").click()
        expect(self.tracker).to_contain_text("Conflict 7")

    def fight(self):
        button(self.gm, "Harm several").click()
        self.gm_dialog.get_by_label("Kira").check()
        self.gm_dialog.get_by_label("Oro").check()
        self.gm_dialog.get_by_label("Damage before soak").fill("7")
        self.look(self.gm, "fight")
        self.gm_dialog.locator("button.primary").click()
        expect(self.feed).to_contain_text("Oro takes 5 wounds (now 5 of 12)")
        button(self.player, "Strain minus 1").click()
        expect(self.toast).to_contain_text("Kira is back on their feet")
        button(self.gm, "+1 round").click()
        button(self.gm, "End the scene").click()
        expect(self.feed).to_contain_text("The scene ends")
        assert self.sheet("wounds", "strain") == (5, 11)

    def mend_a_mistake(self):
        button(self.player, "Wounds plus 1").click()
        expect(self.card).to_contain_text("6 /of 12")
        button(self.toast, "Undo").click()
        expect(self.card).to_contain_text("5 /of 12")
        button(self.feed.locator(".event", has_text="Oro takes 5 wounds"), "Undo").click()
        expect(self.tracker).to_contain_text("Wounds 0 /of 12")
        self.look(self.gm, "undone")

    def let_the_phone_sleep(self):
        self.player.context.set_offline(True)
        button(self.player, "Strain minus 1").click()
        expect(self.player.locator("#connection")).not_to_be_empty()
        self.people.gm.act(self.kira, f"{KEY}.harm", wounds=2)
        self.screenshot(self.player, "evening-offline", False)
        self.player.context.set_offline(False)
        expect(self.tracker).to_contain_text("Wounds 2 /of 12")
        expect(self.tracker).to_contain_text("Strain 10 /of 11")
        assert self.sheet("wounds", "strain") == (2, 10)

    def end(self):
        button(self.gm, "End the session").click()
        kira = self.gm_dialog.locator(f"#closing-{self.kira}")
        expect(kira).to_contain_text("The d10 gives 26 to 35. Fall 40%.")
        expect(self.gm_dialog).to_contain_text("Dace is absent and does not roll")
        kira.get_by_label("d10").fill("3")
        self.gm_dialog.get_by_label("XP for everyone present").fill("20")
        expect(kira).to_contain_text("32 + 3 − 7 = 28 Kira falls to the dark side")
        self.look(self.gm, "end")
        self.gm_dialog.get_by_text("Title and recap").click()
        self.gm_dialog.get_by_label("Recap", exact=True).fill(RECAP)
        button(self.gm_dialog, "End the session").click()
        moment = self.player.locator("dialog.theatre")
        expect(moment).to_contain_text("Kira 32 Morality +3 d10 −7 Conflict = 28")
        for news in ("falls to the dark side", "Unprovoked assault", "Dark pips are now"):
            expect(moment).to_contain_text(news, ignore_case=True)
        button(moment, "Continue").click()
        expect(self.tracker.get_by_text("Dark side", exact=True)).to_be_visible()
        self.look(self.player, "fallen")
        self.player.keyboard.press("Escape")

    def spend_xp(self):
        self.player.get_by_role("link", name="Talents").click()
        # A sheet that follows the catalogue offers its trees, and keeps this for editing.
        button(self.player, "Edit").click()
        button(self.player, "Learn a talent").click()
        self.dialog.get_by_label("Name").fill("Grit")
        self.dialog.get_by_label("XP to pay").fill("5")
        button(self.dialog, "Learn").click()
        expect(self.player.get_by_label("Unspent XP")).to_have_value("15")
        assert self.sheet("xp", "morality", "conflict") == (15, 28, 0)
        self.player.keyboard.press("Escape")
        self.look(self.player, "xp", full_page=True)

    def take_the_sheet_home(self):
        self.player.get_by_role("link", name="Profile").click()
        with self.player.expect_download() as download:
            self.player.get_by_role("link", name="Download").click()
        assert "Grit" in download.value.path().read_text()
        self.player.get_by_role("link", name="Print").click()
        expect(self.player.get_by_text("28, dark side")).to_be_visible()
        self.look(self.player, "print")
        self.player.go_back()

    def read_the_history(self):
        button(self.gm, "Start the session").click()
        expect(self.gm_dialog).to_contain_text(RECAP)
        self.look(self.gm, "recap")
        button(self.gm_dialog, "Close").click()
        for page, is_gm in ((self.gm, True), (self.player, False)):
            page.get_by_role("link", name="History", exact=True).click()
            page.get_by_label("Character").select_option(label="Kira")
            page.wait_for_url(re.compile(f"character={self.kira}"))
            expect(page.get_by_text("32 + 3 − 7 = 28")).to_be_visible()
            expect(page.get_by_text("her cousin")).to_have_count(int(is_gm))
            self.look(page, "history")
            page.get_by_role("link", name="Session 1").click()
            for why in ("2 strain, 2 Conflict", "Unprovoked assault", "falls to the dark side"):
                expect(page.locator("#highlights")).to_contain_text(why)
        self.look(self.player, "session", full_page=True)


def play(evening):
    evening.join()
    evening.bring_a_character()
    evening.start()
    evening.open_destiny()
    evening.make_a_check()
    evening.type_in_a_check()
    evening.roll_in_secret()
    evening.use_the_force()
    evening.do_a_dark_deed()
    evening.fight()
    evening.mend_a_mistake()
    evening.let_the_phone_sleep()
    evening.end()
    evening.spend_xp()
    evening.take_the_sheet_home()
    evening.read_the_history()


def test_the_whole_evening(people, desktop, phone, screenshot, check_access):
    play(Evening(people, desktop, phone, screenshot, check_access))


def test_the_evening_by_keyboard_zoomed_in_forced_colours(
    people, open_page, phone, screenshot, monkeypatch
):
    keyboard.replace_the_pointer(monkeypatch)
    helped = {"forced_colors": "active", "reduced_motion": "reduce"}
    # A 1280 × 800 laptop at 200%.
    zoomed = {"viewport": {"width": 640, "height": 400}, "device_scale_factor": 2}

    def picture(page, name, full_page):
        screenshot(page, f"keyboard-{name}", full_page)

    def nothing_moves(page):
        assert page.evaluate(MOVING) == []

    laptop = partial(open_page, **zoomed, **helped)
    play(Evening(people, laptop, partial(phone, **helped), picture, nothing_moves))
