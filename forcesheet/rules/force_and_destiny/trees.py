"""The shape of a talent or Force power tree, and the few lines of text that draw one.

    MOVEBASIC:10 = = =
    | | . |
    GRIT - TOUGH PARRY:10 =

A box is a key and its cost, which is 5 × its row if left out. `=` widens the box to its left, `_`
is a gap, and `-` joins its two neighbours. Between two rows, `|` joins a column and `.` does not.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

COLUMNS = 4
MOST_ROWS = 12
MOST_COST = 1_000
_COST_A_ROW = 5
_BOX = re.compile(r"(?P<key>.+?)(:(?P<cost>[0-9]{1,4}))?")

#: A row and a column, counted from 1.
Place = tuple[int, int]


@dataclass(frozen=True)
class Box:
    row: int
    #: The leftmost of the `span` columns that it covers.
    column: int
    #: Of a talent, or of a Force power's upgrade.
    key: str
    cost: int
    span: int = 1
    #: The places of the boxes that it is joined to. Both ends list a join.
    joins: tuple[Place, ...] = ()

    def __post_init__(self) -> None:
        fits = 1 <= self.row <= MOST_ROWS and 1 <= self.column < self.column + self.span
        if not fits or self.column + self.span > COLUMNS + 1:
            raise ValueError(f"A tree has at most {MOST_ROWS} rows of {COLUMNS} boxes.")
        if not 0 <= self.cost <= MOST_COST:
            raise ValueError(f"A box costs from 0 to {MOST_COST:,} XP.")

    @property
    def place(self) -> Place:
        return self.row, self.column


#: In reading order.
Tree = tuple[Box, ...]


def box_at(tree: Tree, row: int, column: int) -> Box | None:
    """Any of a wide box's columns names it."""
    return next((b for b in tree if b.row == row and 0 <= column - b.column < b.span), None)


@dataclass(frozen=True)
class Cell:
    """One square of the grid. With no key it is a gap, unless it continues the box to its left.

    One that has no box to continue, and no cost, is a gap whatever its key.
    """

    key: str = ""
    cost: int | None = None
    continues: bool = False


def grown(rows: Sequence[Sequence[Cell]], joins: Sequence[tuple[Place, Place]]) -> Tree:
    """A join between any cells of two boxes, from either end, joins the boxes."""
    boxes: dict[Place, Box] = {}
    owner: dict[Place, Place] = {}
    for row, cells in enumerate(rows, 1):
        for column, cell in enumerate(cells, 1):
            if cell.continues and (left := owner.get((row, column - 1))):
                owner[row, column] = left
                boxes[left] = replace(boxes[left], span=boxes[left].span + 1)
            elif cell.key and (cell.cost or not cell.continues):
                cost = _COST_A_ROW * row if cell.cost is None else cell.cost
                owner[row, column] = (row, column)
                boxes[row, column] = Box(row, column, cell.key, cost)
    joined: dict[Place, set[Place]] = {place: set() for place in boxes}
    for one, other in joins:
        if one in owner and other in owner and owner[one] != owner[other]:
            joined[owner[one]].add(owner[other])
            joined[owner[other]].add(owner[one])
    return tuple(replace(box, joins=tuple(sorted(joined[at]))) for at, box in boxes.items())


def read_drawing(drawing: str) -> Tree:
    rows: list[list[Cell]] = []
    joins: list[tuple[Place, Place]] = []
    for words in filter(None, map(str.split, drawing.splitlines())):
        row = len(rows)
        if set(marks := "".join(words)) <= {"|", "."}:
            joins += [((row, n), (row + 1, n)) for n, mark in enumerate(marks, 1) if mark == "|"]
            continue
        cells: list[Cell] = []
        for word in words:
            if word == "-":
                joins.append(((row + 1, len(cells)), (row + 1, len(cells) + 1)))
            elif word in ("=", "_"):
                cells.append(Cell(continues=word == "="))
            elif box := _BOX.fullmatch(word):
                cells.append(Cell(box["key"], int(box["cost"]) if box["cost"] else None))
        rows.append(cells)
    return grown(rows, joins)


def drawing(tree: Tree) -> str:
    lines = []
    for row in range(1, max((box.row for box in tree), default=0) + 1):
        cells = [box_at(tree, row, column) for column in range(1, COLUMNS + 1)]
        if row > 1:
            above = [box_at(tree, row - 1, column) for column in range(1, COLUMNS + 1)]
            lines.append(
                " ".join("|" if _joined(*two) else "." for two in zip(above, cells, strict=True))
            )
        words = []
        for column, box in enumerate(cells, 1):
            if box and box.column == column:
                words += ["-"] if column > 1 and _joined(cells[column - 2], box) else []
                words.append(box.key + ("" if box.cost == _COST_A_ROW * row else f":{box.cost}"))
            else:
                words.append("=" if box else "_")
        lines.append(" ".join(words))
    return "\n".join(lines)


def _joined(one: Box | None, other: Box | None) -> bool:
    return one is not None and other is not None and other.place in one.joins


def read_places(text: str) -> frozenset[Place]:
    """From text like "1.3 2.3"."""
    return frozenset((int(r), int(c)) for r, c in re.findall(r"([0-9]{1,2})\.([0-9])", text))


def written_places(places: Iterable[Place]) -> str:
    return " ".join(f"{row}.{column}" for row, column in sorted(set(places)))


def places_of_both(one: str, other: str) -> str:
    return written_places(read_places(one) | read_places(other))
