"""Ties what a file lists to the catalogue, so that the character can be advanced here."""

from collections.abc import Collection, Iterable
from typing import Any

from forcesheet.catalogue.kinds import Kind
from forcesheet.exchange.oggdude.catalogue import Namer
from forcesheet.rules.force_and_destiny.entries import LONGEST_KEY
from forcesheet.rules.force_and_destiny.trees import (
    COLUMNS,
    MOST_ROWS,
    Place,
    box_at,
    drawing,
    written_places,
)
from forcesheet.systems.force_and_destiny import catalogue
from forcesheet.systems.force_and_destiny.catalogue import copies
from forcesheet.systems.force_and_destiny.models import Held

Entry = dict[str, Any]


def _in_a_tree(places: Iterable[Place]) -> list[Place]:
    return [
        (row, column) for row, column in places if 0 < row <= MOST_ROWS and 0 < column <= COLUMNS
    ]


def origins(namer: Namer, species: str, career: str, options: Collection[str]) -> Entry:
    abilities = copies.abilities_of(namer.entry(catalogue.SPECIES, species), options)
    keys = {"species_key": species[:LONGEST_KEY], "career_key": career[:LONGEST_KEY]}
    return keys | {"abilities": abilities}


def linked(namer: Namer, kind: Kind[Any], key: str) -> Entry:
    entry = namer.entry(kind, key)
    return copies.link_of(entry) if entry else {"key": key[:LONGEST_KEY]}


def item(namer: Namer, kind: Kind[Any], key: str, *, carried: bool) -> Entry:
    return linked(namer, kind, key) | {"held": Held.CARRIED.value if carried else ""}


def tree(namer: Namer, key: str, name: str, owned: Iterable[Place]) -> Entry:
    """One that the catalogue lacks keeps its boxes, for when it is uploaded."""
    entry = namer.entry(catalogue.SPECIALIZATIONS, key)
    return {
        "name": name or "Specialization",
        "key": key[:LONGEST_KEY],
        "boxes": written_places(_in_a_tree(owned)),
        "tree": drawing(entry.tree) if entry else "",
    }


def power(namer: Namer, key: str, owned: Iterable[Place]) -> Entry:
    entry, places = namer.entry(catalogue.POWERS, key), _in_a_tree(owned)
    if entry is None:
        return {"key": key[:LONGEST_KEY], "boxes": written_places(places)}
    boxes = [box for place in places if (box := box_at(entry.tree, *place))]
    boxes = list(dict.fromkeys([entry.tree[0], *boxes]))
    upgrades = {b.key: one for b in boxes if (one := namer.entry(catalogue.UPGRADES, b.key))}
    return copies.link_of_power(entry, [box.place for box in boxes], upgrades)
