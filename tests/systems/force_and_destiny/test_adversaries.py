import re

import pytest

from forcesheet.campaigns.models import Campaign, Character
from forcesheet.systems.force_and_destiny.catalogue import ADVERSARIES
from tests.catalogue.stocking import RAIDER, sample, stock
from tests.tables import Subject

TROOPER, TOUGH, ADEPT = "PLAIN_LINE_TROOPER", "PLAIN_STREET_TOUGH", "PLAIN_DARK_ADEPT"
HTMX = {"HX-Request": "true"}


def subject(table, pk):
    return Subject(f"/characters/{pk}", table.gm, table.gm, table.system)


def made(table, action="add_adversary", **params):
    return subject(table, table.act(action, **params)["character"])


def in_play():
    return list(
        Character.objects.filter(archived=False).order_by("pk").values_list("name", flat=True)
    )


def test_an_entry_becomes_a_hidden_sheet_with_its_figures(table):
    squad, adept = made(table, key=TROOPER, members=4), made(table, key=ADEPT, members=4)
    assert squad["adversary", "members_left", "wound_threshold", "soak"] == ("minion", 4, 20, 4)
    assert squad["morality", "force_rating"] == (None, 0)
    assert adept["members", "wound_threshold", "strain_threshold", "fallen"] == (1, 17, 16, True)
    assert [(one["name"], one["ranks"]) for one in adept["talents"]] == [
        ("Adversary", 2),
        ("Parry", 3),
        ("Reflect", 2),
    ]
    assert table.owner.send("GET", adept.path).status_code == 404
    assert "Adept" not in str(table.events(by=table.owner))


def test_a_talent_adds_its_dice_but_not_what_the_figures_hold_already(table):
    stock(table, {"raiders.json": [RAIDER | {"talents": ["Toughened 2", "Command 1"]}]})
    raider = made(table, key="DUNE_RAIDER")
    assert raider["wound_threshold"] == 14
    assert {one["source"] for one in raider["modifiers"]} == {"Command"}
    assert raider["skill_characteristics"] == {"lightsaber": "willpower"}


def test_several_arrive_numbered_and_call_for_initiative_in_one_event(table):
    table.character()
    made(table, key=TOUGH)
    table.act("add_adversaries", counts={TOUGH: 2, ADEPT: 1}, members={TOUGH: 3}, fight=True)
    names = ["Kira", "Street Tough 2", "Street Tough 3", "Dark Adept"]
    assert [one["name"] for one in table.read(table.owner)["encounter"]["seen"]] == names
    assert table.undo(table.last_event).status_code == 200
    assert (table.read()["encounter"], in_play()) == (None, ["Kira", "Street Tough"])


def test_those_kept_for_later_gather_under_one_name(table):
    table.character()
    table.act("add_adversaries", counts={TOUGH: 1}, prepared="Ambush")
    table.act("add_adversary", key=TOUGH, prepared="ambush")
    assert in_play() == ["Kira"]
    table.act("encounter.start", prepared="Ambush")
    assert in_play() == ["Kira", "Street Tough", "Street Tough 2"]


@pytest.mark.parametrize(
    ("action", "params", "why"),
    [
        ("add_adversary", {"key": "NOBODY"}, "no adversary “NOBODY”"),
        ("add_adversary", {"key": TOUGH, "fight": True, "prepared": "Later"}, "not both"),
        ("add_adversaries", {"counts": {TOUGH: 0}}, "at least one"),
        ("add_adversaries", {"counts": {TOUGH: 20, ADEPT: 1}}, "at most 20"),
        ("type_adversary", {"name": "A", "skills": "Coool 2"}, "no skill called “Coool”"),
        ("type_adversary", {"name": "A", "skills": "Cool 99"}, "Skills ranks"),
        ("type_adversary", {"name": "A", "weapons": "Spork"}, "no weapon “Spork”"),
        ("type_adversary", {"name": "A", "weapons": "Spork (Damage 2)"}, "needs its skill"),
    ],
)
def test_a_mistake_is_named_and_adds_nobody(table, action, params, why):
    assert why in table.refusal(action, **params)[1]


def test_a_stat_block_is_typed_as_it_is_printed(table):
    warden = made(
        table,
        "type_adversary",
        name="Warden",
        brawn=3,
        skills="ranged (heavy) 2, Knowledge (Lore) 1; Lightsaber (Willpower) 3.",
        talents="Adversary 2, Quick Draw",
        weapons="Long gun (Ranged [Heavy]; Damage 9; Critical 3; Range [Long]; Pierce 1, "
        "Vicious 2), Fists (brawl, damage +1, crit -, engaged), blaster pistol",
    )
    assert warden["adversary", "soak"] == ("rival", 3)
    assert warden["skills"] == {"ranged_heavy": 2, "lore": 1, "lightsaber": 3}
    figures = ("skill", "damage", "adds_brawn", "critical", "range", "qualities")
    assert [tuple(one[name] for name in figures) for one in warden["weapons"]] == [
        ("ranged_heavy", 9, False, 3, "long", "Pierce 1, Vicious 2"),
        ("brawl", 1, True, 0, "engaged", ""),
        ("ranged_light", 6, False, 3, "medium", "Stun Setting"),
    ]


