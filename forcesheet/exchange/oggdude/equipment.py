"""Weapons, armour and gear. A stock item is only a key; a crafted one carries its profile."""

from typing import Any

from forcesheet.catalogue.kinds import Kind
from forcesheet.exchange import leftovers
from forcesheet.exchange.fitting import paragraphs
from forcesheet.exchange.nodes import Node
from forcesheet.exchange.oggdude import linking
from forcesheet.exchange.oggdude.catalogue import Namer, names, other_books, skill_of
from forcesheet.exchange.oggdude.markup import plain
from forcesheet.exchange.oggdude.mods import (
    effects,
    keys_for,
    modified,
    mods_in,
    mods_of,
    qualities,
    unlisted,
    weapon_keys,
)
from forcesheet.rules.force_and_destiny.entries import Item
from forcesheet.rules.force_and_destiny.skills import SKILLS
from forcesheet.systems.force_and_destiny.catalogue import ARMOR, GEAR, WEAPONS
from forcesheet.systems.force_and_destiny.models import Weapon

Entry = dict[str, Any]

NOT_CARRIED = "These are not carried in the file, but count towards encumbrance here"
NO_PRICES = "Items’ own prices, rarity and hard points were left out."
# What is read of an item, and what only arranges the generator's own pages.
_ACCOUNTED_FOR = """
    Key ItemKey Name Rename Notes Count Equipped Held PurchasedAttachments CustomWeap CustomArmor
    CustomGear AddlHP
    Innate Shown Custom TwoWeaponSets
"""


def weapon_profile(profile: Node, name: str, namer: Namer) -> Entry:
    """The generator and Hyperdrive describe a weapon alike."""
    skill = skill_of(profile["SkillKey"].key)
    if skill not in SKILLS:
        namer.unskilled.append(name)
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


def copies(count: int | None) -> str:
    """Armour has no quantity of its own."""
    return f"Quantity: {count}." if count and count > 1 else ""


class Outfit:
    def __init__(self, character: Node, namer: Namer) -> None:
        self._namer = namer
        self._blank: list[str] = []
        self._partial: list[str] = []
        self._stock_gear: list[str] = []
        self._stowed: list[str] = []
        self._details: list[str] = []
        self._priced = False
        self.lists = {
            "weapons": [
                self._weapon(one) | self._link(WEAPONS, one) for one in character.each("Weapons")
            ],
            "armor": [self._armor(one) | self._link(ARMOR, one) for one in character.each("Armor")],
            "gear": [self._gear(one) | self._link(GEAR, one) for one in character.each("Gear")],
        }

    @property
    def sentences(self) -> list[str]:
        lacking = {
            "The file has no figures for these, so fill them in on the sheet": self._blank,
            "The file has no qualities or encumbrance for these": self._partial,
            "The file has no encumbrance for this gear": self._stock_gear,
            NOT_CARRIED: self._stowed,
            "These details of items were left out": self._details,
        }
        return leftovers.sentences(lacking) + ([NO_PRICES] if self._priced else [])

    def _link(self, kind: Kind[Any], item: Node) -> Entry:
        carried = item["Held"].flag or item["Equipped"].flag
        return linking.item(self._namer, kind, item["ItemKey"].key, carried=carried)

    def _common(self, item: Node, custom: Node, stock: Item | None, shown: set[str]) -> Entry:
        attached = [self._namer.name("attachments", key) for key in _attachment_keys(item)]
        name = item["Rename"].text or custom["Name"].text
        name = name or (names()["items"].get(stock.key, stock.name) if stock else "")
        name = name or self._namer.called(item, "items", "ItemKey") or "Unnamed item"
        encumbrance = custom["Encumbrance"].whole or (stock.encumbrance if stock else 0)
        if encumbrance and not item["Held"].flag and not item["Equipped"].flag:
            self._stowed.append(name)
        self._details += [f"{name} ({tag})" for tag in item.besides(_ACCOUNTED_FOR.split())]
        self._priced |= custom["Price"].holds_something or item["AddlHP"].holds_something
        mods = [*_mod_nodes(item, custom), *custom.each("Qualities")]
        return {
            "name": name,
            "encumbrance": encumbrance,
            "description": paragraphs(
                item["Notes"].text,
                f"Attachments: {', '.join(attached)}." if attached else "",
                *effects(mods, shown, self._namer),
                plain(custom["Description"].text) or (stock.description if stock else ""),
            ),
        }

    def _weapon(self, item: Node) -> Entry:
        custom = item["CustomWeap"]
        key = item["ItemKey"].key or item["Key"].key
        stock = self._namer.stock(WEAPONS, key)
        entry: Entry = self._common(item, custom, stock, weapon_keys()) | {"quantity": _count(item)}
        if custom["Name"].text or custom["SkillKey"].text:
            entry |= weapon_profile(custom, entry["name"], self._namer)
            mods = mods_in(custom.each("Qualities"))
        elif stock:
            figures = ("damage", "adds_brawn", "critical", "range")
            entry |= {name: getattr(stock, name) for name in figures} | {"skill": stock.skill}
            mods = mods_of(stock.qualities)
            if not stock.skill:
                self._namer.unskilled.append(entry["name"])
            known = other_books()["weapons"].get(key)
            if known and "encumbrance" not in known and not self._namer.entry(WEAPONS, key):
                self._partial.append(entry["name"])
        else:
            entry, mods = entry | {"damage": 0, "critical": 0}, []
            self._blank.append(entry["name"])
        mods += mods_in(_mod_nodes(item, custom))
        homebrew = unlisted(stock.qualities) if stock else []
        critical = modified(entry["critical"], "CRIT", mods)
        return entry | {
            "damage": modified(entry["damage"], "DAM", mods),
            "critical": max(1, critical) if entry["critical"] else critical,
            "qualities": paragraphs(qualities(mods), *homebrew, between=", "),
        }

    def _armor(self, item: Node) -> Entry:
        custom, stock = item["CustomArmor"], self._namer.stock(ARMOR, item["ItemKey"].key)
        entry = self._common(item, custom, stock, keys_for("SOAK", "DEF"))
        if not stock and not custom["Name"].text:
            self._blank.append(entry["name"])
        mods = mods_in(_mod_nodes(item, custom))
        soak = custom["Soak"].whole or (stock.soak if stock else 0)
        defense = custom["Defense"].whole or (stock.defense if stock else 0)
        return entry | {
            "soak": modified(soak, "SOAK", mods),
            "defense": modified(defense, "DEF", mods),
            "description": paragraphs(copies(_count(item)), entry["description"]),
            "worn": item["Equipped"].flag,
        }

    def _gear(self, item: Node) -> Entry:
        stock = self._namer.stock(GEAR, item["ItemKey"].key)
        entry = self._common(item, item["CustomGear"], stock, set())
        if not stock and not item["CustomGear/Name"].text:
            self._stock_gear.append(entry["name"])
        return entry | {"quantity": _count(item)}


def _count(item: Node) -> int:
    return item["Count"].whole or 1


def _attachment_keys(item: Node) -> list[str]:
    return [key for one in item.each("PurchasedAttachments") if (key := one["AttachKey"].key)]


def _mod_nodes(item: Node, custom: Node) -> list[Node]:
    attached = [mod for one in item.each("PurchasedAttachments") for mod in one.each("AllMods")]
    return [*custom.each("BaseMods"), *attached]
