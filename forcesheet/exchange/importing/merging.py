"""An update compares three versions: the file as last imported, the file now, and the sheet.

What changed in the file is applied. What changed only on the sheet stays.
"""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from forcesheet.campaigns.blocks import RowList, RowMap
from forcesheet.campaigns.forms import Form
from forcesheet.campaigns.model_forms import editable
from forcesheet.campaigns.models import Character, Row

_ABSENT = object()


@dataclass
class Memory:
    """Marks of what a file said, by path: numbers as they are, and digests of everything else."""

    before: Mapping[str, Any]
    now: dict[str, Any] = field(default_factory=dict)

    def is_news(self, path: str, value: Any) -> bool:
        """Whether the file says something else than last time. It also notes the value."""
        is_plain = value is None or isinstance(value, int | float)
        mark = value if is_plain else hashlib.sha256(repr(value).encode()).hexdigest()[:12]
        self.now[path] = mark
        return bool(self.before.get(path, _ABSENT) != mark)

    def was_dropped(self, path: str) -> bool:
        return path in self.before and path not in self.now


def merge_map(
    memory: Memory,
    path: str,
    rows: RowMap,
    character: Character,
    given: Mapping[str, Any],
    played: Collection[tuple[str, int]],
) -> dict[str, Any]:
    """The keys to change. `played` names the rows that play changed, by model and id."""
    held = {getattr(row, rows.key): row for row in character.rows(rows.model)}
    changes = {}
    for key, value in given.items():
        row = held.get(key)
        is_news = memory.is_news(f"{path}/{key}", value)
        if is_news or row is None or (row._meta.label_lower, row.pk) not in played:
            changes[key] = value
    return changes | {key: None for key in held if memory.was_dropped(f"{path}/{key}")}


def merge_set(memory: Memory, path: str, held: list[str], given: list[str]) -> list[str]:
    added = [key for key in given if memory.is_news(f"{path}/{key}", True) and key not in held]
    return [key for key in held if not memory.was_dropped(f"{path}/{key}")] + added


def merge_list(
    memory: Memory, path: str, rows: RowList, character: Character, given: list[Form], is_gm: bool
) -> list[dict[str, Any]]:
    """The whole list: the sheet's rows in their order, then the file's new ones."""
    names = editable(rows.model)
    held = dict(
        zip(_paths(path, character.rows(rows.model)), rows.read(character, is_gm), strict=True)
    )
    drafts = [rows.model(**{name: getattr(entry, name) for name in names}) for entry in given]
    added = []
    for at, entry in zip(_paths(path, drafts), given, strict=True):
        is_new = memory.is_news(at, True)
        said = [name for name in names if name in entry.given() or f"{at}/{name}" in memory.before]
        values = {name: getattr(entry, name) for name in said}
        news = {name: one for name, one in values.items() if memory.is_news(f"{at}/{name}", one)}
        if at in held:
            held[at] |= news
        elif is_new:
            added.append(values)
    return [entry for at, entry in held.items() if not memory.was_dropped(at)] + added


def _paths(path: str, rows: Iterable[Row]) -> list[str]:
    """A row is known by its name, and by its turn among the rows of that name."""
    turns: Counter[str] = Counter()
    paths = []
    for row in rows:
        name = " ".join(str(row).casefold().split())
        turns[name] += 1
        paths.append(f"{path}/{name}#{turns[name]}")
    return paths
