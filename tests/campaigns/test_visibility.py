import re

import pytest

from forcesheet.campaigns.engine import announcing
from tests.tables import Table

SECRET = "Inquisitor"
GRIP = {"name": "Grip", "points": 8, "duration": 60}


def everything(table, person, *characters):
    """All that the API and the pages give this person."""
    paths = [table.path, f"{table.path}/events", *(one.path for one in characters)]
    paths += [f"/events/{event['id']}" for event in table.events()]
    pages = [table.path, f"{table.path}/settings", f"{table.path}/screen"]
    pages += [
        f"{one.path}{rest}" for one in characters for rest in ("?tab=profile", "?tab=log", "/print")
    ]
    replies = [person.send("GET", path) for path in paths]
    browser = person.browser
    return "".join(
        reply.content.decode() for reply in replies + [browser.get(one) for one in pages]
    )


@pytest.fixture
def published():
    heard = []

    def listen(news, **_):
        heard.append(news)

    announcing.published.connect(listen)
    yield heard
    announcing.published.disconnect(listen)


def test_a_hidden_character_reaches_no_player(table, published):
    kira = table.character()
    published.clear()
    villain = table.character(SECRET, npc=True)
    villain.act("harm", wounds=2)
    assert [one.for_players for one in published] == [None, None]
    table.act("harm_several", characters=[kira.id, villain.id], wounds=1)
    assert published[-1].for_players["characters"] == [kira.id]
    table.act("session.start")
    table.act("session.end")
    table.undo(table.last_event)

    assert SECRET in everything(table, table.gm, kira, villain)
    assert SECRET not in everything(table, table.owner, kira, villain)
    assert table.events(f"?q={SECRET}", by=table.owner) == []
    assert table.events(f"?character={villain.id}", by=table.owner) == []
    assert villain.refusal("harm", by=table.owner, wounds=1)[0] == 404


def test_revealing_a_character_does_not_reveal_their_past(table):
    villain = table.character("Veiled one", npc=True)
    villain.act("character.edit", notes=SECRET)
    villain.act("character.edit", notes="")
    table.act("session.start")
    table.act("session.end")
    villain.act("character.edit", revealed=True)
    assert villain.read(by=table.owner)["name"] == "Veiled one"
    assert SECRET not in everything(table, table.owner, villain)
    assert table.owner.send("GET", f"{villain.path}?session=1").status_code == 404


def test_gm_notes_reach_no_player(table):
    made = table.gm.ok("POST", f"{table.path}/characters", {"name": "Kira", "gm_notes": SECRET})
    kira = table.character("Vex")
    kira.act("character.edit", by=table.gm, name="Vex Tal", gm_notes=SECRET)
    table.act("campaign.edit", gm_notes=SECRET)
    assert made["gm_notes"] == SECRET
    assert SECRET not in everything(table, table.owner, kira)
    assert SECRET not in table.owner.send("PATCH", kira.path, {"name": "V"}).content.decode()
    # Even the right guess is refused, or the refusal would confirm it.
    assert kira.refusal("character.edit", gm_notes=SECRET)[0] == 403


def test_the_shared_screen_keeps_secrets_even_on_the_gms_account(table):
    table.character()
    table.character(SECRET, npc=True).act("harm", wounds=1)
    page = table.gm.browser.get(f"{table.path}/screen").content.decode()
    assert ("Kira" in page, SECRET in page, "data-tap" in page) == (True, False, False)


def test_only_a_gm_makes_or_hides_a_non_player_character(table):
    assert table.refusal("character.create", by=table.owner, name="Vex", npc=True)[0] == 403
    assert table.character().refusal("character.edit", npc=True)[0] == 403


def test_a_character_from_another_campaign_cannot_be_named(table):
    stranger = type(table)("force_and_destiny").character()
    assert table.refusal("harm_several", characters=[stranger.id], wounds=1)[0] == 404


def test_a_removed_member_sees_nothing_and_their_character_stays(table, published):
    kira = table.character()
    table.act("member.remove", member=table.member(table.owner).pk)
    assert published[-1].recheck
    assert table.owner.send("GET", kira.path).status_code == 404
    assert kira.read()["owner"] is None


def test_a_campaign_keeps_a_gm(table):
    me = table.member(table.gm).pk
    assert table.refusal("member.leave")[0] == 409
    assert table.refusal("member.role", member=me, is_gm=False)[0] == 409
    table.act("member.role", member=table.member(table.owner).pk, is_gm=True)
    table.act("member.leave")
    table.act("session.start", by=table.owner)


def test_the_shared_screen_links_to_no_other_page(table):
    table.character()
    page = table.gm.browser.get(f"{table.path}/screen").content.decode()
    assert re.findall(r'<a [^>]*href="([^"]*)"', page) == ["#main"]


@pytest.mark.parametrize("hiding", ["edit", "undo"])
def test_a_character_hidden_again_leaves_holds_and_the_shared_screen(db, hiding):
    table = Table("gurps")
    adept = {"force_attuned": True, "force_power": 2, "abilities": [GRIP]}
    kira, villain = table.character(**adept), table.character(SECRET, npc=True, **adept)
    villain.act("character.edit", revealed=True)
    shown = villain.last_event
    for one, other in ((kira, villain), (villain, kira)):
        one.act("use", ability="Grip", target=other.id, dice=[2, 2, 1, 6, 6, 5])

    def seen():
        screen = table.gm.browser.get(f"{table.path}/screen").content.decode()
        sheet = table.owner.browser.get(f"{kira.path}?tab=gurps.force").content.decode()
        # The log and the table's rolls come last. Players keep what they were told.
        tracker = sheet[: sheet.index('id="tab-log"')]
        return [SECRET in one for one in (screen, tracker, str(kira.read(table.owner)))]

    assert seen()[:2] == [True, True]
    if hiding == "edit":
        villain.act("character.edit", revealed=False)
    else:
        assert table.undo(shown).status_code == 200
    assert seen() == [False] * 3
    villain.act("character.edit", revealed=True)
    assert seen()[:2] == [True, True]


def test_a_character_disguised_and_revealed_at_once_keeps_the_old_name_secret(table):
    villain = table.character(SECRET, npc=True)
    villain.act("character.edit", notes=SECRET)
    villain.act("character.edit", name="A stranger", notes="", revealed=True)
    assert table.events(by=table.owner)[0]["summary"] == "A stranger is revealed to the players."
    assert SECRET not in everything(table, table.owner, villain)
