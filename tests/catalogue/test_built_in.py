import pytest

from forcesheet.catalogue.kinds import all_kinds
from forcesheet.rules.force_and_destiny.skills import SKILLS
from forcesheet.rules.force_and_destiny.trees import box_at, drawing, read_drawing
from forcesheet.systems.force_and_destiny import catalogue


def test_the_core_book_is_whole():
    counts = {key: len(kind.built_in) for key, kind in all_kinds().items()}
    wanted = {"species": 8, "careers": 6, "specializations": 18, "force_powers": 11, "gear": 65}
    assert counts | wanted | {"adversaries": 12} == counts
    trees = catalogue.SPECIALIZATIONS.built_in
    for career in catalogue.CAREERS.built_in.values():
        assert len([key for key in career.specializations if key in trees]) == 3
        assert set(career.skills) <= SKILLS.keys()


@pytest.mark.parametrize(
    ("kind", "boxes"),
    [(catalogue.SPECIALIZATIONS, catalogue.TALENTS), (catalogue.POWERS, catalogue.UPGRADES)],
)
def test_every_box_is_known_and_can_be_reached(kind, boxes):
    for one in kind.built_in.values():
        assert {box.key for box in one.tree} <= boxes.built_in.keys()
        reached = {box.place for box in one.tree if box.row == 1}
        for _ in one.tree:
            reached |= {box.place for box in one.tree if reached & set(box.joins)}
        assert len(reached) == len(one.tree), one.key
        assert read_drawing(drawing(one.tree)) == one.tree


def test_a_join_on_any_cell_joins_a_wide_box():
    tree = read_drawing("A:10 = = _\n. . | .\nB C - D =")
    assert [(box.key, box.cost, box.span, box.joins) for box in tree] == [
        ("A", 10, 3, ((2, 3),)),
        ("B", 10, 1, ()),
        ("C", 10, 1, ((2, 3),)),
        ("D", 10, 2, ((1, 1), (2, 2))),
    ]
    assert (box_at(tree, 2, 4).key, box_at(tree, 1, 4)) == ("D", None)
