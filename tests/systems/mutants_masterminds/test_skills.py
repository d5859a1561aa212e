import pytest

KNOWLEDGE = ("alien_species", "bureaucracy", "jedi_lore", "sith_lore", "world_lore")


@pytest.mark.parametrize("skill", KNOWLEDGE)
def test_each_knowledge_skill_is_trained_separately_and_uses_intelligence(table, skill):
    others = {other: 5 for other in KNOWLEDGE if other != skill}
    sage = table.character(intelligence=17, wisdom=30, skills=others)
    status, reason = sage.refusal("knowledge", skill=skill, dc=1)
    assert status == 409
    assert "trained only" in reason
    sage.set(skills={skill: 1})
    assert sage.act("knowledge", skill=skill, dc=15, dice=[11])["success"]
    assert not sage.act("knowledge", skill=skill, dc=15, dice=[10])["success"]


@pytest.mark.parametrize("dc", [5, 6, 15, 24, 25])
def test_the_odds_of_a_check_have_no_automatic_results(dace, dc):
    faces = sum(die + 4 >= dc for die in range(1, 21))
    assert dace.odds("knowledge", skill="jedi_lore", dc=dc)["success"] == faces / 20


def test_taking_10_is_for_checks_and_not_saves(dace):
    assert dace.act("knowledge", skill="jedi_lore", take_10=True)["result"] == 14
    assert dace.refusal("check", check="will", take_10=True)[0] == 409


def test_saves_add_their_abilities(table):
    scores = {"constitution": 15, "dexterity": 9, "wisdom": 18}
    hero = table.character(**scores, toughness=1, fortitude=2, reflex=3, will=4)
    assert hero["saves"] == {"toughness": 3, "fortitude": 4, "reflex": 2, "will": 8}
    assert hero.act("check", check="Will", modifier=-2, dice=[10])["result"] == 16


def test_other_skills_use_their_own_ability_and_may_need_training(table):
    pilot = {"name": "Pilot", "ability": "dexterity", "ranks": 4}
    medicine = {"name": "Medicine", "ranks": 0, "trained_only": True}
    hero = table.character(dexterity=16, other_skills=[pilot, medicine])
    assert hero.act("check", check="pilot", dice=[10])["result"] == 17
    assert "trained only" in hero.refusal("check", check="Medicine")[1]
    assert "Juggling" in hero.refusal("check", check="Juggling")[1]


def test_ranks_past_power_level_plus_five_only_warn(table):
    hero = table.character(power_level=6, skills={"astrogate": 11})
    assert hero["warnings"] == []
    hero.set(skills={"astrogate": 12})
    assert hero["warnings"] == ["Astrogate has 12 ranks, and power level 6 allows 11."]
    assert hero.act("astrogate", dice=[1, 10])["result"] == 22


def test_the_account_of_power_points(table):
    hero = table.character(
        power_level=4,
        earned_points=3,
        strength=8,
        intelligence=16,
        attack=2,
        defense=1,
        toughness=5,
        will=3,
        skills={"astrogate": 6},
        other_skills=[{"name": "Pilot", "ranks": 3}],
        feats=[{"name": "Luck", "ranks": 2}],
        powers=[{"name": "Leaping", "ranks": 3, "cost_per_rank": 0.5, "flat_cost": 1}],
    )
    spent = (6 - 2) + 2 * 3 + 3 + 3 + 2 + (2 + 1)
    assert hero["skill_cost", "points_spent", "points_unspent"] == (3, spent, 63 - spent)


def test_hero_points_stop_at_none(dace):
    dace.act("hero_points", change=-1)
    assert dace["hero_points"] == 0
    assert "hero points" in dace.refusal("hero_points", change=-1)[1].lower()


def test_only_a_gm_rolls_in_secret(table, dace):
    assert dace.refusal("knowledge", skill="jedi_lore", secret=True)[0] == 403
    dace.act("knowledge", by=table.gm, skill="jedi_lore", secret=True, dice=[13])
    assert "17 against DC 15" in str(table.events())
    assert "17 against" not in str(table.events(by=table.owner))


def test_a_secret_call_sets_the_dc_and_keeps_the_result_until_revealed(table, dace):
    table.act("knowledge_call", characters=[dace.id], skill="jedi_lore", dc=18, secret=True)
    assert dace.act("knowledge", skill="jedi_lore", dc=5, take_10=True) == {"secret": True}
    assert table.events(by=table.owner)[0]["summary"] == "Dace rolls in secret: Jedi Lore."
    table.act("event.reveal", event=dace.last_event)
    assert "14 against DC 18" in table.events(by=table.owner)[0]["summary"]
