"""A catalogue's entry as the values of a sheet's row, for purchases, imports and linking."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from forcesheet.rules.force_and_destiny import entries
from forcesheet.rules.force_and_destiny.bonus_lines import written
from forcesheet.rules.force_and_destiny.creation import heritage_of, lasting_bonuses
from forcesheet.rules.force_and_destiny.skills import SKILLS
from forcesheet.rules.force_and_destiny.trees import Place, box_at, drawing, written_places
from forcesheet.systems.force_and_destiny.models import Held

Values = dict[str, Any]


def of_entry(entry: entries.Entry) -> Values:
    """All that an ability has."""
    return {
        "name": entry.name,
        "key": entry.key,
        "description": entry.description or entry.summary or entry.source,
        "modifiers": written(entry.bonuses),
    }


def of_talent(talent: entries.Talent) -> Values:
    return of_entry(talent) | {
        "force": talent.force,
        "conflict": bool(talent.conflict),
        "once_per": talent.once_per,
    }


def of_specialization(entry: entries.Specialization, owned: Iterable[Place] = ()) -> Values:
    tree = {"boxes": written_places(owned), "tree": drawing(entry.tree)}
    return {"name": entry.name, "key": entry.key} | tree


def of_power(
    power: entries.Power, owned: Sequence[Place], upgrades: Mapping[str, entries.Upgrade]
) -> Values:
    """`owned` includes the basic power's box; `upgrades` has the entries of those boxes."""
    boxes = [box for place in owned if (box := box_at(power.tree, *place))]
    found = [(box, upgrades.get(box.key)) for box in boxes]
    basic = upgrades.get(power.tree[0].key)
    bonuses = (*power.bonuses, *(bonus for _, one in found if one for bonus in one.bonuses))
    described = replace(
        power, description=power.description or (basic.description if basic else "")
    )
    return of_entry(described) | {
        "upgrades": "\n".join(
            one.name if one else box.key for box, one in found if box != power.tree[0]
        ),
        "modifiers": written(bonuses),
        "boxes": written_places(box.place for box in boxes),
        "tree": drawing(power.tree),
    }


def of_item(item: entries.Item) -> Values:
    values = of_entry(item) | {
        "encumbrance": item.encumbrance,
        "price": item.price,
        "held": Held.CARRIED.value,
    }
    if isinstance(item, entries.Armor):
        return values | {"soak": item.soak, "defense": item.defense}
    if isinstance(item, entries.Weapon):
        figures = ("damage", "adds_brawn", "critical", "range", "qualities")
        by_range = "melee" if item.range in ("", "engaged") else "ranged_light"
        values["skill"] = item.skill if item.skill in SKILLS else by_range
        return values | {name: getattr(item, name) for name in figures}
    return values


def _uncounted(bonuses: Iterable[entries.Bonus]) -> str:
    """A sheet from elsewhere has an implant's ranks in its skills already."""
    return written(one for one in bonuses if one.stat != "ranks")


def link_of(entry: entries.Entry) -> Values:
    """What a row that was typed or imported takes from its entry. Its figures stay its own."""
    values: Values = {"key": entry.key, "modifiers": _uncounted(entry.bonuses)}
    if isinstance(entry, entries.Talent):
        values |= {"conflict": bool(entry.conflict), "once_per": entry.once_per}
    if isinstance(entry, entries.Item):
        values["price"] = entry.price
    return values


def link_of_power(
    power: entries.Power, owned: Sequence[Place], upgrades: Mapping[str, entries.Upgrade]
) -> Values:
    values = of_power(power, owned, upgrades)
    return {name: values[name] for name in ("key", "modifiers", "boxes", "tree")}


def abilities_of(species: entries.Species | None, options: Collection[str]) -> list[Values]:
    """Those that change something, for a sheet that was made elsewhere."""
    parts = heritage_of(species, options) if species else []
    rows = [of_entry(one) | {"modifiers": _uncounted(lasting_bonuses(one))} for one in parts]
    return [row for row in rows if row["modifiers"]]


def names_in(specializations: str) -> list[str]:
    """People separate them in several ways."""
    return [name.strip() for name in re.split(r"[,;/+&]", specializations) if name.strip()]
