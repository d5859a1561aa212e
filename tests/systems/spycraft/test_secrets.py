import io
import re
import zipfile

import pytest
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection

from tests.systems.spycraft.playing import agent, latest, roll, rolled_back
from tests.tables import Table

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
    return [(reply.status_code, CHANGING.sub("", text_of(reply))) for reply in replies]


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
