"""Puts what has been bought or given onto a sheet. The caller has checked it and pays for it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from forcesheet.campaigns.blocks import new_row
from forcesheet.campaigns.models import Character
from forcesheet.rules.force_and_destiny import advancing, entries
from forcesheet.rules.force_and_destiny.bonus_lines import written
from forcesheet.rules.force_and_destiny.skills import SKILLS, skill_name
from forcesheet.rules.force_and_destiny.trees import Place, written_places
from forcesheet.rules.names import same_name
from forcesheet.systems.force_and_destiny import models
from forcesheet.systems.force_and_destiny.catalogue import copies
from forcesheet.systems.force_and_destiny.hooks import totals

ITEM_MODELS: dict[type[entries.Item], type[models.Item]] = {
    entries.Weapon: models.Weapon,
    entries.Armor: models.Armor,
    entries.Gear: models.Gear,
}


def _joined(*texts: str, between: str = "\n") -> str:
    return between.join(filter(None, texts))


def career_skills(character: Character, skills: Iterable[str]) -> None:
    marks = {row.key: row for row in character.rows(models.CareerSkill)}
    ranked = {row.key for row in character.rows(models.SkillRanks)}
    for key in dict.fromkeys(skills):
        row = marks.get(key) or models.CareerSkill(character=character, key=key)
        row.career = True
        row.save()
        if key not in SKILLS and key not in ranked:
            models.SkillRanks(character=character, key=key, ranks=0).save()


def ability(character: Character, entry: entries.Entry) -> None:
    models.Ability(character=character, **copies.of_entry(entry)).save()


def specialization(
    character: Character, entry: entries.Specialization, owned: Iterable[Place] = ()
) -> None:
    sheet = character.one(models.ForceSheet)
    models.Specialization(character=character, **copies.of_specialization(entry, owned)).save()
    if not any(same_name(name, entry.name) for name in sheet.specializations.split(",")):
        sheet.specializations = _joined(sheet.specializations, entry.name, between=", ")
        sheet.save()
    career_skills(character, entry.skills)
    if entry.bonuses:
        ability(character, entry)


def talent(character: Character, entry: entries.Talent, ranks: int = 1) -> models.Talent:
    """An unranked one that is known already gains nothing."""
    rows = character.rows(models.Talent)
    row = next((one for one in rows if one.key == entry.key), None)
    typed = next((one for one in rows if not one.key and same_name(one.name, entry.name)), None)
    row = row or typed
    if row and (row is typed or (entry.bonuses and not row.modifiers)):
        # Typed, or imported before the catalogue had it: its ranks so far are in the totals.
        filled_in(row, copies.of_talent(entry))
        totals.keep(character)
    if row is None:
        row = models.Talent(character=character, ranks=0, **copies.of_talent(entry))
    elif not entry.ranked:
        return row
    row.ranks += ranks
    row.choices_due += ranks * advancing.asks_a_choice(entry)
    row.save()
    return row


def filled_in(row: Any, values: Mapping[str, Any]) -> Any:
    """What was typed stays."""
    for name, value in values.items():
        if not getattr(row, name):
            setattr(row, name, value)
    row.save()
    return row


def choice(
    row: models.Talent, entry: entries.Talent, characteristic: str, skills: Sequence[str]
) -> str:
    """Returns what was chosen, in words."""
    words = _joined(characteristic.capitalize(), *map(skill_name, skills), between=", ")
    gained = advancing.bonuses_chosen(entry, characteristic, skills)
    row.modifiers = _joined(row.modifiers, written(gained))
    row.chosen = _joined(row.chosen, words, between=", ")
    row.choices_due -= 1
    row.save()
    return words


def upgrade(row: models.ForcePower, entry: entries.Upgrade, owned: Iterable[Place]) -> None:
    row.boxes = written_places(owned)
    row.upgrades = _joined(*row.upgrade_list, entry.name)
    row.modifiers = _joined(row.modifiers, written(entry.bonuses))
    row.save()


def item(
    character: Character, model: type[models.Item], values: Mapping[str, Any], quantity: int
) -> models.Item:
    """It joins a stack of its like. Each suit of armour has a row to itself."""
    if model is models.Armor:
        suits = [models.Armor(character=character, **values) for _ in range(quantity)]
        character.add(models.Armor, suits)
        return suits[0]
    rows: list[Any] = character.rows(model)
    alike = (one for one in rows if all(getattr(one, n) == value for n, value in values.items()))
    row: Any = next(alike, None) or new_row(model, character, quantity=0, **values)
    row.quantity += quantity
    row.save()
    return row  # type: ignore[no-any-return]
