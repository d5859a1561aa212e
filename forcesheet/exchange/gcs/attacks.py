"""The attacks that GCS has worked out, and the DR of the torso."""

import re
from collections.abc import Iterator

from forcesheet.exchange import leftovers
from forcesheet.exchange.fitting import paragraphs
from forcesheet.exchange.gcs import rows
from forcesheet.exchange.limits import require_short
from forcesheet.exchange.nodes import Node
from forcesheet.rules.errors import BadInput
from forcesheet.rules.gurps.damage import read_damage
from forcesheet.systems.gurps.models import HIGHEST_SCORE

_LONGEST_DAMAGE = 60


def _locations(character: Node) -> list[Node]:
    body = character["settings/body_type"] or character["settings/hit_locations"]
    return body.each("locations") if body.children else []


def _protection(place: Node) -> dict[str, int]:
    """By type of damage. Early files have one number for all."""
    dr = place["calc/dr"]
    kinds = dr.children if isinstance(dr.value, dict) else {"all": dr}
    return {kind: value for kind, one in kinds.items() if (value := one.floor)}


def torso_dr(character: Node) -> int:
    torsos = [one for one in _locations(character) if one["id"].text == "torso"]
    return min(max(_protection(torsos[0]).get("all", 0), 0), HIGHEST_SCORE) if torsos else 0


def has_other_dr(character: Node) -> bool:
    """Every skull has more than the torso, and eyes have none."""
    usual = {"all": dr} if (dr := torso_dr(character)) else {}
    places = [one for one in _locations(character) if one["id"].text not in ("skull", "eye")]
    return any(_protection(one) != usual for one in places)


def _bearers(character: Node) -> Iterator[tuple[rows.Row, bool]]:
    """Each entry that may have attacks, and whether it is at hand."""
    for path in ("equipment", "other_equipment", "traits", "advantages", "skills", "spells"):
        for row in rows.walk(character, path):
            if not row.disabled and row.node.each("weapons"):
                held = row.node["equipped"].flag and row.node["quantity"].number != 0
                yield row, (held if path == "equipment" else path != "other_equipment")


def _parry(weapon: Node) -> int | None:
    """GCS gives the resolved Parry, perhaps with F or U after it, and "No" or nothing for none."""
    if resolved := re.match("[0-9]{1,5}", weapon["calc/parry"].text):
        return int(resolved[0])
    can_parry = not weapon["calc/parry"].text and re.match("[+-]?[0-9]", weapon["parry"].text)
    return None if can_parry else 0


def _is_readable(damage: str) -> bool:
    try:
        read_damage(damage)
    except BadInput:
        return False
    return len(damage) <= _LONGEST_DAMAGE


def weapons(character: Node, skipped: list[str]) -> list[rows.Entry]:
    found: dict[tuple[object, ...], rows.Entry] = {}
    stowed, unworked, unread, count = list[str](), list[str](), list[str](), 0
    for row, at_hand in _bearers(character):
        for weapon in row.node.each("weapons"):
            require_short(count := count + 1)
            usage, damage = row.filled(weapon["usage"].text), weapon["calc/damage"].text
            name = f"{row.name} ({usage})" if usage else row.name
            if not at_hand or weapon["hide"].flag:
                stowed.append(name)
                continue
            if not weapon["calc"]:
                unworked.append(name)
                continue
            notes = row.filled(weapon["usage_notes"].text)
            if damage and not _is_readable(damage):
                unread.append(name)
                damage, notes = "", paragraphs(f"Damage: {damage}", notes)
            kind = weapon["type"].text
            melee = kind == "melee_weapon" if kind else weapon["id"].text.startswith("w")
            entry = {
                "name": name,
                "level": weapon["calc/level"].floor or 0,
                "damage": damage,
                "melee": melee,
                "parry": _parry(weapon) if melee else 0,
                "notes": notes,
            }
            found.setdefault(tuple(entry.values()), entry)
    skipped += leftovers.sentences(
        {
            "Attacks that are hidden or not equipped were left out": stowed,
            "Attacks that GCS had not worked out were left out": unworked,
            "The damage of these attacks cannot be rolled, and is in their notes": unread,
        }
    )
    return list(found.values())
