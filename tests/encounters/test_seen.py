"""Players learn what is in plain sight, and nothing of the unseen."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest

from forcesheet.campaigns.models import Character, Portrait
from forcesheet.campaigns.models.querysets import untracked
from forcesheet.encounters.targets import preview_target, target_choices
from forcesheet.exchange.archive.restoring import restore_campaign
from forcesheet.exchange.archive.writing import export_campaign
from forcesheet.rules.errors import NotFound
from tests.encounters.scenes import begin, column, encounter, told

FAD = "force_and_destiny"


@pytest.fixture
def cast(table):
    kira = table.character()
    guard = table.character("Guard", npc=True, wound_threshold_base=777)
    return kira, guard, table.character("Sniper", npc=True)


def everything_shown(table, kira):
    player = table.owner
    events = [player.ok("GET", f"/events/{one['id']}") for one in table.events(by=player)]
    paths = [table.path, f"{table.path}/screen", f"{table.path}/history", kira.path]
    pages = [player.browser.get(path).content.decode() for path in paths]
    with ZipFile(BytesIO(export_campaign(table.member(player)).content)) as archive:
        files = [archive.read(name).decode() for name in archive.namelist()]
    return " ".join([json.dumps([table.read(player), events]), *pages, *files])


@pytest.mark.parametrize("place", range(3))
def test_an_unseen_slot_leaves_no_gap(table, cast, place):
    kira, guard, sniper = cast
    order = [kira, guard]
    order.insert(place, sniper)
    begin(table, *order, unseen=[sniper.id])
    turns = []
    for one in order:
        turns.append(encounter(table, table.owner)["turn"])
        one.act("encounter.claim")
        assert "Sniper" not in everything_shown(table, kira)
        table.act("encounter.next")
    assert turns == [[0, 0, 1], [0, 0, 1], [0, 1, 1]][place]
    assert column(table, "side", table.owner) == ["party", "opposition"]
    assert encounter(table, table.owner)["round"] == 2


def test_passing_to_the_unseen_tells_players_nothing(table, cast):
    kira, guard, sniper = cast
    begin(table, kira, sniper, guard, unseen=[sniper.id])
    before = table.read(table.owner), table.events(by=table.owner)
    table.act("encounter.next")
    assert (table.read(table.owner), table.events(by=table.owner)) == before
    kira.act("encounter.claim")
    assert column(table, "character", table.owner) == [kira.id, None]


def test_coming_into_sight_and_going_out_of_it(table, cast):
    kira, guard, sniper = cast
    begin(table, kira, sniper, guard, unseen=[sniper.id])
    sniper.act("encounter.part", unseen=False)
    guard.act("encounter.part", unseen=True)
    assert [one["name"] for one in encounter(table, table.owner)["seen"]] == ["Kira", "Sniper"]
    assert table.undo(guard.last_event).status_code == 200
    assert len(column(table, "side", table.owner)) == 3


def test_players_get_a_seen_characters_rolls_but_not_its_sheet(table, cast):
    kira, guard, sniper = cast
    begin(table, kira, guard, sniper, unseen=[sniper.id])
    guard.act("check", skill="cool", symbols={"success": 1})
    guard.act("check", skill="stealth", secret=True)
    sniper.act("check", skill="cool")
    guard.act("harm", wounds=3)
    heard = told(table, table.owner)
    assert "Guard rolls: " in heard
    assert not any(word in heard for word in ("Stealth", "Sniper", "777", "wound"))
    assert "Guard rolls: " in table.owner.browser.get(f"{table.path}/screen").content.decode()
    assert table.owner.send("GET", guard.path).status_code == 404


def test_only_a_seen_characters_portrait_is_served(table, cast):
    kira, guard, sniper = cast
    face = Portrait.objects.create(campaign_id=table.id, digest="x", image=b"face")
    untracked(Character.objects.filter(npc=True)).update(portrait=face)
    begin(table, kira, guard, sniper, unseen=[sniper.id])
    get = table.owner.browser.get
    assert [get(f"{one.path}/portrait/{face.pk}").status_code for one in cast[1:]] == [200, 404]


def test_an_unseen_target_is_refused_as_one_that_has_gone(table, cast):
    kira, guard, sniper = cast
    table.character("Vex")
    begin(table, kira, guard, sniper, unseen=[sniper.id])
    choices = target_choices(table.member(table.owner), Character.objects.get(pk=kira.id), FAD)
    assert list(choices.values()) == ["Guard", "Vex"]
    guard.act("encounter.leave")
    for pk in (guard.id, sniper.id, 10**9):
        with pytest.raises(NotFound, match="That target is not there any more"):
            preview_target(table.member(table.owner), pk, FAD)


def test_an_archive_carries_the_fight_and_a_players_copy_opens(table, cast):
    kira, guard, sniper = cast
    table.act("encounter.prepare", name="Later", characters=[guard.id])
    begin(table, kira, sniper, guard, unseen=[sniper.id])
    kira.act("encounter.claim")
    table.act("encounter.next")

    def restored(person):
        packed = BytesIO(export_campaign(table.member(person)).content)
        return person.ok("GET", f"/campaigns/{restore_campaign(person.user, packed).campaign_id}")

    whole = restored(table.gm)
    assert (whole["encounter"]["turn"], len(whole["encounter"]["order"])) == (1, 3)
    assert whole["encounter"]["order"][0]["character"] == whole["characters"][0]["id"]
    assert [one["name"] for one in restored(table.owner)["encounter"]["seen"]] == ["Kira"]
