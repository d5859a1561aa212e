import io
import re
import zipfile

import pytest
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection

from tests.systems.spycraft.playing import agent, latest, roll, rolled_back
from tests.tables import Table, without_digest

# The six outcomes, as (the d20, the opponent's, dice spent on a critical).
OUTCOMES = [(20, 1, 1), (20, 1, 0), (15, 1, 0), (5, 20, 0), (1, 20, 0), (1, 20, 2)]
GUARD = {"check": "mind_trick", "target": "Gate guard"}
ATTEMPTS = [
    GUARD,
    {"check": "sense"},
    {"check": "sense", "task": "locate", "target": "Vex", "modifier": 30},
]
NEXT_CHECKS = [
    GUARD,
    {"check": "speed"},
    {"check": "sense"},
    {"check": "skill", "skill": "search", "dc": 9, "target": "Vex"},
]
CHANGING = re.compile(
    r'\d{4}-\d\d-\d\dT[\d:.+Z]+|\d+ \w{3}, \d\d:\d\d|(?<=["\'])[A-Za-z0-9]{64}(?=["\'])'
)


def text_of(reply):
    if not zipfile.is_zipfile(io.BytesIO(reply.content)):
        return reply.content.decode()
    archive = zipfile.ZipFile(io.BytesIO(reply.content))
    return "\n".join(f"{name}\n{archive.read(name).decode()}" for name in archive.namelist())


def rewind_ids():
    """A rollback leaves PostgreSQL's sequences where they were, and ids are compared too."""
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), apps.get_models()):
            cursor.execute(statement)


def fetched(table, kira, browser):
    """Everything that the player can read, without the time of day and CSRF tokens."""
    player = table.owner
    events = table.events(by=player)
    reads = [table.path, kira.path, f"{table.path}/events", f"{table.path}/export"]
    reads += [f"{table.path}/events?q={word}" for word in ("success", "error", "cap")]
    reads += [f"/events/{event['id']}" for event in events] + [f"{kira.path}?session=1"]
    replies = [player.send("GET", path) for path in reads]
    replies += [player.send("POST", kira.route("check", "odds"), one) for one in NEXT_CHECKS]
    replies += [player.send("POST", kira.route(action, "odds")) for action in ("boost", "settle")]
    pages = [table.path, f"{table.path}/settings", f"{table.path}/screen", f"{kira.path}/print"]
    pages += [kira.path, f"{kira.path}?tab=spycraft.stats"]
    replies += [browser.get(path) for path in pages]
    dialogs = ["check?check=mind_trick&target=Gate+guard", "check?check=speed", "boost", "settle"]
    replies += [
        browser.get(f"{kira.path}/actions/spycraft.{path}", headers={"HX-Request": "true"})
        for path in dialogs
    ]
    assert sum(reply.status_code == 200 for reply in replies) > len(replies) - 12
    return [
        (reply.status_code, CHANGING.sub("", without_digest(text_of(reply)))) for reply in replies
    ]


@pytest.mark.parametrize("attempt", ATTEMPTS, ids=["mind trick", "balance", "locate"])
def test_nothing_a_player_fetches_differs_with_the_outcome(table, kira, attempt):
    table.act("session.start")
    browser, views, degrees = table.owner.browser, [], []
    for natural, opposing, critical in OUTCOMES:
        rewind_ids()
        with rolled_back():
            dice = [natural, opposing] if attempt is GUARD else [natural]
            seen = [kira.act("check", **attempt, dice=dice), kira.act("boost", dice=[1])]
            seen += [kira.refusal("settle"), kira.refusal("settle", critical=1)]
            seen += fetched(table, kira, browser)
            degrees.append(kira.act("settle", by=table.gm, critical=critical)["degree"])
            seen.append(kira.act("check", **GUARD, dice=[12, 3]))
            table.act("time.advance", seconds=1)
            seen += [kira.act("check", check="speed", dice=[10]), kira.act("boost", dice=[2])]
            seen += fetched(table, kira, browser)
            seen += [kira.act("boost", dice=[2]), kira.act("boost", dice=[2]), kira.act("settle")]
            table.act("session.end")
            seen += fetched(table, kira, browser)
        views.append(seen)
    assert degrees == [
        "critical_success",
        "threat",
        "success",
        "failure",
        "error",
        "critical_failure",
    ]
    for view in views[1:]:
        for one, first in zip(view, views[0], strict=True):
            assert one == first


