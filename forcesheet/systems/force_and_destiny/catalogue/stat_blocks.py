"""An adversary's entry, or another's sheet, as the values of a new sheet."""

from collections.abc import Mapping
from typing import Any

from forcesheet.campaigns.forms.from_models import editable
from forcesheet.campaigns.models import Campaign, Character
from forcesheet.campaigns.systems import all_systems
from forcesheet.catalogue.kinds import E, Kind, folded
from forcesheet.rules.force_and_destiny import entries, stat_lines
from forcesheet.rules.force_and_destiny.bonus_lines import written
from forcesheet.rules.force_and_destiny.bonuses import ROLLED
from forcesheet.rules.force_and_destiny.skills import CHARACTERISTICS
from forcesheet.systems.force_and_destiny import catalogue
from forcesheet.systems.force_and_destiny.catalogue import copies
from forcesheet.systems.force_and_destiny.catalogue.copies import Values
from forcesheet.systems.force_and_destiny.models.sheet import KEY

_FIGURES = (*CHARACTERISTICS, "soak", "melee_defense", "ranged_defense", "force_rating", "fallen")
#: A stat block's totals, ranks and damage have their talents in them already.
_NOT_COUNTED_YET = ROLLED - {"ranks", "damage"} | {"uses", "force_dice"}
_UNHURT: Values = {"wounds": 0, "strain": 0, "conflict": 0, "xp_log": []}


def by_name(kind: Kind[E], campaign: Campaign) -> dict[str, E]:
    return {folded(one.name): one for one in kind.all(campaign)}


def _talent(listed: entries.Ranked, known: Mapping[str, entries.Talent]) -> Values:
    values = {"name": listed.name, "ranks": max(1, listed.ranks), "description": listed.description}
    if entry := known.get(folded(listed.name)):
        return values | {
            "description": listed.description or copies.of_entry(entry)["description"],
            "modifiers": written(one for one in entry.bonuses if one.stat in _NOT_COUNTED_YET),
            "once_per": entry.once_per,
        }
    return values


def _described(listed: entries.Ranked) -> Values:
    return {"name": listed.name, "description": listed.description}


def _gear(text: str) -> Values:
    if len(text) <= entries.LONGEST_NAME:
        return {"name": text}
    name = f"{text[: entries.LONGEST_NAME - 1]}…"
    return {"name": name, "description": text[: entries.LONGEST_DESCRIPTION]}


def of_adversary(
    entry: entries.Adversary, members: int, talents: Mapping[str, entries.Talent]
) -> Values:
    """`talents` are the catalogue's, `by_name`."""
    minions = entry.type == "minion"
    # What an adversary carries never overloads it.
    unweighed = {"key": "", "held": ""}
    return {
        **{name: getattr(entry, name) for name in _FIGURES},
        "adversary": entry.type,
        "members": members if minions else 1,
        "wound_threshold_base": entry.wound_threshold,
        "strain_threshold_base": entry.strain_threshold if entry.type == "nemesis" else 0,
        "skills": {one.name: 1 if minions else one.ranks for one in entry.skills},
        "skill_characteristics": {
            one.name: one.characteristic for one in entry.skills if one.characteristic
        },
        "talents": [_talent(one, talents) for one in entry.talents],
        "abilities": list(map(_described, entry.abilities)),
        "force_powers": list(map(_described, entry.powers)),
        "weapons": [copies.of_item(one) | unweighed for one in entry.weapons],
        "gear": [_gear(one) for one in entry.gear if one.strip()],
    }


def of_copy(character: Character) -> Values:
    """With no wounds or strain, and every talent unused."""
    block = all_systems()[KEY].sheet
    read = block.read(character, is_gm=True)
    values = {name: read[name] for name in (*block.columns, *block.collections)}
    for name, rows in block.lists.items():
        values[name] = [{one: row[one] for one in editable(rows.model)} for row in read[name]]
    return values | _UNHURT | {"talents": [one | {"used": False} for one in values["talents"]]}


def typed_weapons(campaign: Campaign, text: str) -> list[Any]:
    """Each has its figures in brackets, or is named in the catalogue."""
    weapons = [(part, stat_lines.weapon(part)) for part in stat_lines.parts(text)]
    stock = {} if all(one for _, one in weapons) else by_name(catalogue.WEAPONS, campaign)
    for name, figures in weapons:
        if not figures and folded(name) not in stock:
            raise ValueError(
                f"The catalogue has no weapon “{name[:60]}”. "
                f"Give its figures, as in: {stat_lines.WEAPON_EXAMPLE}."
            )
    return [figures or stock[folded(name)] for name, figures in weapons]
