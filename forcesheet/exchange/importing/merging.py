"""Weighs one value in which a file and a sheet differ.

An update changes only what the file has changed. When that cannot be known, the sheet wins.
"""

from dataclasses import dataclass
from typing import Any, TypeGuard

from django.db import models

from forcesheet.campaigns.columns import Bounded
from forcesheet.campaigns.models.tracking import Tracked
from forcesheet.campaigns.systems import Budget, FileUpdates, all_systems
from forcesheet.exchange.importing.marks import ABSENT, Memory, mark_of
from forcesheet.exchange.importing.played import Played

UNCHANGED = "The file has not changed this."
UNKNOWN = "There is no telling whether the file or the sheet is newer."
BEHIND = "The sheet had the file’s value, and has moved on."
BOTH = "It has changed both here and in the file."
JOINED = "It has changed both here and in the file, so both count."
FOLLOWS = "It has changed in both, so it follows the sheet’s talents and gear, old and new."


@dataclass(frozen=True)
class Verdict:
    """`value` is what the sheet gets if the line is taken."""

    value: Any
    taken: bool = True
    why: str = ""


def rules_for(row: Tracked) -> FileUpdates:
    system = all_systems().get(row._meta.app_label)
    return system.file_updates if system else FileUpdates()


def is_number(value: Any) -> TypeGuard[float]:
    return type(value) in (int, float)


@dataclass(frozen=True)
class Scales:
    memory: Memory
    played: Played

    def base(self, path: str, *likely: Any) -> Any:
        """The mark that the file is compared with."""
        if path in self.memory.own:
            return self.memory.own[path]
        marks = self.memory.elsewhere(path)
        return next((one for one in (*map(mark_of, likely), *marks[-1:]) if one in marks), ABSENT)

    def weigh(self, path: str, row: Tracked, name: str, said: Any, held: Any = ABSENT) -> Verdict:
        held = getattr(row, name) if held is ABSENT else held
        base, is_own = self.base(path, said, held), path in self.memory.own
        is_text, rules = isinstance(row.column(name), models.TextField), rules_for(row)
        if base == mark_of(said):
            return Verdict(said, False, UNCHANGED)
        if not is_own and self.played.once_held(row, name, said):
            return Verdict(said, False, BEHIND)
        if base == mark_of(held):
            return Verdict(said)
        # A text that was empty left no mark, but its entry did.
        if name in rules.joined and path.rpartition("/")[0] in self.memory.own:
            both = rules.joined[name](held, said)
            return Verdict(both, True, JOINED) if both != held else Verdict(said, False, BOTH)
        if base is ABSENT:
            is_loss = is_text or (name in rules.counters | rules.totals and said < held)
            is_set = held != row.column(name).get_default()
            if (is_loss and is_set) or self.played.changed(row, name):
                return Verdict(said, False, UNKNOWN)
            return Verdict(said)
        if name in rules.counted_in and self.played.changed(row, rules.counted_in[name]):
            return Verdict(said, False, FOLLOWS)
        if not (is_number(base) and is_number(said) and is_number(held)):
            return Verdict(said, not is_text, BOTH)
        if name in rules.counters:
            return self._count(row, name, said, base, is_own)
        # Neither takes back what was earned or bought here.
        is_loss = held > max(base, said) and (said > base or name in rules.totals)
        return Verdict(said, not is_loss, BOTH)

    def _count(self, row: Tracked, name: str, said: float, base: float, is_own: bool) -> Verdict:
        if not self.memory.is_exact and self.played.once_held(row, name, said, self.memory.record):
            return Verdict(said, False, BEHIND)
        if self.memory.is_undated or (said > base and not is_own):
            return Verdict(said, False, UNKNOWN)
        return moved(row, name, said, round(said - base, 9))

    def weigh_spending(
        self, key: str, sheet: Tracked, budget: Budget, said: dict[str, Any], total: int
    ) -> Verdict | None:
        """A budget is often earned here and spent in a generator, so spending is weighed alone.

        `total` is what has been earned after this update. None if a file lacks either figure.
        """
        names, left = (budget.total, budget.left), said[budget.left]
        was_total, was_left = (self.base(f"{key}/{name}") for name in names)
        if not (is_number(was_total) and is_number(was_left) and budget.total in said):
            return None
        if f"{key}/{budget.left}" not in self.memory.own or self.memory.is_undated:
            return None
        held_total, held_left = (getattr(sheet, name) for name in names)
        spent = said[budget.total] - left
        was_spent, held_spent = was_total - was_left, held_total - held_left
        # A file that is catching up with purchases made here must not pay for them again.
        is_behind = was_spent < spent < held_spent and not self.memory.is_exact
        more = 0 if is_behind or spent == held_spent else spent - was_spent
        if change := int(total - held_total - more):
            return moved(sheet, budget.left, left, change)
        return Verdict(left, False, UNCHANGED if left == was_left else BOTH)


def moved(row: Tracked, name: str, said: Any, change: float) -> Verdict:
    column, value = row.column(name), round(getattr(row, name) + change, 9)
    assert isinstance(column, Bounded)
    if value == said:
        return Verdict(value)
    way = f"The file {'adds' if change > 0 else 'takes away'} {abs(change):.15g}"
    if not max(column.low, min(0, said)) <= value <= column.high:
        return Verdict(said, False, f"{way}, which is more than the sheet allows.")
    return Verdict(value, True, f"{way}; what changed here counts too.")
