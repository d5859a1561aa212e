"""GCS's lists, whose containers nest, as the sheet's flat ones."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from forcesheet.exchange.fitting import paragraphs
from forcesheet.exchange.limits import MOST_ENTRIES, require_short
from forcesheet.exchange.nodes import Node
from forcesheet.rules.errors import BadInput
from forcesheet.rules.gurps.abilities import OFFERED
from forcesheet.rules.names import name_key

Entry = dict[str, Any]

# GURPS rounds its metric conversions: a kilogram is two pounds.
_POUNDS = {"": 1, "lb": 1, "#": 1, "oz": 1 / 16, "tn": 2000, "t": 2000, "kg": 2, "g": 1 / 500}
_MOST_BLANKS = 20
_FORCE_GROUP = re.compile(r"(the )?force( (abilit(y|ies)|powers?|skills?))?")
# Facts that the sheet has no column for, which go in an entry's notes.
_DETAILS = {
    "cr": "Self-control",
    "frequency": "Frequency",
    "tech_level": "TL",
    "college": "College",
    "spell_class": "Class",
    "resist": "Resisted by",
    "casting_cost": "Cost",
    "maintenance_cost": "To maintain",
    "casting_time": "Casting time",
    "duration": "Duration",
    "uses": "Uses left",
    "max_uses": "Uses when full",
    "rated_strength": "Rated ST",
}
_MELEE = re.compile(r"lightsab(er|re)|force (sword|saber|whip)|brawling|karate|judo|boxing")


@dataclass(frozen=True)
class Row:
    node: Node
    containers: tuple[Node, ...]

    @property
    def is_container(self) -> bool:
        # Version 5 has no types, and gives containers an id that starts with a capital.
        node, identifier = self.node, self.node["id"].text
        by_id = not node["type"] and len(identifier) == 17 and identifier[0].isupper()
        return bool(node["children"]) or node["type"].text.endswith("_container") or by_id

    @property
    def disabled(self) -> bool:
        return any(node["disabled"].flag for node in (*self.containers, self.node))

    @property
    def tags(self) -> list[str]:
        return [
            name_key(tag.text) for path in ("tags", "categories") for tag in self.node.each(path)
        ]

    @property
    def name(self) -> str:
        return self.filled(self.node["name"].text or self.node["description"].text) or "Unnamed"

    @property
    def remark(self) -> str:
        paths = ("calc/resolved_notes", "local_notes", "notes")
        return self.filled(next(filter(None, (self.node[path].text for path in paths)), ""))

    @property
    def notes(self) -> str:
        modifiers = [row for row in walk(self.node, "modifiers") if not row.disabled]
        named = [_modifier(row) for row in modifiers if not row.is_container]
        details = [
            f"{label} {', '.join(self.node[path].texts)}"
            for path, label in _DETAILS.items()
            if self.node[path].holds_something
        ]
        return paragraphs(
            self.remark,
            self.filled(self.node["userdesc"].text),
            self.filled(self.node["vtt_notes"].text),
            self.filled("; ".join(named)),
            self.filled("; ".join(details)),
        )

    def filled(self, text: str) -> str:
        """A library entry has blanks such as @Weapon@, and the sheet says what goes in them."""
        given = self.node["replacements"].value
        if not isinstance(given, dict):
            return text

        def answer(blank: re.Match[str]) -> str:
            value = given.get(blank[1])
            return Node(value[:300]).text if isinstance(value, str) else blank[0]

        return re.sub(r"@([^@]+)@", answer, text, count=_MOST_BLANKS)


def _modifier(row: Row) -> str:
    name = " ".join([row.name, *row.node["levels"].texts])
    return f"{name} ({row.remark})" if row.remark else name


def walk(node: Node, path: str) -> list[Row]:
    """Containers too, each before what it holds."""
    rows = list(islice(_descend(node, path, ()), MOST_ENTRIES + 1))
    require_short(len(rows))
    return rows


def _descend(node: Node, path: str, containers: tuple[Node, ...]) -> Iterator[Row]:
    for child in node.each(path):
        yield Row(child, containers)
        yield from _descend(child, "children", (*containers, child))


def leaves(node: Node, path: str) -> list[Row]:
    return [row for row in walk(node, path) if not row.is_container]


def trait(row: Row) -> Entry:
    return {
        "name": row.name,
        "levels": row.node["levels"].number or 0,
        "points": row.node["calc/points"].floor or 0,
        "notes": row.notes,
    }


def learned(row: Row) -> Entry:
    """GCS leaves out the level of something that cannot be rolled."""
    return {
        "name": row.name,
        "level": row.node["calc/level"].floor or 0,
        "points": row.node["points"].floor or 0,
        "notes": row.notes,
    }


def skill(row: Row) -> Entry:
    melee = "melee combat" in row.tags or bool(_MELEE.match(name_key(row.name)))
    own = [row.node[path].text for path in ("specialization", "optional_specialization")]
    base, narrowed = (_wanted(row.node["default"][path]) for path in ("name", "specialization"))
    entry = learned(row)
    if narrowed:
        entry["notes"] = paragraphs(row.filled(f"Based on {base} ({narrowed})"), entry["notes"])
    speciality = paragraphs(*own, between=", ") or base
    return entry | {"specialization": row.filled(speciality), "melee": melee}


def _wanted(criterion: Node) -> str:
    """A technique's skill is plain text or, since GCS 5.43, a comparison with some."""
    return (criterion["qualifier"] if isinstance(criterion.value, dict) else criterion).text


def is_force_ability(row: Row) -> bool:
    name, difficulty = name_key(row.name), row.node["difficulty"].key
    if name in map(name_key, OFFERED):
        return True
    groups = [*row.tags, *(name_key(node["name"].text) for node in row.containers)]
    marked = name.startswith("force ") or any(map(_FORCE_GROUP.fullmatch, groups))
    # Force Sword and its like are ordinary skills; abilities are all IQ/Very Hard.
    return marked and difficulty in ("IQ/VH", "") and not _MELEE.match(name)


def item(row: Row, carried: bool, unread: list[str]) -> Entry:
    """The name goes into `unread` if its weight or cost is a formula that GCS did not work out."""
    quantity = 1.0
    for node in (*row.containers, row.node):
        quantity *= 1 if node["quantity"].number is None else node["quantity"].number or 0
        quantity = min(max(quantity, 0), 10**15)
    entry = {"name": row.name, "quantity": quantity, "carried": carried, "notes": row.notes}
    for field, name, read in (("weight", "weight", _pounds), ("cost", "value", _money)):
        given = [row.node[path] for path in (f"calc/{name}", name, f"base_{name}")]
        try:
            entry[field] = next((read(node) for node in given if node.text), 0)
        except BadInput:
            unread.append(row.name)
    return entry


def _money(node: Node) -> float:
    return node.number or 0


def _pounds(node: Node) -> float:
    amount = node.text.lower().rstrip("abcdefghijklmnopqrstuvwxyz#")
    unit = node.text.lower()[len(amount) :].removesuffix("s")
    if unit not in _POUNDS:
        raise node.wrong("a weight")
    return round((Node(amount).number or 0) * _POUNDS[unit], 4)
