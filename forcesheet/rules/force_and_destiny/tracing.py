"""Works out which boxes of a tree a sheet must own, from the talents or upgrades that it lists."""

from collections import Counter
from collections.abc import Mapping

from forcesheet.rules.force_and_destiny.trees import Box, Place, Tree

_MOST_TRIED = 3_000


def _left(boxes: frozenset[Box], labels: Mapping[Place, str], held: Counter[str]) -> Counter[str]:
    return held - Counter(labels[box.place] for box in boxes)


def joined_boxes(tree: Tree, labels: Mapping[Place, str], held: Counter[str]) -> list[Box]:
    """The most boxes that could have been bought in turn, and of those the cheapest.

    `held` counts the boxes owned under each label.
    """
    wanted = [box for box in tree if held[labels[box.place]]]
    seen: set[frozenset[Box]] = set()
    waiting = [frozenset[Box]()]
    while waiting and len(seen) < _MOST_TRIED:
        boxes = waiting.pop()
        places, left = {box.place for box in boxes}, _left(boxes, labels, held)
        for box in reversed(wanted):
            reached = box.row == 1 or not places.isdisjoint(box.joins)
            if reached and left[labels[box.place]] and (more := boxes | {box}) not in seen:
                seen.add(more)
                waiting.append(more)

    def rank(boxes: frozenset[Box]) -> tuple[int, int, list[Place]]:
        return -len(boxes), sum(box.cost for box in boxes), sorted(box.place for box in boxes)

    best = min(seen, key=rank, default=frozenset[Box]())
    return [box for box in tree if box in best]


def traced(trees: list[tuple[Tree, Mapping[Place, str]]], held: Counter[str]) -> list[list[Place]]:
    """The places owned in each tree. What no path reaches takes the first box with its label."""
    left, owned = Counter(held), []
    for tree, labels in trees:
        owned.append([box.place for box in joined_boxes(tree, labels, left)])
        left -= Counter(labels[place] for place in owned[-1])
    for (tree, labels), places in zip(trees, owned, strict=True):
        for box in tree:
            if box.place not in places and left[labels[box.place]] > 0:
                places.append(box.place)
                left[labels[box.place]] -= 1
    return owned
