"""What players can learn of hidden characters and secret rolls."""

import json

import pytest

from tests.exchange.archives import download, export, restore, unpack
from tests.systems.gurps.playing import adept, latest, throw, wait


@pytest.fixture
def villain(table):
    return adept(table, "Darth Umbra", npc=True)


def known_to_owner(table, kira):
    events = table.events(by=table.owner)
    details = [table.owner.ok("GET", f"/events/{event['id']}") for event in events]
    browser = table.owner.browser
    pages = [
        browser.get(kira.path),
        browser.get(table.path),
        browser.get(f"{kira.path}/actions/gurps.use", headers={"HX-Request": "true"}),
        table.gm.browser.get(f"{table.path}/screen"),
    ]
    assert [page.status_code for page in pages] == [200] * 4
    return json.dumps([kira.read(by=table.owner), details]) + "".join(page.text for page in pages)


def test_a_hidden_attacker_stays_unknown_to_a_target_who_breaks_free(table, kira, villain):
    villain.act("use", ability="Force Choke", target=kira.id, dice=throw(10, 18))
    table.act("stressful_moment", characters=[villain.id, kira.id])
    wait(table, 1)
    known = known_to_owner(table, kira)
    assert "Force Choke has hold" in known
    assert "Umbra" not in known
    assert f'"attacker_id": {villain.id}' not in known

    assert kira.act("resist", hold=kira["holds"][0]["id"], dice=throw(8))["resisted"]
    assert villain["active"] == []
    assert "Umbra" in latest(table)
    assert "Umbra" not in known_to_owner(table, kira)


def test_a_hidden_target_is_not_named_on_the_attackers_sheet(table, kira, villain):
    kira.act("use", by=table.gm, ability="Force Choke", target=villain.id, dice=throw(10, 18))
    assert len(villain["holds"]) == 1
    wait(table, 60)
    kira.act("maintain", ability="Force Choke")
    kira.act("drop", ability="Force Choke")
    assert villain["holds"] == []
    assert "Umbra" not in known_to_owner(table, kira)


@pytest.mark.parametrize("kind", ["actions", "odds"])
def test_a_hidden_target_is_refused_like_one_that_does_not_exist(table, kira, villain, kind):
    hidden, missing = (
        table.owner.send("POST", kira.route("use", kind), {"ability": "Force Choke", "target": pk})
        for pk in (villain.id, villain.id + 100)
    )
    assert (hidden.status_code, hidden.json()) == (404, missing.json())


@pytest.mark.parametrize(
    ("action", "params"), [("detect", {}), ("attribute", {}), ("skill", {"skill": "Stealth"})]
)
def test_only_a_gm_rolls_in_secret_and_can_reveal_it(table, kira, action, params):
    assert kira.refusal(action, secret=True, **params)[0] == 403
    kira.act(action, by=table.gm, secret=True, dice=throw(18), **params)
    assert "critical failure" not in known_to_owner(table, kira)
    table.act("event.reveal", event=kira.last_event)
    assert "critical failure" in latest(table, by=table.owner)


def test_an_archive_with_holds_restores_for_a_gm_and_for_a_player(table, kira, vex, villain):
    for attacker in (vex, villain):
        attacker.act("use", ability="Force Choke", target=kira.id, dice=throw(10, 18))
    wait(table, 1)
    whole = restore(export(table)).cast
    whole["Kira"].act("resist", hold=whole["Kira"]["holds"][1]["id"], dice=throw(8))
    assert (whole["Vex"]["active"], whole["Darth Umbra"]["active"]) == (["Force Choke"], [])

    partial = restore(export(table, table.owner)).cast
    assert set(partial) == {"Kira", "Vex"}
    first, second = partial["Kira"]["holds"]
    partial["Kira"].act("resist", hold=second["id"], dice=throw(8))
    assert partial["Kira"]["holds"] == [first]


def test_a_secret_use_keeps_its_call_and_its_hold_from_players_until_revealed(table, kira, vex):
    choke = {"ability": "Force Choke", "target": kira.id, "dark_side": True, "secret": True}
    assert vex.refusal("use", **choke)[0] == 403
    seen = table.events(by=table.owner)
    vex.act("use", by=table.gm, dice=throw(10, 18), **choke)
    used = vex.last_event
    assert table.events(by=table.owner) == seen
    assert kira.read(table.owner)["gurps"]["holds"] == []
    known = vex.read(table.teammate)["gurps"]
    assert (known["active"], known["dark_side_bonus"]) == ([], 0)
    assert vex.refusal("drop", ability="Force Choke") == (409, "Vex is not using Force Choke.")
    wait(table, 1)
    assert kira.refusal("resist", hold=kira["holds"][0]["id"])[0] == 409

    table.act("event.reveal", event=used)
    assert "calls on the Dark Side" in latest(table, by=table.owner)
    assert len(kira.read(table.owner)["gurps"]["holds"]) == 1
    assert vex.read(table.teammate)["gurps"]["active"] == ["Force Choke"]


def test_a_secret_ability_runs_out_and_is_dropped_in_secret(table, kira):
    kira.act("use", by=table.gm, ability="Move Object", dark_side=True, secret=True, dice=throw(9))
    wait(table, 60)
    kira.act("maintain", by=table.gm, ability="Move Object")
    kira.act("drop", by=table.gm, ability="Move Object")
    told = json.dumps(table.events(by=table.owner))
    assert "Move Object" not in told
    assert "Dark Side" not in told


def test_a_secret_skill_rolls_call_is_secret(table, kira):
    kira.act("skill", by=table.gm, skill="Lightsaber", dark_side=True, secret=True)
    assert "Dark Side" in latest(table)
    assert "Dark Side" not in json.dumps(table.events(by=table.owner))


def test_a_player_answers_a_secret_call_without_learning_the_result(table, kira):
    table.act("skill_call", characters=[kira.id], skill="Stealth", modifier=-2, secret=True)
    assert kira.act("skill", skill="stealth", dice=throw(9)) == {"secret": True}
    assert latest(table, by=table.owner) == "Kira rolls in secret: Stealth."
    assert "9 against 10" in latest(table)


def test_holds_name_each_side_as_the_players_know_it_now(table, kira, villain):
    def named():
        sheet = table.owner.browser.get(kira.path).text
        return "Umbra’s Force Choke has hold" in sheet, "</b> on Darth Umbra" in sheet

    table.gm.ok("PATCH", villain.path, {"revealed": True})
    villain.act("use", ability="Force Choke", target=kira.id, dice=throw(10, 18))
    kira.act("use", ability="Move Object", target=villain.id, dice=throw(10, 18))
    assert named() == (True, True)
    heard = table.events(by=table.owner)
    table.gm.ok("PATCH", villain.path, {"revealed": False})
    assert named() == (False, False)
    assert table.events(by=table.owner) == heard
    assert b"Umbra" not in download(table.owner, f"{kira.path}/export")
    files = unpack(export(table, table.owner))
    assert "Umbra" not in str([rows for name, rows in files.items() if "gurps." in name])
    assert table.gm.send("PATCH", villain.path, {"revealed": True}).status_code == 200
    assert named() == (True, True)


def test_a_revealed_call_is_told_with_its_threshold_and_found_under_light_and_dark(table, kira):
    kira.set(dark_side_points=19)
    kira.act("skill", by=table.gm, skill="Lightsaber", dark_side=True, secret=True)
    assert "threshold" in latest(table)
    table.act("event.reveal", event=kira.last_event)
    found = table.events("?kind=morality", by=table.owner)[0]["summary"]
    assert "calls on the Dark Side" in found
    assert "crosses the threshold of 20" in found
