from decimal import Decimal
from typing import Any
from xml.etree.ElementTree import Element

from forcesheet.exchange import leftovers
from forcesheet.exchange.fitting import fitted
from forcesheet.exchange.gcs import attacks, extras, rows
from forcesheet.exchange.incoming import Incoming
from forcesheet.exchange.nodes import Node
from forcesheet.rules.errors import BadInput
from forcesheet.rules.gurps import points
from forcesheet.rules.modifiers import total
from forcesheet.rules.names import name_key
from forcesheet.systems.gurps.models import KEY

OLDEST, NEWEST = 2, 5
_TOO_OLD = (
    "This file is from an old GCS, which did not store computed scores. "
    "Open it in a current GCS, save it, and import that."
)
_SCORES = {"st": "st", "dx": "dx", "iq": "iq", "ht": "ht", "will": "will", "perception": "per"} | {
    "hp_max": "hp",
    "fp_max": "fp",
}


def refuse_xml(root: Element) -> None:
    if root.tag == "character" and root.get("version") is not None:
        raise BadInput(_TOO_OLD)


def read(document: dict[str, Any]) -> list[Incoming] | None:
    character = Node(document)
    if not _is_character(character):
        return None
    skipped: list[str] = []
    attributes = {one["attr_id"].text.lower(): one["calc"] for one in character.each("attributes")}
    if not any(attributes.values()):
        raise BadInput(_TOO_OLD)
    sheet: dict[str, Any] = _scores(attributes, skipped)
    movement = _movement(character, attributes, sheet)
    traits_path = "traits" if character["traits"] else "advantages"
    sheet |= _lists(character, traits_path, skipped) | {
        "extra_speed": float(movement.extra_speed),
        "extra_move": movement.extra_move,
        "extra_dodge": movement.extra_dodge,
        "dr": attacks.torso_dr(character),
        "weapons": attacks.weapons(character, skipped),
        "points_total": character["total_points"].floor,
    }
    # Traits can raise scores and containers can give discounts; this keeps GCS's total.
    top = [one for one in character.each(traits_path) if not one["disabled"].flag]
    sheet["other_points"] = (
        sum(calc["points"].floor or 0 for calc in attributes.values())
        + sum(_price(one) for one in top)
        - points.scores_cost(sheet)
        - total(movement.costs)
        - sum(trait["points"] for trait in sheet["traits"])
    )
    sheet |= _the_force(character, sheet["traits"], skipped)
    portrait = character["profile/portrait"].image(skipped)
    own = {"name": character["profile/name"].text, "notes": extras.notes(character)}
    return [Incoming(fitted(own, KEY, sheet, skipped), "GCS", portrait, skipped)]


def _is_character(file: Node) -> bool:
    keys = file.value.keys()
    if "version" not in keys or not keys & {
        "profile",
        "attributes",
        "rows",
        "traits",
        "advantages",
    }:
        return False
    version = file["version"].whole or 0
    if version > NEWEST:
        raise BadInput(
            f"This file is from a newer GCS (data version {version}). "
            f"forcesheet reads versions {OLDEST} to {NEWEST}."
        )
    if file["type"].text not in ("", "character") or not keys & {"profile", "attributes"}:
        raise BadInput("This is a GCS template or library. Import a character’s .gcs file.")
    if version < OLDEST:
        raise BadInput(_TOO_OLD)
    return True


def _scores(attributes: dict[str, Node], skipped: list[str]) -> dict[str, int]:
    scores: dict[str, int] = {}
    for key, identifier in _SCORES.items():
        calc, label = attributes.get(identifier, Node(None)), points.SCORES[key].label
        value = calc["value"].floor
        if value is None:
            value = points.starting_level(key, scores)
            skipped.append(f"The file has no {label}, so it starts at {value}.")
        elif max(0, value) != calc["value"].number:
            skipped.append(f"{label} is {calc['value'].text} in the file and {max(0, value)} here.")
        scores[key] = max(0, value)
        if key.endswith("_max") and (left := calc["current"].floor) is not None:
            lowest = -scores[key] if identifier == "fp" else left
            scores[identifier] = min(max(left, lowest), scores[key])
    return scores


def _movement(
    character: Node, attributes: dict[str, Node], scores: dict[str, int]
) -> points.Movement:
    speed, move = (
        attributes.get(key, Node(None))["value"] for key in ("basic_speed", "basic_move")
    )
    natural = points.Movement(scores["dx"], scores["ht"]).speed
    actual = natural if speed.number is None else Decimal(str(speed.number))
    return points.Movement(
        scores["dx"],
        scores["ht"],
        actual - natural,
        0 if move.floor is None else move.floor - max(0, int(actual)),
        character["calc/dodge_bonus"].floor or 0,
    )


def _price(trait: Node) -> int:
    if trait["calc/points"].floor is not None or trait["disabled"].flag:
        return 0 if trait["disabled"].flag else trait["calc/points"].floor or 0
    return sum(map(_price, trait.each("children")))


def _lists(character: Node, traits_path: str, skipped: list[str]) -> dict[str, Any]:
    traits, unread = rows.leaves(character, traits_path), list[str]()
    carried, stored = (rows.walk(character, path) for path in ("equipment", "other_equipment"))
    gear = [rows.item(row, True, unread) for row in carried]
    gear += [rows.item(row, False, unread) for row in stored]
    skipped += extras.left_out(character)
    skipped += leftovers.sentences({"The weight or cost of these could not be read": unread})
    return {
        "traits": [rows.trait(row) for row in traits if not row.disabled],
        "skills": [rows.skill(row) for row in rows.leaves(character, "skills")],
        "spells": [rows.learned(row) for row in rows.leaves(character, "spells")],
        "gear": gear,
    }


def _is_called(trait: rows.Entry, name: str) -> bool:
    """In any case and spacing, and whatever follows in brackets or as a level."""
    words = name_key(trait["name"].partition("(")[0].replace("-", " "))
    return words.rstrip("0123456789 ") == name


def _the_force(character: Node, traits: list[rows.Entry], skipped: list[str]) -> dict[str, Any]:
    """Moves the Force out of the ordinary lists, since the sheet prices and rolls it itself."""
    attuned = [one for one in traits if _is_called(one, "force attuned")]
    power = [one for one in traits if _is_called(one, "force power")]
    if not attuned:
        if power:
            skipped.append("Force Power is an ordinary trait here: the file has no Force Attuned.")
        return {}
    moved = {id(one) for one in (*attuned, *power)}
    lists: dict[str, list[rows.Entry]] = {"skills": [], "spells": []}
    abilities: dict[str, rows.Entry] = {}
    for path, read_row in (("skills", rows.skill), ("spells", rows.learned)):
        for row in rows.leaves(character, path):
            entry = read_row(row)
            is_new = name_key(row.name) not in abilities
            if rows.is_force_ability(row) and entry["points"] > 0 and is_new:
                kept = {name: entry[name] for name in ("name", "points", "notes")}
                abilities[name_key(row.name)] = kept
            else:
                lists[path].append(entry)
    return lists | {
        "force_attuned": True,
        "force_power": sum(map(_level, power)),
        "abilities": list(abilities.values()),
        "traits": [one for one in traits if id(one) not in moved],
    }


def _level(trait: rows.Entry) -> int:
    """Its levels, or else the number that was typed after its name."""
    last = trait["name"].split()[-1]
    return int(trait["levels"]) or (int(last) if last.isdecimal() and len(last) < 4 else 0)
