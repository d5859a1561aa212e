"""Six characters on the GM's laptop and on the shared screen, in each system and in all four."""

import pytest
from playwright.sync_api import expect

LAPTOP = {"width": 1366, "height": 768}
TELEVISION = {"width": 1920, "height": 1080}
PARTY = ["Sefa Orrin", "Bram Tolliver", "Ilu Venn", "Maranthe Okonkwo-Dray", "Dax", "Teeko Zhan"]
OPPOSITION = ["The Auditor", "Troopers", "Gate guard", "Probe droid", "Captain Rell", "Informant"]
ADVERSARIES = [
    *("PLAIN_DARK_ADEPT", "PLAIN_SECURITY_GUARD", "PLAIN_VETERAN_MANHUNTER"),
    *("PLAIN_LINE_TROOPER", "PLAIN_SYNDICATE_BOSS", "PLAIN_GREAT_BEAST"),
]
ROLLS = {
    "force_and_destiny": ("check", {"skill": "discipline", "difficulty": 2}),
    "spycraft": ("check", {"check": "speed", "dice": [15], "modifier": 5}),
    "gurps": ("attribute", {"attribute": "will", "dice": [3, 4, 2]}),
    "mutants_masterminds": ("check", {"check": "reflex", "dc": 15, "dice": [15]}),
}
IS_WHOLE = """cards => cards.map(card =>
    card.getBoundingClientRect().bottom <= innerHeight && card.scrollHeight <= card.clientHeight)"""
CUT_SHORT = "all => all.filter(one => one.scrollWidth > one.clientWidth).map(one => one.innerText)"
# Words that are broken over two lines, or that stick out of their bar, button or card.
CUT_LABELS = """() => [...document.querySelectorAll(".card *, .tools *")]
    .filter(box => box.checkVisibility() && !box.closest("svg, .unseen"))
    .flatMap(box => [...box.childNodes].filter(node => node.nodeType === Node.TEXT_NODE))
    .flatMap(node => [...node.data.matchAll(/\\w+/g)].filter(word => {
        const range = new Range();
        range.setStart(node, word.index);
        range.setEnd(node, word.index + word[0].length);
        const [first, second] = range.getClientRects();
        const holder = node.parentElement.closest(".bar, button, .card, .tools");
        return second || first.right > holder.getBoundingClientRect().right + 1;
    }).map(word => word[0]))"""


def blocks(systems, place):
    everything = {
        "force_and_destiny": {
            "morality": [59, 27, 73, 32, 50, 91][place],
            "conflict": place * 2,
            "force_rating": 2,
            "wound_threshold_base": 13,
            "wounds": place * 2,
            "strain": 5 - place,
        },
        "spycraft": {
            "force_ranks": 4,
            "focuses": ["speed"],
            "vitality_max": 100,
            "vitality": 90 - place * 15,
            "dark_side_rating": place % 3,
        },
        "gurps": {"force_attuned": True, "force_power": 2, "dark_side_points": place},
        "mutants_masterminds": {"skills": {"astrogate": 4 + place}},
    }
    return {key: everything[key] for key in systems}


def assert_fits(page, cards):
    assert page.evaluate("document.documentElement.scrollHeight - innerHeight") == 0
    assert page.locator(".card").evaluate_all(IS_WHOLE) == [True] * cards
    assert page.evaluate(CUT_LABELS) == []


@pytest.mark.parametrize("systems", [*([key] for key in ROLLS), list(ROLLS)], ids="+".join)
def test_six_characters_fit(systems, people, open_page, phone, screenshot, check_access):
    name = "mixed" if systems[1:] else systems[0]
    campaign = people.gm.campaign(*systems, players=[people.player])
    party = [
        people.player.character(campaign, who, **blocks(systems, place))
        for place, who in enumerate(PARTY)
    ]
    people.gm.act_on_campaign(campaign, "session.start")
    if "force_and_destiny" in systems:
        people.gm.act_on_campaign(campaign, "force_and_destiny.destiny_roll_rest")
    for key, roller in zip(reversed(systems), party, strict=False):
        action, params = ROLLS[key]
        people.player.act(roller, f"{key}.{action}", **params)

    dashboard = open_page(people.gm, f"/campaigns/{campaign}", viewport=LAPTOP)
    screen = open_page(people.gm, f"/campaigns/{campaign}/screen", viewport=TELEVISION)
    for page, kind in ((dashboard, "dashboard"), (screen, "screen")):
        screenshot(page, f"fits-{name}-{kind}")
        assert_fits(page, 6)
    expect(screen.locator(".verdict--huge")).to_be_in_viewport(ratio=1)
    if name == "mixed":
        dashboard.get_by_text("More for Dax").locator("..").click()
        expect(dashboard.get_by_role("button", name="Attribute")).to_be_visible()
        screenshot(dashboard, "fits-mixed-opened")
        check_access(dashboard)
        check_access(screen)
        screenshot(phone(people.gm, f"/campaigns/{campaign}"), "fits-mixed-phone")
        return

    foes = [
        people.gm.character(campaign, who, npc=True, revealed=True, **blocks(systems, place))
        for place, who in enumerate(OPPOSITION)
    ]
    for page, kind in ((dashboard, "sides"), (screen, "screen-sides")):
        expect(page.locator(".card")).to_have_count(12)
        screenshot(page, f"fits-{name}-{kind}")
        assert_fits(page, 12)
    if name == "force_and_destiny":
        people.gm.act_on_campaign(campaign, "encounter.start", characters=party + foes)
        for fighter in party + foes:
            people.gm.act(fighter, f"{name}.initiative", symbols={"success": 1})
        for page, kind in ((dashboard, "fight"), (screen, "screen-fight")):
            page.reload()
            expect(page.locator(".fight")).to_contain_text("Round 1")
            screenshot(page, f"fits-{name}-{kind}")
            assert_fits(page, 12)
        people.gm.act_on_campaign(campaign, "encounter.end", put_away=foes)
        groups = {"counts": dict.fromkeys(ADVERSARIES, 1), "members": dict.fromkeys(ADVERSARIES, 4)}
        people.gm.act_on_campaign(campaign, f"{name}.add_adversaries", **groups, fight=True)
        people.gm.act_on_campaign(campaign, "encounter.roll_rest")
        for page, kind, cards in ((dashboard, "adversaries", 12), (screen, "screen-seen", 6)):
            page.reload()
            screenshot(page, f"fits-{name}-{kind}")
            assert_fits(page, cards)
            assert page.locator(".slot__name").evaluate_all(CUT_SHORT) == []
        expect(dashboard.locator(".fd-attack")).to_have_count(8)
