"""What each release wrote still opens, whole.

Every set holds `tests.exchange.stories.story`, and those after 1.0.0 `tests.released.fight` too.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from forcesheet.campaigns.models import Character
from forcesheet.campaigns.systems import all_systems
from tests.exchange.archives import export, imported, restore, unpack
from tests.servers import fetch
from tests.tables import Table

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/campaign.zip"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
each_with_a_fight = pytest.mark.parametrize("release", RELEASES[1:], ids=lambda one: one.name)


def holds(now, then):
    """Everything that was there is the same. A later version may have added to it."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], one) for name, one in then.items())
    if isinstance(then, list):
        return len(now) >= len(then) and all(map(holds, now, then))
    return now == then


def assert_same_contents(archive, release, name="campaign.zip"):
    now, then = unpack(archive), unpack((release / name).read_bytes())
    for line in then["tables/campaigns.line.jsonl"]:
        # Search text is derived, and each release makes it again in its own way.
        del line["folded"]
    assert [name for name in then if not holds(now.get(name), then[name])] in (
        [],
        ["manifest.json"],
    )


def assert_is_kira(sheet):
    assert (sheet["name"], sheet["gm_notes"]) == ("Kira Réva", "Sister of the Inquisitor")
    assert holds(sheet["force_and_destiny"], {"morality": 56, "skills": {"discipline": 2}})
    assert holds(sheet["spycraft"], {"level": 5, "focuses": ["speed", "sense"]})
    assert sheet["spycraft"]["effects"]
    assert holds(sheet["gurps"], {"dark_side_points": 10, "disadvantages": [{"name": "Bully"}]})
    assert holds(sheet["mutants_masterminds"], {"feats": [{"name": "Attractive"}]})


def assert_plays_on(gm, campaign):
    kira, _, villain = gm.ok("GET", campaign)["characters"]
    assert_is_kira(kira)
    assert (villain["name"], villain["revealed"]) == ("Inquisitor", False)
    path = f"/characters/{kira['id']}"

    def gear(query=""):
        return [one["name"] for one in gm.ok("GET", path + query)["force_and_destiny"]["gear"]]

    assert (gear("?session=1"), gear()) == (["Glow rod", "Comlink"], ["Comlink"])
    [loss] = gm.ok("GET", f"{campaign}/events?q=loses+glow+rod")["items"]
    gm.ok("POST", f"/events/{loss['id']}/undo")
    assert sorted(gear()) == ["Comlink", "Glow rod"]
    gm.ok("POST", f"{campaign}/actions/time.advance", {"seconds": 60})
    gm.ok("POST", f"{campaign}/actions/session.end")


def assert_is_ilu(sheet):
    """A Human of Brawn 2: 10 + 2 + Toughened's 2 wounds, and 2 + padded armour's 2 soak."""
    figures = {"wound_threshold": 14, "soak": 4, "xp": 110 - 5, "credits": 500 + 2_500 - 500}
    assert holds(sheet["force_and_destiny"], figures)
    assert holds(sheet["force_and_destiny"], {"critical_injuries": [{"name": "Head Ringer"}]})


def assert_fights_on(gm, campaign):
    table = gm.ok("GET", campaign)
    ilu, _ = table["characters"]
    assert_is_ilu(ilu)
    assert [slot["side"] for slot in table["encounter"]["order"]] == ["opposition", "party"]
    path = f"/characters/{ilu['id']}"
    gm.ok("POST", f"{path}/actions/force_and_destiny.take_hit")
    assert gm.ok("GET", path)["force_and_destiny"]["wounds"] == 9 + 2 - 4
    lamp = gm.ok(
        "POST", f"{path}/actions/force_and_destiny.buy_item", {"kind": "gear", "key": "LAMP"}
    )
    assert lamp["outcome"]["cost"] == 15


def test_there_are_releases_to_try():
    assert [one.name for one in RELEASES[:2]] == ["1.0.0", "1.1.0"]


@each_release
@pytest.mark.django_db
def test_its_archive_restores(release):
    copy = restore((release / "campaign.zip").read_bytes())
    assert_same_contents(export(copy), release)
    assert_plays_on(copy.gm, copy.path)


@each_release
@pytest.mark.django_db
def test_its_character_imports(release):
    table, content = Table(*all_systems()), (release / "character.json").read_bytes()
    reply = imported(table, content)
    [sheet] = reply["characters"]
    assert_is_kira(sheet)
    assert (reply["skipped"], Character.objects.get().portrait is None) == ([], False)
    again, then = table.gm.ok("GET", f"/characters/{sheet['id']}/export"), json.loads(content)
    for part in ("character", "in_play", "portrait"):
        assert holds(again[part], then[part]), part


@each_with_a_fight
@pytest.mark.django_db
def test_its_fight_restores(release):
    copy = restore((release / "fight.zip").read_bytes())
    assert_same_contents(export(copy), release, "fight.zip")
    assert_fights_on(copy.gm, copy.path)


@each_with_a_fight
@pytest.mark.django_db
def test_its_built_character_imports(release):
    table, content = Table("force_and_destiny"), (release / "built.json").read_bytes()
    [sheet] = imported(table, content)["characters"]
    assert_is_ilu(sheet)
    again = table.gm.ok("GET", f"/characters/{sheet['id']}/export")
    assert holds(again["character"], json.loads(content)["character"])


@each_release
def test_its_database_migrates(release, install):
    site = install("")
    with closing(sqlite3.connect(site.home / "forcesheet.sqlite3")) as database:
        database.executescript((release / "database.sql").read_bytes().decode())
    site.run("migrate")
    gm, owner = site.people("gm", "owner")
    site.start()
    assert_same_contents(fetch(f"{site.url}/campaigns/1/export", headers=gm.cookie)[1], release)
    assert "holocron" in str(owner.get("/campaigns/1/events"))
    assert_plays_on(gm, "/campaigns/1")
    if release != RELEASES[0]:
        assert_fights_on(gm, "/campaigns/2")
