"""The lists of a printed sheet, each row with its figures in a line."""

from collections.abc import Callable
from typing import Any

from forcesheet.campaigns.models import Character, Row
from forcesheet.systems.force_and_destiny import models
from forcesheet.systems.force_and_destiny.models.equipment import Held, Item

Details = list[object]


def _line(details: Details) -> str:
    return ", ".join(str(detail) for detail in details if detail)


def _carrying(item: Item) -> Details:
    return [
        item.encumbrance and f"encumbrance {item.encumbrance}",
        item.price and f"{item.price:,} credits",
        item.held == Held.STOWED and "stowed",
    ]


def _counted(item: models.Weapon | models.Gear) -> Details:
    return [item.quantity != 1 and f"× {item.quantity}", *_carrying(item)]


def _armor(suit: models.Armor) -> Details:
    return [f"soak {suit.soak}", f"defence {suit.defense}", *_carrying(suit), suit.worn and "worn"]


def _talent(talent: models.Talent) -> Details:
    return [
        talent.ranks > 1 and f"rank {talent.ranks}",
        talent.force and "Force talent",
        talent.conflict and "Conflict talent",
        talent.once_per and f"once per {talent.once_per}",
        talent.used and "used",
        talent.chosen,
    ]


LISTS: tuple[tuple[str, type[Row], Callable[[Any], Details]], ...] = (
    ("Force powers", models.ForcePower, lambda power: power.upgrade_list),
    ("Talents", models.Talent, _talent),
    ("Abilities", models.Ability, lambda _: []),
    ("Critical injuries", models.CriticalInjury, lambda injury: [injury.severity]),
    ("Armour", models.Armor, _armor),
    ("Gear", models.Gear, _counted),
)


def weapon_line(weapon: models.Weapon) -> str:
    return _line(_counted(weapon))


def printed_lists(character: Character) -> list[tuple[str, list[tuple[Row, str]]]]:
    return [
        (title, [(row, _line(details(row))) for row in character.rows(model)])
        for title, model, details in LISTS
    ]
