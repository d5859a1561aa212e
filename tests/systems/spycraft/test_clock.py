from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.systems.spycraft.playing import agent, latest, roll, rolled_back

seeded = settings(
    derandomize=True,
    max_examples=15,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
POWERS = ["endurance", "speed", "telekinesis", "disruption"]


@seeded
@given(
    powers=st.lists(st.tuples(st.sampled_from(POWERS), st.integers(0, 7)), min_size=1, max_size=4),
    spare=st.integers(0, 60),
    steps=st.lists(st.integers(1, 130), min_size=2, max_size=6),
    standard_npc=st.booleans(),
)
def test_one_long_advance_equals_many_short_ones(table, kira, powers, spare, steps, standard_npc):
    with rolled_back():
        kira.set(standard_npc=standard_npc)
        for power, pause in powers:
            roll(kira, power, 12)
            table.act("time.advance", seconds=pause)
        roll(kira, "stun", 18, 4, target="Rancor", then=[5])
        kira.set(vitality=spare)
        sheets = []
        for advances in (steps, [sum(steps)]):
            with rolled_back():
                for seconds in advances:
                    table.act("time.advance", seconds=seconds)
                sheet = kira.read()["spycraft"]
                sheet["effects"] = sorted((one["label"], one["lasts"]) for one in sheet["effects"])
                sheets.append(sheet)
        assert sheets[0] == sheets[1]


@seeded
@given(
    vitality=st.integers(0, 25),
    moves=st.lists(
        st.tuples(st.sampled_from(POWERS), st.integers(3, 20)) | st.integers(1, 200), max_size=10
    ),
)
def test_vitality_is_never_overdrawn(table, kira, vitality, moves):
    with rolled_back():
        kira.set(vitality=vitality)
        for move in moves:
            before = kira["vitality"]
            if isinstance(move, int):
                table.act("time.advance", seconds=move)
                assert 0 <= kira["vitality"] <= before
                continue
            power, natural = move
            cost = 4 if power == "speed" else 2
            if cost > before:
                assert kira.refusal("check", check=power, dice=[natural])[0] == 409
            else:
                roll(kira, power, natural)
                assert kira["vitality"] == before - cost
        assert kira["wounds"] == 10


def test_the_history_says_what_was_paid_and_what_ended(table):
    kira = agent(table, vitality=11)
    roll(kira, "speed", 10)
    assert kira["staying_power"] == {"speed": 120}
    table.act("time.advance", seconds=600)
    assert "pays 4 vitality to keep up Speed (3 left)" in latest(table)
    assert "4 vitality could not be paid after 2 minutes" in latest(table)
    assert kira["active", "defense"] == ([], 10)


def test_a_standard_npc_can_keep_a_power_up_for_any_time(table):
    acolyte = agent(table, standard_npc=True)
    roll(acolyte, "speed", 10)
    table.act("time.advance", seconds=120)
    assert acolyte["damage_save_penalty", "vitality"] == (-6, 60)
    table.act("time.advance", days=300_000)
    assert acolyte["active"] == ["speed"]


def test_the_clock_settles_an_open_roll_as_it_stands(table, kira):
    kira.act("check", check="endurance", dice=[20])
    table.act("time.advance", seconds=60)
    assert kira["open_roll", "vitality", "action_dice"] == (None, 56, 4)
    assert kira.odds("check", check="endurance")["facts"]["Cap"] == 55


def test_a_session_renews_action_dice(table):
    kira = agent(table, level=11, action_dice=1)
    table.act("session.start")
    assert kira["action_dice", "action_die"] == (5, 8)


def test_archiving_ends_a_power_and_its_upkeep(table, kira):
    roll(kira, "endurance", 10)
    kira.act("character.archive", by=table.gm, archived=True)
    table.act("time.advance", hours=9)
    kira.act("character.archive", by=table.gm, archived=False)
    table.act("time.advance", seconds=6)
    assert kira["vitality", "active"] == (58, [])
