"""Gathers a character's modifiers from their rows, and says where each total came from."""

from dataclasses import replace

from forcesheet.campaigns.columns import label_of
from forcesheet.campaigns.models import Character
from forcesheet.rules.force_and_destiny import bonuses, encumbrance
from forcesheet.rules.force_and_destiny.bonuses import Applied, Source, Suit
from forcesheet.rules.force_and_destiny.entries import Bonus
from forcesheet.rules.force_and_destiny.skills import CHARACTERISTICS
from forcesheet.rules.modifiers import Modifier, Total, total
from forcesheet.systems.force_and_destiny import temporary
from forcesheet.systems.force_and_destiny.models import (
    Ability,
    Armor,
    CriticalInjury,
    ForcePower,
    ForceSheet,
    Gear,
    Held,
    Item,
    SkillRanks,
    Talent,
    Weapon,
)

#: The sheet's columns that hold a total, each with the stat that changes it.
TOTALS = {
    **{name: name for name in CHARACTERISTICS},
    **{name: name for name in ("soak", "melee_defense", "ranged_defense", "force_rating")},
    "wound_threshold_base": "wound_threshold",
    "strain_threshold_base": "strain_threshold",
}


def _only_when_used(weapon: Weapon, bonus: Bonus) -> bool:
    return bonus.stat in bonuses.ROLLED and bonus.skill in ("", weapon.skill)


def _at_hand(item: Item) -> bool:
    """An item that was typed in has only the modifiers that someone gave it on purpose."""
    return item.held == Held.CARRIED or not (item.held or item.key)


def modifiers_of(character: Character) -> list[Applied]:
    """Everything that applies now, but for what a weapon adds to its own attacks."""
    rows = character.rows
    weapons = [one for one in rows(Weapon) if _at_hand(one) and one.quantity]
    gear = [one for one in rows(Gear) if _at_hand(one) and one.quantity]
    typed = [one for one in rows(Armor) if one.worn and _at_hand(one) and not one.protects]
    others: list[Ability | ForcePower | CriticalInjury | Gear | Armor]
    others = [*rows(Ability), *rows(ForcePower), *rows(CriticalInjury), *gear, *typed]
    sources = [
        *(Source(one.name, one.bonuses, one.ranks) for one in rows(Talent)),
        *(Source(one.name, one.bonuses) for one in others),
        *(
            Source(one.name, tuple(b for b in one.bonuses if not _only_when_used(one, b)))
            for one in weapons
        ),
    ]
    suits = [Suit(a.name, a.soak, a.defense, a.bonuses) for a in rows(Armor) if a.protects]
    applied = bonuses.gather(sources, suits, {one.skill for one in weapons})
    applied = [_with_ranks(character, one) for one in applied] + temporary.applied_to(character)
    carried = total(load_terms(character, marked_only=True))
    return applied + encumbrance.overload(carried, total(capacity_terms(character, applied)))


def _with_ranks(character: Character, one: Applied) -> Applied:
    if one.bonus.stat != "ranks_to_damage":
        return one
    ranks = sum(row.ranks for row in character.rows(SkillRanks) if row.key == one.bonus.skill)
    return Applied(one.source, Bonus("damage", ranks, one.bonus.skill))


def of_weapon(weapon: Weapon) -> list[Applied]:
    own = (replace(one, skill="") for one in weapon.bonuses if _only_when_used(weapon, one))
    return [Applied(weapon.name, one) for one in own]


def load_terms(character: Character, *, marked_only: bool = False) -> list[Modifier]:
    rows = character.rows
    counted = {Held.CARRIED.value} if marked_only else {Held.CARRIED.value, ""}
    items: list[Item] = [*rows(Weapon), *rows(Armor), *rows(Gear)]
    loads = [
        Modifier(one.name, one.load if isinstance(one, Armor) else one.encumbrance * one.quantity)
        for one in items
        if one.held in counted
    ]
    return [load for load in loads if load.amount]


def capacity_terms(character: Character, applied: list[Applied]) -> list[Modifier]:
    base = encumbrance.encumbrance_threshold(character.one(ForceSheet).brawn)
    return base + bonuses.terms(applied, "encumbrance_threshold")


def counted_terms(sheet: ForceSheet, applied: list[Applied], column: str) -> list[Modifier]:
    """The part of a stored total that follows the sheet's rows."""
    applied = [one for one in applied if not one.temporary]
    own = bonuses.terms(applied, TOTALS[column])
    if column != "soak":
        return own
    # A typed sheet's soak includes its typed Brawn.
    return (
        [Modifier("Brawn", sheet.brawn)] if sheet.linked else bonuses.terms(applied, "brawn")
    ) + own


def total_terms(
    sheet: ForceSheet, applied: list[Applied], column: str, base: str = "Base"
) -> list[Modifier]:
    """They add up to the stored total: what no modifier explains is its base."""
    parts = counted_terms(sheet, applied, column)
    rest = getattr(sheet, column) - total(parts)
    return [Modifier(base, rest), *parts] if rest or not parts else parts


def totals_of(sheet: ForceSheet, applied: list[Applied]) -> dict[str, Total]:
    """Every total with its sources, by the stat's name. Morality and what is temporary count."""
    unstored = {
        "wound_threshold": sheet.wound_terms[1:],
        "strain_threshold": sheet.strain_terms[1:],
        **{stat: temporary.terms(sheet.character, stat) for stat in temporary.PROTECTION},
    }
    return {
        stat: Total(
            label_of(sheet.column(column)).removeprefix("Base ").capitalize(),
            (*total_terms(sheet, applied, column), *unstored.get(stat, ())),
            stat,
        )
        for column, stat in TOTALS.items()
    }
