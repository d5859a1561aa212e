import re
from collections import deque
from datetime import timedelta
from html import unescape
from itertools import pairwise

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import resolve
from django.utils import timezone

from forcesheet.accounts.models import User
from forcesheet.campaigns.models import Campaign, Character, Line, Session
from forcesheet.campaigns.systems import all_systems
from forcesheet.rules.dice import RandomDice
from tests.tables import Person

pytestmark = pytest.mark.django_db

FAD = "force_and_destiny"
# A hidden character, a campaign's GM notes, an adversary's and a session's.
SPOILERS = ("Auditor", "wants a pupil", "first pupil", "drops his blade")


def test_the_whole_demo(settings, monkeypatch, subtests):
    """Loading takes seconds, so one load serves every check."""
    monkeypatch.setattr(RandomDice, "_next_face", lambda *_: pytest.fail("A step types no dice."))
    settings.FORCESHEET_DEMO = True
    call_command("load_demo")
    campaigns = list(Campaign.objects.order_by("pk"))
    played = [one.system_keys.split() for one in campaigns]
    assert played == [[FAD], list(all_systems()), *([key] for key in all_systems())]
    assert all(one.session for one in campaigns)
    opening, mixed = campaigns[:2]
    for check, *given in (
        (it_opens_in_a_fight, opening),
        (the_mixed_campaign_tells_its_story, mixed),
        (sessions_are_weeks_apart_and_hold_their_events, opening),
        (sessions_are_weeks_apart_and_hold_their_events, mixed),
        (everyone_is_armed,),
        (every_kind_of_page_opens, "gm", opening, mixed),
        (every_kind_of_page_opens, "player", opening, mixed),
    ):
        with subtests.test(check.__name__, given=str(given)):
            check(*given)


def it_opens_in_a_fight(opening):
    seen = Person("gm").ok("GET", f"/campaigns/{opening.pk}")
    sheets = [one[FAD] for one in seen["characters"]]
    assert [one["adversary"] for one in sheets[4:]] == ["nemesis", "rival", "minion"]
    assert (opening.session, seen["encounter"]["round"], seen["encounter"]["turn"]) == (13, 2, 0)
    assert opening.events.filter(action=f"{FAD}.build").count() == 4
    nyra = sheets[0]
    dice, conflict = [5, 6, 4, 3, 2, 3, 1, 7, 2, 3, 2, 1], [1, 2, 4, 6, 10, 2, 8, 10, 7, 6]
    assert nyra["morality"] == 50 + sum(dice) - sum(conflict) == 33
    assert (nyra["conflict"], len(nyra["hits"])) == (4 + 2 + 1, 1)
    last_roll = opening.events.filter(has_dice=True).latest("pk")
    assert (last_roll.character.name, last_roll.outcome["advantages"]) == ("Nyra Sollen", 3)


def everyone_is_armed():
    gm = Person("gm")
    for campaign in Campaign.objects.all():
        for one in gm.ok("GET", f"/campaigns/{campaign.pk}")["characters"]:
            for key in campaign.system_keys.split():
                assert one[key]["weapons"], (one["name"], key)


def the_mixed_campaign_tells_its_story(mixed):
    lines = Line.objects.filter(event__campaign=mixed)
    turns = lines.filter(tag__in=["fall", "redemption"]).order_by("pk")
    assert list(turns.values_list("character__name", "tag", "event__session")) == [
        ("Bram Tolliver", "fall", 2),
        ("Bram Tolliver", "fall", 3),  # A threshold of Dark Side points.
        ("Bram Tolliver", "redemption", 4),
    ]
    party = Person("player").ok("GET", f"/campaigns/{mixed.pk}")["characters"]
    assert [one["force_and_destiny"]["morality"] for one in party] == [
        50 + 4 + (1 - 3) + 6 + (2 - 3),
        38 + (2 - 6) + (3 - 10) + (3 - 5) + 9,
        58 + 6 + 5 + 7 + 6,
        50 + (3 - 1) + 4 + (1 - 2),
    ]


def sessions_are_weeks_apart_and_hold_their_events(campaign):
    sessions = list(Session.objects.filter(campaign=campaign).order_by("number"))
    for earlier, later in pairwise(sessions):
        assert later.started - earlier.ended > timedelta(days=13)
        rolls = campaign.events.filter(session=earlier.number, has_dice=True)
        assert {earlier.started <= roll.at <= earlier.ended for roll in rolls} == {True}
    moments = list(campaign.events.order_by("pk").values_list("at", flat=True))
    assert moments == sorted(moments)
    assert timedelta(0) < timezone.now() - moments[-1] < timedelta(hours=1)


