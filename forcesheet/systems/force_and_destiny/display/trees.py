"""Talent and Force power trees, laid out in rows with the links between their boxes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from forcesheet.campaigns.models import Character
from forcesheet.rules.force_and_destiny import advancing, entries
from forcesheet.rules.force_and_destiny.advancing import BoxState, Trainee
from forcesheet.rules.force_and_destiny.trees import Place, written_places
from forcesheet.systems.force_and_destiny import models
from forcesheet.systems.force_and_destiny.stats import training

STATES = {"owned": "Owned", "within_reach": "Within reach", "locked": "Locked"}


@dataclass(frozen=True)
class Link:
    """Drawn from a box to the one `up` or `left` of it, across the columns that they share."""

    towards: str
    column: int
    span: int
    #: Both ends are owned.
    lit: bool


@dataclass(frozen=True)
class DrawnBox:
    state: BoxState
    #: The names of the boxes that it is joined to.
    joined: list[str]
    #: Those held now, if it is a ranked talent.
    ranks: int | None

    @property
    def place(self) -> str:
        return written_places([self.state.box.place])

    @property
    def standing(self) -> str:
        return STATES[self.state.state]

    @property
    def rank_line(self) -> str:
        if self.ranks is None:
            return ""
        if self.state.state == "owned":
            return f"Rank {self.ranks}"
        return f"Rank {self.ranks} → {self.ranks + 1}" if self.ranks else "Ranked"

    @property
    def asks_a_choice(self) -> bool:
        entry = self.state.entry
        return isinstance(entry, entries.Talent) and advancing.asks_a_choice(entry)


@dataclass(frozen=True)
class DrawnTree:
    #: Unique on its page.
    id: str
    name: str
    #: What the actions call it.
    key: str
    states: Sequence[BoxState]
    trainee: Trainee

    @cached_property
    def _at(self) -> dict[Place, BoxState]:
        return {one.box.place: one for one in self.states}

    @property
    def owned(self) -> int:
        return sum(one.state == "owned" for one in self.states)

    @property
    def rows(self) -> list[tuple[list[DrawnBox], list[Link]]]:
        rows = [list(row) for _, row in groupby(self.states, lambda one: one.box.row)]
        return [
            ([self._drawn(one) for one in row], [link for one in row for link in self._links(one)])
            for row in rows
        ]

    def _joined(self, state: BoxState) -> list[BoxState]:
        return [self._at[place] for place in state.box.joins if place in self._at]

    def _drawn(self, state: BoxState) -> DrawnBox:
        entry, ranks = state.entry, None
        if isinstance(entry, entries.Talent) and entry.ranked:
            ranks = self.trainee.ranks_in(entry)
        return DrawnBox(state, [one.entry.name for one in self._joined(state)], ranks)

    def _links(self, state: BoxState) -> Iterator[Link]:
        box = state.box
        for joined in self._joined(state):
            other, lit = joined.box, state.state == joined.state == "owned"
            if other.row < box.row:
                first = max(box.column, other.column)
                end = min(box.column + box.span, other.column + other.span)
                yield Link("up", first, max(1, end - first), lit)
            elif other.place < box.place:
                yield Link("left", box.column, 1, lit)


def talent_trees(character: Character) -> list[DrawnTree]:
    trainee = training.trainee_of(character)
    return [
        DrawnTree(
            f"tree-{row.pk}",
            row.name,
            row.key or row.name,
            training.talent_boxes(character, row),
            trainee,
        )
        for row in character.rows(models.Specialization)
    ]


def power_trees(character: Character) -> list[DrawnTree]:
    trainee = training.trainee_of(character)
    return [
        DrawnTree(
            f"power-{row.pk}",
            row.name,
            row.key or row.name,
            training.power_boxes(character, row),
            trainee,
        )
        for row in character.rows(models.ForcePower)
    ]
