"""Characters from the Hyperdrive generator's JSON, which gives totals and names."""

from collections import defaultdict
from typing import Any

from forcesheet.exchange.fitting import fitted, paragraphs, some_of
from forcesheet.exchange.hyperdrive.skills import skills
from forcesheet.exchange.incoming import Incoming
from forcesheet.exchange.nodes import Node
from forcesheet.exchange.oggdude.equipment import mods_in, qualities, weapon_profile
from forcesheet.exchange.oggdude.markup import plain
from forcesheet.exchange.oggdude.reader import headed
from forcesheet.exchange.oggdude.training import upgrade_lines
from forcesheet.rules.errors import BadInput
from forcesheet.rules.force_and_destiny.skills import CHARACTERISTICS
from forcesheet.systems.force_and_destiny.models.sheet import KEY

Entry = dict[str, Any]

# The file's WoundThreshold and StrainThreshold are always 0.
_NEEDED = {name: f"Characteristics/{name.capitalize()}" for name in CHARACTERISTICS} | {
    "wound_threshold_base": "Wounds",
    "strain_threshold_base": "Strain",
}
_OPTIONAL = {
    "soak": "Soak",
    "melee_defense": "Defense/Melee",
    "ranged_defense": "Defense/Ranged",
    "morality": "Morality/Score",
    "credits": "Credits",
    "xp": "XP",
}
_NO_PLACE = {"Vehicles": "Vehicles", "SignatureAbilities": "Signature abilities"}


def read(document: dict[str, Any]) -> list[Incoming] | None:
    if not {"Characteristics", "Skills"} <= document.keys():
        return None
    character = Node(document)
    for path in _NEEDED.values():
        if character[path].whole is None:
            raise BadInput(f"This Hyperdrive file has no {path}. Export the character again.")
    rating = character["ForceRating"].whole or 0
    sheet = {
        **{name: character[path].whole for name, path in (_NEEDED | _OPTIONAL).items()},
        "force_rating": rating,
        **_story(character),
        **skills(character),
        "talents": _talents(character, rating),
        "force_powers": _force_powers(character),
        "weapons": [_weapon(item) for item in character.each("Weapons")],
        "armor": [_armor(item) for item in character.each("Armor")],
        "gear": [_item(item) | _quantity(item) for item in character.each("Gear")],
    }
    skipped = [
        f"{what} have no place on the sheet: {some_of(_names(character.each(path)))}."
        for path, what in _NO_PLACE.items()
        if _names(character.each(path))
    ]
    skipped.append("The file gives unspent XP and no total, so check the total on the sheet.")
    if character["imageUrl"].text:
        skipped.append("The portrait is only a web address in the file. Upload it on the sheet.")
    own = {"name": character["Name"].text}
    return [Incoming(fitted(own, KEY, sheet, skipped), "Hyperdrive", skipped=skipped)]


def _names(nodes: list[Node], path: str = "Name") -> list[str]:
    return [node[path].text for node in nodes if node[path].text]


def _story(character: Node) -> dict[str, str]:
    emotions, past = character.each("Morality/StrengthWeakness"), character["Background"]
    motivations = [
        headed(one["Motivation/Name"].text, one["SpecificMotivation/Name"].text, one["Text"].text)
        for one in character.each("Motivations")
    ]
    burdens = {
        name: paragraphs(
            *(
                headed(one["Name"].text, one["Total"].whole, one["Text"].text)
                for one in character.each(path)
            )
        )
        for name, path in (("obligation", "Obligations"), ("duty", "Duties"))
    }
    origins = _names([past["Culture"], past["Adventure"], past["Force"]])
    return {
        "species": character["Species/Name"].text,
        "career": character["Career/Name"].text,
        "specializations": ", ".join(_names(character.each("Specializations"))),
        "emotional_strength": ", ".join(_names(emotions, "Strength/Name")),
        "emotional_weakness": ", ".join(_names(emotions, "Weakness/Name")),
        "motivation": paragraphs(*motivations),
        "story": paragraphs(past["Text"].text, ", ".join(origins)),
        **burdens,
    }


def _bought(character: Node, path: str) -> list[tuple[Node, int]]:
    counted = [(one["data"], one["count"].whole or 0) for one in character.each(path)]
    return [(data, count) for data, count in counted if count > 0 and data["Name"].text]


def _talents(character: Node, force_rating: int) -> list[Entry]:
    return [
        {
            "name": talent["Name"].text,
            "ranks": count if talent["Ranked"].flag else 1,
            "force": talent["ForceTalent"].flag and force_rating > 0,
            "description": plain(talent["Description"].text),
        }
        for talent, count in _bought(character, "BoughtTalents")
    ]


def _force_powers(character: Node) -> list[Entry]:
    upgrades: defaultdict[str, list[str]] = defaultdict(list)
    descriptions: defaultdict[str, list[str]] = defaultdict(list)
    for part, count in _bought(character, "BoughtPowers"):
        power, name = part["Power"].text or part["Name"].text, part["Name"].text
        text = plain(part["Description"].text)
        if "BASIC" in part["Key"].key:
            descriptions[power].insert(0, text)
        else:
            upgrades[power].append(f"{name} ×{count}" if count > 1 else name)
            descriptions[power].append(text and f"{name}: {text}")
    return [
        {"name": name, "upgrades": upgrade_lines(upgrades[name]), "description": paragraphs(*texts)}
        for name, texts in descriptions.items()
    ]


def _item(item: Node) -> Entry:
    attached = _names(item.each("Attachments"))
    effects = _names([*item.each("BaseMods"), *item.each("Qualities")], "MiscDesc")
    return {
        "name": item["Name"].text or "Unnamed item",
        "encumbrance": item["Encumbrance"].whole or 0,
        "description": paragraphs(
            f"Attachments: {', '.join(attached)}." if attached else "",
            *map(plain, effects),
            plain(item["Description"].text),
        ),
    }


def _quantity(item: Node) -> Entry:
    return {"quantity": item["Quantity"].whole}


def _weapon(item: Node) -> Entry:
    rated = {"qualities": qualities(mods_in(item.each("Qualities")))}
    return _item(item) | _quantity(item) | weapon_profile(item) | rated


def _armor(item: Node) -> Entry:
    return _item(item) | {
        "soak": item["Soak"].whole,
        "defense": item["Defense"].whole,
        "worn": item["Equipped"].flag,
    }