def every_kind_of_page_opens(name, opening, mixed):
    """Every dashboard and sheet, and in the first two campaigns one of each other page and tab."""
    client = Client()
    nyra = Character.objects.get(name="Nyra Sollen")
    landing = client.post(f"/account/demo/{name}", follow=True).redirect_chain[-1][0]
    assert landing == {"gm": f"/campaigns/{opening.pk}", "player": f"/characters/{nyra.pk}"}[name]
    campaign_of = dict(Character.objects.values_list("pk", "campaign"))

    def kind_of(link):
        path, _, tab = link.partition("?")
        route = resolve(path)
        if route.view_name in ("campaign", "sheet") and not tab:
            return link
        ids = route.kwargs
        campaign = ids.get("campaign_id") or campaign_of.get(ids.get("character_id"))
        if campaign in (None, opening.pk, mixed.pk):
            return campaign, re.sub(r"\d+", "", link)
        return landing

    waiting, seen, spoiled = deque([landing]), {landing, kind_of("/account/delete")}, set()
    while waiting:
        path = waiting.popleft()
        page = client.get(path, follow=True)
        assert page.status_code == 200, path
        if not page["Content-Type"].startswith("text/html"):
            continue
        spoiled |= {secret for secret in SPOILERS if secret in page.text}
        # Tabs are followed, but not filters and other queries, whose combinations are endless.
        for link in re.findall(r'<a [^>]*href="(/[^"?#]*|\?tab=[^"&]+)"', page.text):
            whole = path.partition("?")[0] + link if link[0] == "?" else unescape(link)
            if kind_of(whole) not in seen:
                seen.add(kind_of(whole))
                waiting.append(whole)
    visible = Character.objects.filter(**{} if name == "gm" else {"npc": False})
    assert {f"/characters/{one.pk}" for one in visible} <= seen
    assert spoiled == (set(SPOILERS) if name == "gm" else set())


@pytest.fixture
def scripts(settings, tmp_path):
    """A demo of two campaigns, which loads at once."""
    folder = tmp_path / "fixtures/campaigns"
    folder.mkdir(parents=True)
    for number, name in enumerate(["Opening", "Other"]):
        (folder / f"{number}.toml").write_text(
            f"""campaign = {{ name = "{name}", systems = ["{FAD}"] }}
            [[evenings]]
            days_ago = 0
            steps = [
              {{ do = "character.create", by = "player", makes = "kira", name = "Kira" }},
              {{ do = "session.start" }},
            ]
            """
        )
    settings.ASSETS, settings.FORCESHEET_DEMO = tmp_path, True
    return folder


def campaigns():
    return dict(Campaign.objects.order_by("pk").values_list("pk", "name"))


def test_it_loads_once(scripts):
    call_command("load_demo")
    first = campaigns()
    call_command("load_demo")
    assert campaigns() == first
    assert list(first.values()) == ["Opening", "Other"]


def test_an_older_demo_keeps_its_campaigns_and_opens_on_the_new_one(scripts, client):
    Person("gm").ok("POST", "/campaigns", {"name": "Old", "systems": [FAD]})
    call_command("load_demo")
    assert list(campaigns().values()) == ["Old", "Opening"]
    landing = client.post("/account/demo/gm", follow=True).redirect_chain[-1][0]
    assert landing == f"/campaigns/{max(campaigns())}"


@pytest.mark.parametrize("way", ["flag", "page"])
def test_a_reset_replaces_every_campaign(scripts, client, way):
    call_command("load_demo")
    Person("visitor").ok("POST", "/campaigns", {"name": "Theirs", "systems": [FAD]})
    before = campaigns()
    if way == "flag":
        call_command("load_demo", "--reset")
    else:
        client.post("/account/demo/gm")
        assert "/demo/reset" in client.get("/").text
        assert client.post("/demo/reset").url == f"/campaigns/{min(campaigns())}"
    assert list(campaigns().values()) == ["Opening", "Other"]
    assert not before.keys() & campaigns().keys()


def test_only_the_gm_resets_and_only_in_the_demo(scripts, client, settings):
    call_command("load_demo")
    before = campaigns()
    assert client.post("/demo/reset").status_code == 403
    for name, settings.FORCESHEET_DEMO, status in (("player", True, 403), ("gm", False, 404)):
        client.force_login(User.objects.named(name))
        assert "/demo/reset" not in client.get("/").text
        assert client.post("/demo/reset").status_code == status
    for command in ("serve", "load_demo"):
        with pytest.raises(CommandError, match="serve --demo"):
            call_command(command, "--reset")
    assert campaigns() == before


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ('do = "session.start"', r"Other, session\.start.*still open"),
        (f'do = "{FAD}.check", who = "kira", weapon = "@kira/Pike"', "Other.*called “Pike”"),
    ],
)
def test_a_refused_step_is_named_and_leaves_nothing(scripts, step, cause):
    with (scripts / "1.toml").open("a") as script:
        script.write(f"[[evenings]]\ndays_ago = 0\nsteps = [{{ {step} }}]")
    with pytest.raises(CommandError, match=cause):
        call_command("load_demo")
    assert (User.objects.count(), Campaign.objects.count()) == (0, 0)


def test_it_stays_out_of_real_data():
    with pytest.raises(CommandError, match="serve --demo"):
        call_command("load_demo")
    assert not User.objects.exists()
