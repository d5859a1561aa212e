"""The kinds of entry that this system lists. `core/` has the built-in ones."""

import tomllib
from functools import partial
from pathlib import Path
from typing import Any

from forcesheet.catalogue.kinds import E, Kind
from forcesheet.rules.force_and_destiny import entries
from forcesheet.rules.force_and_destiny.trees import read_drawing
from forcesheet.systems.force_and_destiny.catalogue.homebrew import HomebrewForm
from forcesheet.systems.force_and_destiny.models.sheet import KEY

CORE_BOOK = "Force and Destiny Core Rulebook"


def _read_core(kind: str) -> list[dict[str, Any]]:
    listed = tomllib.loads((Path(__file__).parent / "core" / f"{kind}.toml").read_text("utf-8"))
    for key, values in listed.items():
        values["key"] = key
        if "page" in values:
            values.setdefault("book", CORE_BOOK)
        if "tree" in values:
            values["tree"] = read_drawing(values["tree"])
    return list(listed.values())


def _kind(key: str, label: str, singular: str, entry_type: type[E], **more: Any) -> Kind[E]:
    form = partial(HomebrewForm, entry_type)
    return Kind(key, KEY, label, singular, entry_type, partial(_read_core, key), form, **more)


def _category(item: entries.Item) -> list[str]:
    return [item.category]


SPECIES = _kind("species", "Species", "species", entries.Species)
CAREERS = _kind("careers", "Careers", "career", entries.Career)
SPECIALIZATIONS = _kind(
    "specializations", "Specializations", "specialization", entries.Specialization
)
TALENTS = _kind("talents", "Talents", "talent", entries.Talent)
POWERS = _kind("force_powers", "Force powers", "Force power", entries.Power)
UPGRADES = _kind("force_upgrades", "Force upgrades", "Force upgrade", entries.Upgrade)
WEAPONS = _kind("weapons", "Weapons", "weapon", entries.Weapon, search_words=_category)
ARMOR = _kind("armor", "Armour", "armour", entries.Armor)
GEAR = _kind("gear", "Gear", "item", entries.Gear, search_words=_category)
EMOTIONS = _kind("emotions", "Emotions", "emotion", entries.Emotion)
ADVERSARIES = _kind(
    "adversaries",
    "Adversaries",
    "adversary",
    entries.Adversary,
    search_words=lambda one: (one.type, *one.tags),
    gm_only=True,
)
