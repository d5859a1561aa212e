import pytest

from tests.systems.spycraft.playing import latest, roll


def call(table, kira, **terms):
    return table.act("check_call", characters=[kira.id], **terms)


@pytest.mark.parametrize(
    ("terms", "own", "expected"),
    [
        ({"check": "tumble", "adjacent": 3}, {"adjacent": 1}, {"dc": 25}),
        ({"check": "tumble", "adjacent": 0, "occupied": 2}, {}, {"dc": 30}),
        ({"check": "balance", "surface": "extreme"}, {"surface": "flat"}, {"dc": 30}),
        (
            {"check": "force_jump", "jump": "standing", "moving": True, "across_feet": 25},
            {"jump": "running"},
            {"result": 16, "distance": 16, "cleared": False},
        ),
        (
            {"check": "sense", "task": "locate", "range": "far"},
            {"range": "nearby", "target_level": 20, "openly": True},
            {"dc": 50, "result": 10, "secret": True},
        ),
        ({"check": "force_fall", "feet": 60}, {"check": "Break a fall", "feet": 10}, {"damage": 6}),
    ],
)
def test_a_roll_takes_the_calls_terms(table, kira, terms, own, expected):
    call(table, kira, **terms)
    own = {"check": terms["check"]} | own
    outcome = roll(kira, own.pop("check"), 10, **own)
    assert {name: outcome[name] for name in expected} == expected


def test_a_secret_notice_stays_secret_from_the_skills_tab(table, kira):
    call(table, kira, check="skill", skill="notice", dc=18, secret=True)
    assert roll(kira, "skill", 10, skill="search", dc=5)["secret"] is False
    told = kira.act("check", check="skill", skill="notice", dc=5, secret=False, dice=[10])
    assert (told["result"], told["degree"]) == (None, None)
    assert "10 against DC 18, a failure" in latest(table)


def test_a_called_target_resists_with_its_own_bonus(table, kira):
    table.act("targets.add", name="Rancor", opposing_bonus=14)
    call(table, kira, check="stun", target="Rancor", opposing_bonus=0)
    assert roll(kira, "stun", 10, 10, target="Rancor", opposing_bonus=-5)["dc"] == 24


def test_a_save_is_secret_only_if_the_gm_calls_for_that(table, kira):
    assert kira.refusal("save", save="will", secret=True)[0] == 403
    table.act("save_call", characters=[kira.id], save="will", dc=18, secret=True)
    assert kira.act("save", save="will", dc=5, secret=False, dice=[10]) == {"secret": True}
    assert latest(table, table.owner) == "Kira rolls in secret: Will save."
    table.act("event.reveal", event=kira.last_event)
    assert "fails a Will save: 10 against DC 18" in latest(table, table.owner)