def test_a_secret_ban_refuses_the_gm_and_voids_the_players_attempt(table, kira):
    roll(kira, "mind_trick", 5, 20, target="Gate guard")
    assert "until the scene ends" in kira.refusal("check", by=table.gm, **GUARD)[1]
    outcome = roll(kira, "mind_trick", 20, 1, target="gate  guard")
    assert (outcome["degree"], kira["vitality"], len(kira["effects"])) == ("failure", 52, 1)


def test_a_secret_effect_still_shapes_an_open_roll(table, kira):
    roll(kira, "sense", 20, critical=1)
    told = kira.act("check", check="speed", dice=[19])
    assert (told["cap"], told["threat_range"], told["degree"]) == (50, 20, "threat")
    assert "Cap 55, threat 19–20" in latest(table)
    assert "Cap 55" not in str(table.events(by=table.owner))


def test_revealing_shows_the_result_its_effects_and_the_die_it_took(table, kira):
    roll(kira, "mind_trick", 20, 5, critical=1, target="Gate guard")
    settled = kira.last_event
    assert (kira["action_dice"], kira.read(table.owner)["spycraft"]["action_dice"]) == (3, 4)
    table.act("event.reveal", event=settled)
    sheet = kira.read(table.owner)["spycraft"]
    assert (sheet["action_dice"], sheet["effects"][0]["label"]) == (3, "Gate guard is friendly")
    assert "a critical success" in latest(table, table.teammate)
    table.act("session.start")
    assert kira["action_dice"] == 4


def test_the_gm_can_settle_openly(table, kira):
    kira.act("check", **GUARD, dice=[2, 20])
    kira.act("settle", by=table.gm, reveal=True)
    assert "an error" in latest(table, table.owner)
    assert "until the mission ends" in kira.refusal("check", **GUARD)[1]


def test_a_blind_tie_is_rolled_off_without_asking_the_player(table, kira):
    tie = {**GUARD, "opposing_bonus": 10, "dice": [9, 9]}
    assert "roll-off" in kira.refusal("check", by=table.gm, **tie)[1]
    assert kira.act("check", **tie)["result"] is None
    assert "on the roll-off" in latest(table)


def test_a_table_can_play_secret_checks_openly(db):
    kira = agent(Table("spycraft", secret_checks=False))
    assert kira.act("check", **GUARD, dice=[15, 3])["result"] == 25
    assert kira.act("settle")["disposition"] == "friendly"


def test_a_cross_check_is_open_and_a_skill_check_can_be_secret(table, kira):
    assert kira.act("check", check="sense", openly=True, dice=[12])["degree"] == "success"
    kira.act("settle")
    assert kira.refusal("check", check="speed", secret=True)[0] == 422
    kira.act("check", by=table.gm, check="skill", skill="notice", dc=15, secret=True, dice=[17])
    assert "success" not in latest(table, table.owner)


def test_a_hidden_characters_target_stays_hidden_until_a_player_names_it(table, kira):
    def names():
        return [one["name"] for one in table.read(table.owner)["spycraft"]["targets"]]

    roll(agent(table, "Inquisitor", npc=True), "stun", 10, 15, target="The informant")
    assert names() == []
    roll(kira, "stun", 10, 15, target="the INFORMANT")
    assert names() == ["The informant"]


def dialog_fields(table, character, **query):
    """What the check's dialog would send untouched."""
    page = table.owner.browser.get(
        f"{character.path}/actions/spycraft.check", query, headers={"HX-Request": "true"}
    )
    inputs = re.findall(r"<input[^>]*>", page.content.decode())
    found = (dict(re.findall(r'(\w+)="([^"]*)"', one)) for one in inputs)
    return {one["name"]: one.get("value", "") for one in found if "name" in one}


@pytest.mark.parametrize("check", ["stun", "mind_trick"])
@pytest.mark.parametrize("guess", [{}, {"opposing_bonus": 0}, {"opposing_ranks": 20}])
def test_a_hidden_target_resists_with_its_own_bonus(table, kira, check, guess):
    table.act("targets.add", name="Spy", opposing_bonus=14, secret=True)
    assert roll(kira, check, 10, 10, target="spy", **guess)["dc"] == 24


