"""Weapons, armour and gear. Their figures include their attachments already."""

from typing import Any

from forcesheet.exchange.fitting import paragraphs
from forcesheet.exchange.nodes import Node
from forcesheet.exchange.oggdude import linking, mods
from forcesheet.exchange.oggdude.catalogue import Namer
from forcesheet.exchange.oggdude.equipment import copies, weapon_profile
from forcesheet.exchange.oggdude.markup import plain
from forcesheet.systems.force_and_destiny.catalogue import ARMOR, GEAR, WEAPONS

Entry = dict[str, Any]
LISTS = ("Weapons", "Armor", "Gear")


def lists(character: Node, namer: Namer) -> dict[str, list[Entry]]:
    def link(kind: Any, item: Node) -> Entry:
        carried = item["Carried"].flag or item["Equipped"].flag
        return linking.item(namer, kind, item["Key"].key, carried=carried)

    return {
        "weapons": [
            _weapon(item, namer) | link(WEAPONS, item) for item in character.each("Weapons")
        ],
        "armor": [_armor(item, namer) | link(ARMOR, item) for item in character.each("Armor")],
        "gear": [
            _item(item, set(), namer) | _quantity(item) | link(GEAR, item)
            for item in character.each("Gear")
        ],
    }


def items(character: Node) -> list[Node]:
    return [item for path in LISTS for item in character.each(path)]


def mods_in_use(character: Node) -> list[Node]:
    return [mod for item in items(character) if item["Equipped"].flag for mod in _mods(item)]


def _mods(item: Node) -> list[Node]:
    """An attachment lists every mod that it could take, and the item says which it has."""
    found = item.each("BaseMods", "Mod")
    for attachment in item.each("Attachments"):
        found += attachment.each("BaseMods", "Mod")
        place = f"{item['inventoryID'].text}-{attachment['Key'].text}"
        for mod in attachment.each("AddedMods", "Mod"):
            state = item["ModStates"][f"{place}-{mod['Key'].text or 'undefined'}"]
            if mod.children and (installed := sum(one.flag for one in state.each("installed"))):
                found.append(Node(mod.value | {"Count": installed}, mod.path))
    return found


def _item(item: Node, shown: set[str], namer: Namer, remark: str = "") -> Entry:
    attached = [namer.called(one, "attachments") for one in item.each("Attachments")]
    return {
        "name": namer.called(item, "items") or "Unnamed item",
        "encumbrance": item["Encumbrance"].whole or 0,
        "description": paragraphs(
            remark,
            item["Notes"].text,
            f"Attachments: {', '.join(attached)}." if attached else "",
            *mods.effects([*_mods(item), *item.each("Qualities", "Quality")], shown, namer),
            plain(item["Description"].text),
        ),
    }


def _quantity(item: Node) -> Entry:
    return {"quantity": item["Quantity"].whole}


def _weapon(item: Node, namer: Namer) -> Entry:
    rated = {"qualities": mods.qualities(mods.mods_in(item.each("Qualities", "Quality")))}
    entry = _item(item, mods.weapon_keys(), namer)
    return entry | _quantity(item) | weapon_profile(item, entry["name"], namer) | rated


def _armor(item: Node, namer: Namer) -> Entry:
    return _item(item, mods.keys_for("SOAK"), namer, copies(item["Quantity"].whole)) | {
        "soak": item["Soak"].whole,
        "defense": item["Defense"].whole,
        "worn": item["Equipped"].flag,
    }
