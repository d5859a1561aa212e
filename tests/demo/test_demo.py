import re
import shutil
from datetime import timedelta
from html import unescape
from itertools import pairwise

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from forcesheet.accounts.models import User
from forcesheet.campaigns.models import Campaign, Character, Event, Line, Session
from forcesheet.campaigns.systems import all_systems
from forcesheet.rules.dice import RandomDice
from tests.tables import Person

pytestmark = pytest.mark.django_db


@pytest.fixture
def mixed(settings):
    settings.FORCESHEET_DEMO = True
    call_command("load_demo")
    return Campaign.objects.earliest("pk")


def test_a_mixed_campaign_leads_and_each_system_has_its_own(mixed):
    played = [one.system_keys.split() for one in Campaign.objects.order_by("pk")]
    assert played == [list(all_systems()), *([key] for key in all_systems())]
    assert not Campaign.objects.filter(session=None).exists()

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


def test_sessions_are_weeks_apart_and_hold_their_events(mixed):
    sessions = list(Session.objects.filter(campaign=mixed).order_by("number"))
    for earlier, later in pairwise(sessions):
        assert later.started - earlier.ended > timedelta(days=13)
        rolls = mixed.events.filter(session=earlier.number, has_dice=True)
        assert {earlier.started <= roll.at <= earlier.ended for roll in rolls} == {True}
    moments = list(mixed.events.order_by("pk").values_list("at", flat=True))
    assert moments == sorted(moments)
    assert timedelta(0) < timezone.now() - moments[-1] < timedelta(hours=1)


def test_it_rolls_no_dice_of_its_own_and_loads_once(settings, monkeypatch):
    monkeypatch.setattr(RandomDice, "_next_face", lambda *_: pytest.fail("A step types no dice."))
    settings.FORCESHEET_DEMO = True
    call_command("load_demo")
    events = Event.objects.count()
    call_command("load_demo")
    assert Event.objects.count() == events > 0


def test_a_refused_step_is_named_and_leaves_nothing(settings, tmp_path):
    shutil.copytree(settings.ASSETS / "fixtures", tmp_path / "fixtures")
    with (tmp_path / "fixtures/campaigns/1-mixed.toml").open("a") as script:
        script.write('[[evenings]]\ndays_ago = 0\nsteps = [{ do = "session.start" }]')
    settings.ASSETS, settings.FORCESHEET_DEMO = tmp_path, True
    with pytest.raises(CommandError, match=r"The Lantern Run, session\.start.*still open"):
        call_command("load_demo")
    assert (User.objects.count(), Campaign.objects.count()) == (0, 0)


def test_it_stays_out_of_real_data():
    with pytest.raises(CommandError, match="serve --demo"):
        call_command("load_demo")
    assert not User.objects.exists()


@pytest.mark.parametrize("name", ["gm", "player"])
def test_entry_lands_in_the_mixed_campaign_and_every_linked_page_opens(mixed, client, name):
    sefa = Character.objects.get(campaign=mixed, name="Sefa Orrin")
    landing = client.post(f"/account/demo/{name}", follow=True).redirect_chain[-1][0]
    assert landing == {"gm": f"/campaigns/{mixed.pk}", "player": f"/characters/{sefa.pk}"}[name]

    waiting, seen, spoilers = [landing], {landing}, 0
    while waiting:
        path = waiting.pop()
        page = client.get(path, follow=True)
        assert page.status_code == 200, path
        if not page["Content-Type"].startswith("text/html"):
            continue
        spoilers += "Auditor" in page.text
        # Tabs are followed, but not filters and other queries, whose combinations are endless.
        for link in re.findall(r'<a [^>]*href="(/[^"?#]*|\?tab=[^"&]+)"', page.text):
            whole = path.partition("?")[0] + link if link[0] == "?" else unescape(link)
            if whole not in seen and whole != "/account/delete":
                seen.add(whole)
                waiting.append(whole)
    visible = Character.objects.filter(**{} if name == "gm" else {"npc": False})
    assert {f"/characters/{one.pk}" for one in visible} <= seen
    assert bool(spoilers) == (name == "gm")