def test_the_dialog_sends_no_bonus_that_nobody_entered(table, kira):
    assert dialog_fields(table, kira, check="stun")["opposing_bonus"] == ""


def test_a_hidden_special_target_voids_a_mind_trick_and_refuses_nothing(table, kira):
    table.act("targets.add", name="Spy", special=True, secret=True)
    assert roll(kira, "mind_trick", 19, 1, target="Spy")["degree"] == "failure"
    assert kira["vitality", "effects"] == (56, [])


def test_each_revealed_critical_takes_its_own_die_from_the_sheet(table, kira):
    def dice():
        return kira["action_dice"], kira.read(table.owner)["spycraft"]["action_dice"]

    settled = []
    for target in ("Guard", "Clerk"):
        roll(kira, "mind_trick", 20, 5, critical=1, target=target)
        settled.append(kira.last_event)
    table.act("event.reveal", event=settled[0])
    assert dice() == (2, 3)
    table.act("event.reveal", event=settled[1])
    assert dice() == (2, 2)
    kira.act("adjust", action_dice=1)
    assert "action dice 2 → 3" in latest(table)
    assert not any("dice" in one["label"] for one in kira["effects"])


def test_reveal_on_a_checks_first_entry_tells_its_final_result(table, kira):
    kira.act("check", check="skill", skill="notice", dc=12, secret=True, dice=[10])
    first = kira.last_event
    kira.act("boost", dice=[3])
    kira.act("settle", by=table.gm)
    table.act("event.reveal", event=first)
    assert "13 against DC 12, a success" in latest(table, table.owner)


def test_a_revealed_effect_replaces_its_known_twin(table, kira):
    for target in ("Guard", "Clerk"):
        roll(kira, "mind_trick", 20, 5, target=target)
        table.act("event.reveal", event=kira.last_event)
    assert sum("cap +5" in one["label"] for one in kira["effects"]) == 1


def test_a_helper_who_is_hidden_again_is_not_named_on_the_leaders_sheet(table, kira):
    spy = agent(table, "Inquisitor", npc=True)
    table.gm.ok("PATCH", spy.path, {"revealed": True})
    roll(spy, "telekinesis_help", 10, leader=kira.id)
    table.gm.ok("PATCH", spy.path, {"revealed": False})
    assert "Inquisitor" not in str(kira.read(table.owner))
    assert roll(kira, "telekinesis", 10)["result"] == 21


def test_a_hidden_leader_is_not_named(table, kira):
    spy = agent(table, "Inquisitor", npc=True)
    roll(kira, "telekinesis_help", 10, leader=spy.id, by=table.gm)
    assert "Inquisitor" not in str(table.events(by=table.owner))


def test_only_a_search_for_someone_sensed_in_secret_is_secret_and_takes_the_lead(table, kira):
    def tried(skill, target):
        outcome = roll(kira, "skill", 10, skill=skill, dc=5, target=target)
        return outcome["result"], outcome["secret"]

    assert tried("search", "Vex") == (10, False)
    roll(kira, "sense", 20, task="locate", target="Vex", modifier=30)
    sensed = kira.last_event
    assert tried("search", "vex") == (12, True)
    assert tried("intimidate", "Vex") == tried("search", "Guard") == (10, False)
    table.act("event.reveal", event=sensed)
    assert tried("search", "Vex") == (12, False)


@pytest.mark.parametrize("closed_by_clock", [False, True])
def test_searches_open_up_when_this_scenes_fruitless_locate_is_revealed(
    table, kira, closed_by_clock
):
    def is_secret():
        return roll(kira, "skill", 10, skill="search", dc=5, target="Vex")["secret"]

    roll(kira, "sense", 10, task="locate", target="Vex")
    earlier = kira.last_event
    table.act("scene.end")
    kira.act("check", check="sense", task="locate", target="Vex", dice=[10])
    sensed = kira.last_event
    if closed_by_clock:
        table.act("time.advance", seconds=1)
    else:
        kira.act("settle", by=table.gm)
    table.act("event.reveal", event=earlier)
    assert is_secret()
    table.act("event.reveal", event=sensed)
    assert not is_secret()
