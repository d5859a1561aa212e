import pytest

from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.force_and_destiny import attacks, bonus_lines, criticals
from forcesheet.rules.force_and_destiny.adversaries import group_ranks, members_left
from forcesheet.rules.force_and_destiny.attacks import Blow
from forcesheet.rules.force_and_destiny.qualities import Qualities, ranks_in, read_qualities
from forcesheet.rules.modifiers import total


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("", Qualities()),
        ("Breach 1, Sunder", Qualities(breach=1, others=("Sunder",))),
        ("PIERCE:2; vicious (3).", Qualities(pierce=2, vicious=3)),
        ("Inaccurate 1 Pierce2 and Linked", Qualities(inaccurate=1, pierce=2, linked=1)),
        ("Auto-Fire, stun  setting", Qualities(autofire=1, stunsetting=1)),
        ("autofire, Stun Damage, Stun 3", Qualities(autofire=1, stundamage=1, others=("Stun 3",))),
        ("Piercer, Blast 6", Qualities(others=("Piercer", "Blast 6"))),
    ],
)
def test_qualities_are_read_as_people_type_them(text, read):
    assert read_qualities(text) == read


def test_talents_are_known_by_name():
    talents = [("parry", 2), (" PARRY ", 1), ("Parry (Improved)", 1), ("Adversary 3", 1)]
    assert [ranks_in(name, talents) for name in ("Parry", "Adversary", "Reflect")] == [3, 3, 0]


@pytest.mark.parametrize(
    ("skill", "reach", "difficulties"),
    [
        ("lightsaber", "short", [2, None, None, None, None]),
        ("ranged_light", "medium", [2, 1, 2, None, None]),
        ("ranged_heavy", "", [3, 1, 2, 3, 4]),
        ("gunnery", "long", [None, 1, 2, 3, None]),
    ],
)
def test_range_gives_the_difficulty(skill, reach, difficulties):
    for band, expected in zip(attacks.RANGES, difficulties, strict=True):
        if expected:
            assert attacks.difficulty_at(band, skill, reach) == expected
        else:
            with pytest.raises(NotAllowed):
                attacks.difficulty_at(band, skill, reach)


@pytest.mark.parametrize(
    ("blow", "soak", "more", "through"),
    [
        (Blow(9), 4, {}, 5),
        (Blow(3), 4, {}, 0),
        (Blow(9, pierce=6), 4, {}, 9),
        (Blow(9, pierce=1, breach=1), 13, {}, 7),
        (Blow(9, pierce=1, breach=1), 4, {"cortosis": True}, 5),
        (Blow(9, breach=1), 4, {"ranks": 3}, 4),
        (Blow(3), 0, {"ranks": 3}, 0),
    ],
)
def test_what_passes_soak(blow, soak, more, through):
    assert total(attacks.past_soak(blow, soak, **more)) == through


def test_minions_fall_as_each_share_is_exceeded():
    assert [members_left(n, 5, 3) for n in (0, 5, 6, 10, 11, 15, 16)] == [3, 3, 2, 2, 1, 1, 0]
    assert [group_ranks(n) for n in (0, 1, 2, 6, 9)] == [0, 0, 1, 5, 5]


@pytest.mark.parametrize(
    ("roll", "name", "severity"),
    [
        (1, "Minor Nick", "easy"),
        (40, "Stinger", "easy"),
        (41, "Bowled Over", "average"),
        (90, "Compromised", "average"),
        (91, "At the Brink", "hard"),
        (125, "Knocked Senseless", "hard"),
        (126, "Gruesome Injury", "daunting"),
        (150, "The End Is Nigh", "daunting"),
        (151, "Dead", "daunting"),
    ],
)
def test_the_table_of_injuries(roll, name, severity):
    injury = criticals.injury_at(roll)
    assert (injury.name, injury.severity) == (name, severity)


def test_a_sheet_can_read_every_injurys_modifiers():
    for injury in criticals.INJURIES:
        lines = injury.modifiers.format(characteristic="Brawn")
        assert len(bonus_lines.read(lines)) == len(lines.splitlines()), injury.name
