"""Weapons, armour and gear. A stock item is only a key; a crafted one carries its profile."""

from collections.abc import Iterable
from typing import Any

from forcesheet.exchange.fitting import paragraphs, some_of
from forcesheet.exchange.nodes import Node
from forcesheet.exchange.oggdude.catalogue import Namer, name_of, names, profiles, skill_of
from forcesheet.exchange.oggdude.markup import plain
from forcesheet.rules.force_and_destiny.skills import SKILLS
from forcesheet.systems.force_and_destiny.models import Weapon

Entry = dict[str, Any]
#: A key, a count, and whether the count replaces the item's own.
Mod = tuple[str, int, bool]


def weapon_profile(profile: Node) -> Entry:
    """The generator and Hyperdrive describe a weapon alike."""
    skill = skill_of(profile["SkillKey"].key)
    band = (profile["RangeValue"].text or profile["Range"].text).lower().removeprefix("wr")
    damage = profile["Damage"].whole or 0
    # A hilt has no damage until a crystal gives it some.
    adds_brawn = not damage and bool(profile["DamageAdd"].whole or skill in ("brawl", "melee"))
    return {
        "skill": skill if skill in SKILLS else None,
        "damage": damage or profile["DamageAdd"].whole or 0,
        "adds_brawn": adds_brawn,
        "critical": profile["Crit"].whole or 0,
        "range": band if band in Weapon.Range.values else "",
        "encumbrance": profile["Encumbrance"].whole or 0,
    }


def mods_in(nodes: Iterable[Node]) -> list[Mod]:
    return [
        (one["Key"].key, one["Count"].whole or 0, one["QualSet"].flag or one["QualReplace"].flag)
        for one in nodes
    ]


def qualities(mods: Iterable[Mod]) -> str:
    ratings: dict[str, int] = {}
    for key, count, replaces in mods:
        if key in names()["qualities"]:
            ratings[key] = count if replaces else ratings.get(key, 0) + count
    return ", ".join(
        f"{name_of('qualities', key)} {rating or ''}".strip() for key, rating in ratings.items()
    )


def _modified(figure: int, stem: str, mods: list[Mod]) -> int:
    """A mod such as DAMSET gives the figure; DAMADD and DAMSUB then move it."""
    figure = next((count for key, count, _ in mods if key == f"{stem}SET"), figure)
    signs = {f"{stem}ADD": 1, f"{stem}SUB": -1}
    return max(0, figure + sum(signs.get(key, 0) * (count or 1) for key, count, _ in mods))


class Outfit:
    def __init__(self, character: Node, namer: Namer) -> None:
        self._namer = namer
        self._blank: list[str] = []
        self._partial: list[str] = []
        self._stock_gear: list[str] = []
        self.lists = {
            "weapons": [self._weapon(item) for item in character.each("Weapons")],
            "armor": [self._armor(item) for item in character.each("Armor")],
            "gear": [self._gear(item) for item in character.each("Gear")],
        }

    @property
    def sentences(self) -> list[str]:
        lacking = {
            "The file has no figures for these, so fill them in on the sheet": self._blank,
            "The file has no qualities or encumbrance for these": self._partial,
            "The file has no encumbrance for this gear": self._stock_gear,
        }
        return [f"{what}: {some_of(items)}." for what, items in lacking.items() if items]

    def _common(self, item: Node, custom: Node, stock: dict[str, str]) -> Entry:
        attached = [self._namer.name("attachments", key) for key in _attachment_keys(item)]
        effects = [plain(mod["MiscDesc"].text) for mod in _mod_nodes(item, custom)]
        name = item["Rename"].text or custom["Name"].text or stock.get("name")
        return {
            "name": name or self._namer.name("items", item["ItemKey"].key) or "Unnamed item",
            "encumbrance": custom["Encumbrance"].whole or int(stock.get("encumbrance") or 0),
            "description": paragraphs(
                item["Notes"].text,
                f"Attachments: {', '.join(attached)}." if attached else "",
                *effects,
                plain(custom["Description"].text),
            ),
        }

    def _weapon(self, item: Node) -> Entry:
        custom = item["CustomWeap"]
        stock = profiles("weapons").get(item["ItemKey"].key or item["Key"].key, {})
        entry: Entry = self._common(item, custom, stock) | {"quantity": _count(item)}
        if custom["Name"].text or custom["SkillKey"].text:
            entry |= weapon_profile(custom)
            mods = mods_in(custom.each("Qualities"))
        elif stock:
            entry |= {
                "skill": skill_of(stock["skill"]),
                "damage": int(stock["damage"]),
                "adds_brawn": stock["damage"].startswith("+"),
                "critical": int(stock["critical"]),
                "range": stock["range"],
            }
            rated = [one.partition(":") for one in stock["qualities"].split()]
            mods = [(key, int(rating or 0), False) for key, _, rating in rated]
            if not stock["encumbrance"]:
                self._partial.append(entry["name"])
        else:
            entry, mods = entry | {"damage": 0, "critical": 0}, []
            self._blank.append(entry["name"])
        mods += mods_in(_mod_nodes(item, custom))
        critical = _modified(entry["critical"], "CRIT", mods)
        return entry | {
            "damage": _modified(entry["damage"], "DAM", mods),
            "critical": max(1, critical) if entry["critical"] else critical,
            "qualities": qualities(mods),
        }

    def _armor(self, item: Node) -> Entry:
        custom, stock = item["CustomArmor"], profiles("armor").get(item["ItemKey"].key, {})
        entry = self._common(item, custom, stock)
        if not stock and not custom["Name"].text:
            self._blank.append(entry["name"])
        mods = mods_in(_mod_nodes(item, custom))
        soak = custom["Soak"].whole or int(stock.get("soak", 0))
        defense = custom["Defense"].whole or int(stock.get("defense", 0))
        return entry | {
            "soak": _modified(soak, "SOAK", mods),
            "defense": _modified(defense, "DEF", mods),
            "worn": item["Equipped"].flag,
        }

    def _gear(self, item: Node) -> Entry:
        entry = self._common(item, item["CustomGear"], {})
        if not item["CustomGear/Name"].text:
            self._stock_gear.append(entry["name"])
        return entry | {"quantity": _count(item)}


def _count(item: Node) -> int:
    return item["Count"].whole or 1


def _attachment_keys(item: Node) -> list[str]:
    return [key for one in item.each("PurchasedAttachments") if (key := one["AttachKey"].key)]


def _mod_nodes(item: Node, custom: Node) -> list[Node]:
    attached = [mod for one in item.each("PurchasedAttachments") for mod in one.each("AllMods")]
    return [*custom.each("BaseMods"), *attached]
