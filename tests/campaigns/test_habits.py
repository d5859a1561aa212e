"""The rolls that a sheet keeps at hand."""

import pytest

from forcesheet.campaigns.history.habits import most_rolled
from forcesheet.campaigns.models import Character
from tests.tables import Table

pytestmark = pytest.mark.django_db
SKILLS = ["Athletics", "Charm", "Cool", "Piloting (Space)", "Stealth"]


@pytest.fixture
def table():
    return Table("force_and_destiny")


def at_hand(name):
    return most_rolled(Character.objects.get(name=name), SKILLS, 2)


def test_the_best_stand_in_until_something_is_rolled(table):
    table.character("Kira")
    assert at_hand("Kira") == ["Athletics", "Charm"]


def test_the_most_rolled_are_chosen_and_keep_their_order(table):
    hand = table.character("Cool Hand")
    for skill in ("stealth",) * 3 + ("piloting_space",) * 2 + ("charm",):
        hand.act("check", skill=skill, difficulty=1)
    assert at_hand("Cool Hand") == ["Piloting (Space)", "Stealth"]
    first_row = ["Charm", "Piloting (Space)", "Stealth"]
    character = Character.objects.get(name="Cool Hand")
    assert most_rolled(character, SKILLS, 6) == [*first_row, "Athletics", "Cool"]


def test_a_secret_roll_does_not_count(table):
    table.character("Kira").act("check", by=table.gm, skill="stealth", difficulty=1, secret=True)
    assert at_hand("Kira") == ["Athletics", "Charm"]
