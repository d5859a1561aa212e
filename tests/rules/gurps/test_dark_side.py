import pytest

from forcesheet.rules.dice import TypedDice
from forcesheet.rules.errors import BadInput, NotAllowed
from forcesheet.rules.gurps import dark_side, disadvantages
from forcesheet.rules.gurps.dark_side import DEFAULT_TABLE, Step
from forcesheet.rules.gurps.disadvantages import State, Taken, choose
from forcesheet.rules.modifiers import total


@pytest.mark.parametrize(
    ("first", "last", "bonus", "penalty", "following"),
    [
        (0, 9, 4, 0, 10),
        (10, 19, 3, -1, 20),
        (20, 29, 2, -2, 30),
        (30, 39, 1, -3, 40),
        (40, 500, 1, -4, None),
    ],
)
def test_the_default_table(first, last, bonus, penalty, following):
    for points in (first, last):
        assert dark_side.step_at(DEFAULT_TABLE, points) == Step(first, bonus, penalty)
        assert dark_side.next_threshold(DEFAULT_TABLE, points) == following
        assert dark_side.points_owed(DEFAULT_TABLE, points, taken=0) == first
        assert total(dark_side.seduction_parts(DEFAULT_TABLE, 12, points)) == 12 + penalty


@pytest.mark.parametrize(
    ("before", "bonus", "crosses"), [(0, 4, False), (9, 3, True), (10, 3, False), (19, 2, True)]
)
def test_a_call_takes_the_bonus_of_the_new_total(before, bonus, crosses):
    stain = dark_side.gain_point(DEFAULT_TABLE, before)
    assert (stain.points, stain.step.bonus, stain.crosses_threshold) == (before + 1, bonus, crosses)


@pytest.mark.parametrize(("faces", "gives_in"), [([4, 3, 3], False), ([4, 4, 3], True)])
def test_seduction(faces, gives_in):
    assert dark_side.face_seduction(10, TypedDice(faces)).gives_in is gives_in


def test_a_will_too_low_to_roll_gives_in():
    assert dark_side.face_seduction(2, TypedDice([])).gives_in


@pytest.mark.parametrize(
    ("table", "reason"),
    [
        ([], "start at 0"),
        ([(5, 4, 0)], "start at 0"),
        ([(0, 4, 0), (10, 3, -1), (10, 2, -2)], "must rise"),
        ([(0, 2, 0), (10, 3, -1)], "cannot grow"),
        ([(0, 4, -2), (10, 3, -1)], "cannot ease"),
        ([(0, -1, 0)], "negative"),
        ([(0, 4, 1)], "0 or less"),
        ([(0, 4, 0), (251, 3, -1)], "never be paid"),
    ],
)
def test_a_senseless_table_is_refused_with_the_reason(table, reason):
    dark_side.check_table(DEFAULT_TABLE)
    with pytest.raises(BadInput, match=reason):
        dark_side.check_table([Step(*row) for row in table])


def test_the_24_disadvantages():
    by_worth = {
        (5,): "Callous, Loner, Overconfidence, Pyromania, Selfish, Unfit",
        (10,): "Bad Temper, Berserk, Bloodlust, Bully, Disturbing Voice, Frightens Animals, "
        "Jealousy, Lifebane, Megalomania, No Sense of Humour",
        (15,): "Kleptomania, On the Edge, Sadism, Trickster, Uncontrollable Appetite, Very Unfit",
        (20,): "Nocturnal",
        (5, 10, 15): "Odious Personal Habit",
    }
    listed = {name: worth for worth, names in by_worth.items() for name in names.split(", ")}
    assert len(listed) == 24
    assert listed == disadvantages.DISADVANTAGES


def test_names_and_points_as_people_type_them():
    assert choose([], 10, " no sense of HUMOR").new == Taken("No Sense of Humour", 10)
    for points in (15, -15):
        assert choose([], 10, "Odious Personal Habit", points).new.points == 15


@pytest.mark.parametrize(
    ("name", "points"),
    [("Greed", None), ("Odious Personal Habit", None), ("Odious Personal Habit", 7), ("Bully", 5)],
)
def test_unlisted_names_and_points(name, points):
    with pytest.raises(BadInput):
        choose([], 10, name, points)


def test_an_upgrade_counts_its_difference():
    for old, new, points in [
        ("Overconfidence", "Megalomania", 10),
        ("Unfit", "Very Unfit", 15),
        ("Odious Personal Habit", "Odious Personal Habit", 15),
    ]:
        assert choose([Taken(old, 5)], 5, new, points, replaces=old).counts_for == points - 5


def test_what_counts_as_taken_and_what_costs_points():
    taken = [
        Taken("Overconfidence", 5, State.UPGRADED),
        Taken("Megalomania", 10, State.BOUGHT_OFF),
        Taken("Loner", 5, State.PLAYED_OFF),
        Taken("Nocturnal", 20),
    ]
    assert disadvantages.points_taken(taken) == 35
    assert disadvantages.points_spent_buying_off(taken) == 10


def test_an_excess_counts_toward_the_next_threshold():
    assert choose([], 10, "Sadism").counts_for == 15
    assert [dark_side.points_owed(DEFAULT_TABLE, points, 15) for points in (19, 20)] == [0, 5]


@pytest.mark.parametrize(
    ("taken", "owed", "name", "replaces", "reason"),
    [
        ([], 0, "Callous", "", "No disadvantage points"),
        ([Taken("Callous", 5)], 5, "Callous", "", "already"),
        ([Taken("Callous", 5, State.BOUGHT_OFF)], 5, "Callous", "", "already"),
        ([Taken("Unfit", 5)], 5, "Very Unfit", "", "exclude"),
        ([Taken("Very Unfit", 15)], 5, "Unfit", "", "exclude"),
        ([Taken("Bully", 10)], 10, "Berserk", "Bully", "worth more"),
        ([], 10, "Megalomania", "Overconfidence", "does not have"),
        ([Taken("Loner", 5, State.PLAYED_OFF)], 5, "Bully", "Loner", "does not have"),
    ],
)
def test_forbidden_choices(taken, owed, name, replaces, reason):
    with pytest.raises(NotAllowed, match=reason):
        choose(taken, owed, name, replaces=replaces)
