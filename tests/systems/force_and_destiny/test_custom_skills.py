import pytest


@pytest.fixture
def kira(table):
    kira = table.character()
    kira.act("skill", skill="Sabacc", ranks=2, characteristic="cunning", career=True)
    return kira


def test_a_renamed_skill_keeps_everything(kira):
    kira.act("skill", skill="sabacc", name="Gambling")
    assert kira["skills"] == {"gambling": 2}
    assert kira["skill_characteristics"] == {"gambling": "cunning"}
    assert kira["career_skills"] == {"gambling": True}


def test_a_removed_skill_leaves_nothing(kira):
    kira.act("skill", skill="Sabacc", remove=True)
    assert kira["skills"] == kira["skill_characteristics"] == kira["career_skills"] == {}


@pytest.mark.parametrize(
    ("params", "cause"),
    [
        ({"skill": "Sabacc", "name": "Lore"}, "already has"),
        ({"skill": "Sabacc", "ranks": 0, "new": True}, "already has"),
        ({"skill": "Lore", "name": "Tales"}, "standard skill"),
        ({"skill": "Lore", "remove": True}, "standard skill"),
        ({"skill": "Dejarik", "remove": True}, "no skill called"),
    ],
)
def test_no_other_skill_is_overwritten(kira, params, cause):
    assert cause in kira.refusal("skill", **params)[1]
    assert kira["skills"] == {"sabacc": 2}
