import random
from collections import Counter

import pytest

from forcesheet.campaigns.models import Line
from forcesheet.campaigns.systems import all_systems
from tests.chronicle.reading import close, page, series
from tests.tables import Table

FAD = "force_and_destiny"


def any_move(choose, sheet):
    """An action and its parameters. The rules refuse some, as they would at a table."""
    number, name = choose.randint(1, 6), choose.choice(("Grit", "Dodge", "Parry"))
    moves = [
        (f"{FAD}.harm", {"wounds": number - 3, "strain": number}),
        (f"{FAD}.conflict", {"amount": number}),
        (f"{FAD}.award_xp", {"amount": number}),
        (f"{FAD}.talents.add", {"name": name}),
        (f"{FAD}.skill", {"skill": "cool", "ranks": number - 1}),
        (f"{FAD}.force_roll", {"dice": ["D"] * sheet[FAD]["force_dice"] or None}),
        (f"{FAD}.commit", {"count": 1, "purpose": name}),
        (f"{FAD}.release", {"purpose": name}),
        ("spycraft.damage", {"amount": number}),
        ("spycraft.check", {"check": "speed", "dice": [9 + number]}),
        ("spycraft.settle", {}),
        ("gurps.call_dark_side", {}),
        ("gurps.adjust", {"fp": -1}),
        ("character.edit", {"name": f"{name} {number}", "gm_notes": name}),
        (
            "character.edit",
            {FAD: {"gear": [{"name": name}] * (number - 1), "morality": number * 15}},
        ),
    ]
    if talents := sheet[FAD]["talents"]:
        talent = {"id": choose.choice(talents)["id"]}
        moves += [(f"{FAD}.talents.remove", talent), (f"{FAD}.talents.edit", talent | {"ranks": 2})]
    return choose.choice(moves)


@pytest.mark.django_db
@pytest.mark.parametrize("seed", range(3))
def test_every_past_sheet_equals_what_was_recorded_then(seed):
    choose, table, done, recorded = random.Random(seed), Table(*all_systems()), Counter(), {}
    party = [table.character("Kira", force_rating=3), table.character("Toro", force_rating=3)]
    adept = {"force_ranks": 4, "focuses": ["speed"], "vitality_max": 60, "vitality": 60}
    for character in party:
        table.gm.ok("PATCH", character.path, {"spycraft": adept})
    events = []

    def play(steps):
        for _ in range(steps):
            character, chance = choose.choice(party), choose.random()
            if chance < 0.3 and events:
                # Mostly a recent event, and sometimes one from a session long over.
                target = choose.choice(events if chance < 0.1 else events[-3:])
                kind, reply = "undo", table.undo(target)
            elif chance < 0.35:
                kind, reply = (
                    "time",
                    table.gm.send("POST", table.route("time.advance"), {"seconds": 12}),
                )
            else:
                action, params = any_move(choose, character.read())
                kind, reply = "action", table.gm.send("POST", character.route(action), params)
            assert reply.status_code in (200, 404, 409), reply.content
            done[kind] += reply.status_code == 200
            if reply.status_code == 200 and kind != "undo":
                events.append(reply.json()["event"])

    for number in range(1, 5):
        table.act("session.start", absent=[party[1].id] if choose.random() < 0.3 else [])
        play(20)
        close(table, *party, die=choose.randint(1, 10))
        if choose.random() < 0.5:
            assert table.undo(table.last_event).status_code == 200
            play(4)
            close(table, *party, die=choose.randint(1, 10))
        for character in party:
            for reader in (table.gm, table.teammate):
                recorded[character, number, reader] = character.read(by=reader)
        play(4)

    assert (done["undo"] >= 5, done["action"] >= 30) == (True, True), done
    rolled = [die for line in Line.objects.all() for die in line.detail.get("dice", ())]
    assert all(die["typed"] for die in rolled), "the seed alone must decide the run"
    for (character, number, reader), then in recorded.items():
        assert reader.ok("GET", f"{character.path}?session={number}") == then
    for character in party:
        for column, system in (("morality", FAD), ("dark_side_points", "gurps")):
            [values] = series(table.teammate, table, column, f"?character={character.id}").values()
            sheets = [recorded[character, number, table.gm] for number in range(1, 5)]
            assert values[1:] == [sheet[system][column] for sheet in sheets]


def test_what_has_changed_since(table):
    kira = table.character(talents=[{"name": "Grit"}, {"name": "Dodge"}])
    table.act("session.start")
    close(table, kira, die=4)
    grit, dodge = (talent["id"] for talent in kira["talents"])
    kira.act("talents.edit", id=grit, ranks=2)
    kira.act("talents.remove", id=dodge)
    kira.act("harm", strain=2)
    kira.act("harm", strain=-2)
    kira.act("character.edit", name="Darth Kira")
    kira.set(morality=9)
    found = table.owner.browser.get(f"{kira.path}/sessions/1").context["differences"]
    assert [(one.what, one.before, one.after) for one in found] == [
        ("Name", "Kira", "Darth Kira"),
        ("Morality", "54", "9"),
        ("Dark side status", "no", "yes"),
        ("Talent “Grit”: rank", "1", "2"),
        ("Talent", "Dodge", "none"),
    ]


@pytest.mark.django_db
@pytest.mark.parametrize("system", all_systems())
def test_no_tab_of_a_past_sheet_can_change_anything(system):
    table = Table(system)
    kira = table.character()
    table.act("session.start")
    table.act("session.end")
    assert "data-save" in page(table.gm, f"{kira.path}?tab=profile")
    for tab in (*(f"{system}.{slug}" for slug in all_systems()[system].tabs), "profile", "log"):
        text = page(table.gm, f"{kira.path}/sessions/1?tab={tab}")
        assert f'id="tab-{tab}"' in text
        assert not [way for way in ("data-save", "data-tap", "data-ask", "<form") if way in text]
