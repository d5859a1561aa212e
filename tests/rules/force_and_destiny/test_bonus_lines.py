import pytest

from forcesheet.rules.force_and_destiny import bonus_lines
from forcesheet.rules.force_and_destiny.entries import Bonus
from forcesheet.systems.force_and_destiny import catalogue


@pytest.mark.parametrize(
    ("typed", "bonus"),
    [
        ("  2 Wound Threshold.", Bonus("wound_threshold", 2)),
        ("−1 setback dice to Ranged (Light) checks", Bonus("remove_setback", 1, "ranged_light")),
        ("+1 melee defense", Bonus("melee_defense")),
        ("+1 difficulty on Brawn", Bonus("difficulty", characteristic="brawn")),
        ("lightsaber USES agility", Bonus("uses", skill="lightsaber", characteristic="agility")),
    ],
)
def test_a_line_is_read_as_people_type_it(typed, bonus):
    assert bonus_lines.read_line(typed) == bonus


@pytest.mark.parametrize("kind", ["SPECIES", "TALENTS", "UPGRADES", "WEAPONS", "ARMOR", "GEAR"])
def test_the_core_books_bonuses_survive_being_written_on_a_sheet(kind):
    for entry in getattr(catalogue, kind).built_in.values():
        assert bonus_lines.read(bonus_lines.written(entry.bonuses)) == entry.bonuses
