"""What an item or its attachments do. The generator and Hyperdrive describe that alike."""

import re
from collections.abc import Iterable

from forcesheet.exchange.nodes import Node
from forcesheet.exchange.oggdude.catalogue import CHARACTERISTIC_KEYS, Namer, name_of, names
from forcesheet.exchange.oggdude.markup import plain

#: A key, a count, and whether the count replaces the item's own.
Mod = tuple[str, int, bool]

_SIGNS = {"ADD": 1, "SUB": -1, "ADDCRYS": 1, "SUBCRYS": -1}
_DICE = {
    "BoostCount": "add {} [boost]",
    "SetbackCount": "remove {} [setback]",
    "AddSetbackCount": "add {} [setback]",
    "SuccessCount": "add {} [success]",
    "AdvantageCount": "add {} [advantage]",
    "ThreatCount": "add {} [threat]",
    "UpgradeAbilityCount": "upgrade {} [ability]",
    "ForceCount": "may add [Force die]",
}


def mods_in(nodes: Iterable[Node]) -> list[Mod]:
    return [
        (one["Key"].key, one["Count"].whole or 0, one["QualSet"].flag or one["QualReplace"].flag)
        for one in nodes
    ]


def mods_of(listed: str) -> list[Mod]:
    """What `qualities` wrote, or a GM typed in the same way."""
    keys = {name.casefold(): key for key, name in names()["qualities"].items()}
    found = (re.fullmatch(r"(.*?) ?([0-9]{0,3})", part.strip()) for part in listed.split(","))
    rated = [(keys.get(one[1].casefold()), int(one[2] or 0)) for one in found if one]
    return [(key, rating, False) for key, rating in rated if key]


def unlisted(listed: str) -> list[str]:
    """The qualities that `mods_of` has no key for."""
    return [part.strip() for part in listed.split(",") if part.strip() and not mods_of(part)]


def qualities(mods: Iterable[Mod]) -> str:
    ratings: dict[str, int] = {}
    for key, count, replaces in mods:
        if key in names()["qualities"]:
            ratings[key] = count if replaces else ratings.get(key, 0) + count
        elif key.startswith("REMQUAL"):
            ratings.pop(key.removeprefix("REMQUAL"), None)
    return ", ".join(
        f"{name_of('qualities', key)} {rating or ''}".strip() for key, rating in ratings.items()
    )


def modified(figure: int, stem: str, mods: list[Mod]) -> int:
    """A mod such as DAMSET gives the figure; DAMADD and DAMSUB then move it."""
    figure = next((count for key, count, _ in mods if key == f"{stem}SET"), figure)
    signs = {stem + ending: sign for ending, sign in _SIGNS.items()}
    return max(0, figure + sum(signs.get(key, 0) * (count or 1) for key, count, _ in mods))


def keys_for(*stems: str) -> set[str]:
    """Of the mods that `modified` takes into these figures."""
    return {stem + ending for stem in stems for ending in ("SET", *_SIGNS)}


def quality_keys() -> set[str]:
    """Of the mods that `qualities` shows."""
    return {start + key for key in names()["qualities"] for start in ("", "REMQUAL")}


def weapon_keys() -> set[str]:
    """Of the mods that a weapon's figures and qualities show."""
    return quality_keys() | keys_for("DAM", "CRIT")


def effects(mods: Iterable[Node], shown: set[str], namer: Namer) -> list[str]:
    """In words, but for those whose keys are `shown` elsewhere on the item."""
    lines = []
    for mod in mods:
        key, described = mod["Key"].key, plain(mod["MiscDesc"].text)
        if described or not key:
            lines += [described] if described else _dice(mod, namer)
        elif key not in shown:
            lines.append(f"{_effect(key, mod['Count'].whole or 0, namer)}.")
    return list(dict.fromkeys(lines))


def _effect(key: str, count: int, namer: Namer) -> str:
    if wording := names()["effects"].get(key) or namer.given.get(key):
        return wording.replace("{0}", str(count or 1)).rstrip(".")
    if key in CHARACTERISTIC_KEYS:
        return f"{CHARACTERISTIC_KEYS[key].capitalize()} +{count or 1}"
    if key in names()["skills"]:
        return name_of("skills", key) + (f" +{count}" if count else " is a career skill")
    name = name_of("qualities", key) if key in names()["qualities"] else namer.talent(key)[0]
    return f"{name} {count or ''}".strip()


def _dice(mod: Node, namer: Namer) -> list[str]:
    lines = []
    for dice in mod.each("DieModifiers", "DieModifier"):
        changes = [text.format(n) for tag, text in _DICE.items() if (n := dice[tag].whole)]
        if changes:
            skill = namer.name("skills", dice["SkillKey"].key) or "Checks"
            lines.append(f"{skill}: {', '.join(changes)}.")
    return lines
