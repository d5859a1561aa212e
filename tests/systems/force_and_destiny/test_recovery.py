import pytest

from tests.systems.force_and_destiny.playing import latest, words_on


def seen_guard(table, kira, **fields):
    guard = table.character("Guard", npc=True, **fields)
    table.act("encounter.start", characters=[kira.id, guard.id])
    return guard


def test_stimpacks_count_for_the_patient_and_come_from_the_users_gear(table):
    kira = table.character(gear=[{"name": "stim packs", "quantity": 2}])
    vex = table.character("Vex", by=table.teammate, wounds=16)
    assert [kira.act("stimpack", target=vex.id)["healed"] for _ in range(3)] == [5, 4, 3]
    assert (kira["gear"][0]["quantity"], vex["wounds", "incapacitated"]) == (0, (4, False))
    assert [vex.act("stimpack")["healed"] for _ in range(2)] == [2, 1]
    assert "until a night’s rest" in kira.refusal("stimpack", target=vex.id)[1]
    assert table.undo(vex.last_event).status_code == 200
    assert (vex["wounds"], vex.act("stimpack")["healed"]) == (2, 1)


def test_a_rest_heals_a_wound_and_all_strain_and_renews_stimpacks(table):
    kira = table.character(wounds=9, strain=14)
    kira.act("stimpack")
    assert kira.act("rest") == {"wounds": 3, "strain": 0}
    assert "back on their feet" in latest(table)
    kira.act("harm", wounds=1)
    assert kira.act("stimpack")["healed"] == 4
    assert kira["wounds"] == 0


def test_talents_that_heal_are_known_by_name(table):
    names = ("stimpack specialization", "SURGEON", "Rapid Recovery")
    kira = table.character(wounds=20, strain=9, talents=[{"name": n, "ranks": 2} for n in names])
    assert kira.act("stimpack")["healed"] == 7
    assert kira.act("treat", symbols={"success": 1})["healed"] == 3
    assert kira.act("recover", symbols={"success": 1})["recovered"] == 3


def test_catching_breath_is_offered_after_an_encounter_with_the_better_skill(table):
    kira = table.character(strain=5, willpower=4)
    sheet = f"/characters/{kira.id}"
    seen_guard(table, kira)
    assert "Catch your breath" not in words_on(table.owner, sheet)
    table.act("encounter.end")
    assert "Catch your breath" in words_on(table.owner, sheet)
    outcome = kira.act("recover", symbols={"success": 3, "advantage": 1})
    assert (outcome["pool"]["ability"], outcome["pool"]["difficulty"], kira["strain"]) == (4, 0, 2)
    assert "fd-breath-prompt" not in table.owner.browser.get(sheet).content.decode()
    assert kira.act("recover", skill="cool", symbols={"success": 4})["recovered"] == 2


@pytest.mark.parametrize(("wounds", "difficulty"), [(0, 1), (6, 1), (7, 2), (12, 2), (13, 3)])
def test_medicine_is_harder_the_worse_the_wounds_and_on_oneself(table, wounds, difficulty):
    kira, vex = table.character(), table.character("Vex", wounds=wounds)
    assert kira.act("treat", target=vex.id, symbols={})["pool"]["difficulty"] == difficulty
    assert vex.act("treat", symbols={})["pool"]["difficulty"] == difficulty + 2


def test_medicine_heals_only_on_a_success(table):
    kira, vex = table.character(intellect=4), table.character("Vex", wounds=8, strain=4)
    kira.act("treat", target=vex.id, symbols={"advantage": 2})
    assert vex["wounds", "strain"] == (8, 4)
    symbols = {"success": 4, "failure": 1, "advantage": 3, "threat": 1}
    kira.act("treat", target=vex.id, symbols=symbols)
    assert vex["wounds", "strain"] == (5, 2)


def test_a_critical_injury_is_healed_at_its_severity(table):
    injury = {"name": "Horrific Injury", "severity": "hard", "modifiers": "-1 Agility"}
    kira, vex = table.character(), table.character("Vex", wounds=3, brawn=4)
    vex.act("critical_injuries.add", **injury)
    terms = {"target": vex.id, "injury": vex["critical_injuries"][0]["id"]}
    assert kira.refusal("treat", skill="resilience", **terms)[0] == 422
    own = vex.act("treat", skill="resilience", symbols={}, **terms)["pool"]
    assert (own["ability"], own["difficulty"], vex["agility"]) == (4, 3, 1)
    kira.act("treat", symbols={"success": 1}, **terms)
    assert vex["critical_injuries", "agility", "wounds"] == ([], 2, 3)
    assert "no such critical injury" in kira.refusal("treat", **terms)[1]
    assert table.undo(kira.last_event).status_code == 200
    assert (len(vex["critical_injuries"]), vex["agility"]) == (1, 1)


def test_healing_someone_seen_tells_nothing_of_their_sheet(table):
    kira = table.character()
    guard = seen_guard(table, kira, wounds=400, wound_threshold_base=777)
    odds = kira.odds("treat", target=guard.id), kira.odds("stimpack", target=guard.id)
    assert [kira.act("stimpack", target=guard.id) for _ in range(6)] == [{}] * 6
    assert guard["wounds"] == 385
    assert (kira.odds("treat", target=guard.id), kira.odds("stimpack", target=guard.id)) == odds
    assert "healed" not in kira.act("treat", target=guard.id, symbols={"success": 1})
    told = " ".join(event["summary"] for event in table.events(by=table.owner))
    assert (guard["wounds"], "on Guard" in told, "777" in told) == (384, True, False)


def test_a_failed_fear_check_sets_back_and_offers_its_conflict_once(table):
    kira = table.character()
    assert kira.act("fear", difficulty=3, symbols={"success": 1})["conflict_offered"] == 0
    assert kira.act("fear", difficulty=3, symbols={})["conflict_offered"] == 3
    assert (kira["conflict"], kira.act("check", skill="cool")["pool"]["setback"]) == (0, 1)
    assert "Give 3 Conflict" in words_on(table.gm, f"/campaigns/{table.id}")
    assert kira.act("fear_conflict", by=table.gm) == {"conflict": 3}
    assert "No failed fear check" in kira.refusal("fear_conflict", by=table.gm)[1]
    table.act("scene.end")
    assert kira.act("check", skill="cool")["pool"]["setback"] == 0


def test_fear_offers_nothing_without_morality_and_can_be_waived(table):
    kira = table.character(talents=[{"name": "Confidence"}])
    droid = table.character("Droid", morality=None)
    assert droid.act("fear", symbols={})["conflict_offered"] == 0
    assert kira.act("fear", difficulty=2, symbols={})["pool"]["difficulty"] == 1
    assert kira.act("fear_conflict", by=table.gm, give=False) == {"conflict": 0}