def test_a_copy_is_unhurt_and_takes_the_same_part(table):
    kira, adept = table.character(), made(table, key=ADEPT)
    adept.set(soak=9, wounds=5, strain=2, critical_injuries=[{"name": "Stinger"}])
    table.act("encounter.start", characters=[kira.id, adept.id], unseen=[adept.id])
    first, second = (subject(table, pk) for pk in adept.act("duplicate", copies=2)["characters"])
    assert first["soak", "wounds", "strain", "critical_injuries"] == (9, 0, 0, [])
    assert [one["name"] for one in first["weapons"]] == ["Lightsaber"]
    second.act("duplicate")
    assert in_play()[1:] == ["Dark Adept", "Dark Adept 2", "Dark Adept 3", "Dark Adept 4"]
    assert len(table.read()["encounter"]["seen"]) == 5
    assert "Adept" not in str([table.read(table.owner), table.events(by=table.owner)])
    assert "non-player" in kira.refusal("duplicate", by=table.gm)[1]


def test_a_copy_leaves_behind_what_an_injury_took(table):
    adept = made(table, key=ADEPT)
    adept.set(critical_injuries=[{"name": "Horrific Injury", "modifiers": "-1 Agility"}])
    copy = subject(table, adept.act("duplicate")["characters"][0])
    assert (adept["agility"], copy["agility"]) == (2, 3)


def test_a_session_passes_an_adversary_by(table):
    table.character()
    adept = made(table, key=ADEPT)
    table.act("session.start", trigger_morality=True)
    table.act("destiny_roll_rest")
    for action in ("award_xp_several", "conflict_several", "session.end"):
        dialog = table.gm.browser.get(table.route(action), headers=HTMX).text
        assert ("Kira" in dialog, "Adept" in dialog) == (True, False)
    table.act("session.end", everyone={"xp": 10})
    assert adept["xp", "morality", "conflict"] == (0, None, 0)
    assert [one["action"] for one in table.events() if "Adept" in one["summary"]] == [
        "force_and_destiny.add_adversary"
    ]


def test_a_player_shoots_a_group_without_reading_its_sheet(table):
    kira = table.character(weapons=[{"name": "Pistol", "damage": 9}])
    squad = made(table, key=TROOPER, members=3, fight=True)
    kira.act("attack", weapon=kira["weapons"][0]["id"], target=squad.id, symbols={"success": 1})
    assert squad["wounds", "members_left"] == (9 + 1 - 4, 2)
    party = table.owner.browser.get(table.path).text
    assert ("2 of 3 stand" in party, "Blaster rifle" in party) == (True, False)
    assert table.owner.send("GET", squad.path).status_code == 404


def test_any_non_player_character_can_be_made_one(table):
    guard, browser = table.character("Guard", npc=True), table.gm.browser
    assert 'name="force_and_destiny.adversary"' in browser.get(guard.path).text
    guard.set(adversary="rival")
    assert "fd-block" in browser.get(guard.path).text


def fights(table, entry, target):
    foe = made(table, key=entry.key, members=2)
    sheet = foe.read()[table.system]
    members = 2 if entry.type == "minion" else 1
    assert (sheet["wound_threshold"], sheet["soak"]) == (
        entry.wound_threshold * members,
        entry.soak,
    )
    assert len(sheet["weapons"]) == len(entry.weapons)
    for weapon in sheet["weapons"]:
        foe.act("attack", weapon=weapon["id"], target=target.id, symbols={})
    return foe


def test_every_built_in_adversary_fights_and_is_drawn(table):
    kira, browser = table.character(), table.gm.browser
    for entry in ADVERSARIES.built_in.values():
        page = browser.get(fights(table, entry, kira).path).text
        assert "fd-scores" in page
        assert not re.findall(r".{0,60}\bXP\b.{0,60}", page)
    assert browser.get(table.path).text.count("fd-attacks") == 12


def test_every_entry_of_the_collection_fights(table):
    stock(table, sample("catalogues/adversaries.zip"))
    kira, listed = table.character(), ADVERSARIES.all(Campaign.objects.get())
    assert len(listed) > len(ADVERSARIES.built_in)
    for entry in listed:
        fights(table, entry, kira).act("character.archive", archived=True)
