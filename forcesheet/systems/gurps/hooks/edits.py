"""What follows from an edit of a sheet or of the campaign's GURPS settings."""

from collections.abc import Mapping
from dataclasses import asdict

from forcesheet.campaigns.blocks import Edit
from forcesheet.campaigns.models import Campaign, Character
from forcesheet.campaigns.play import Play
from forcesheet.rules.errors import BadInput, Forbidden
from forcesheet.rules.gurps import abilities, dark_side, points
from forcesheet.rules.gurps.damage import read_damage
from forcesheet.rules.modifiers import figure
from forcesheet.rules.names import name_key
from forcesheet.systems.gurps import consequences, stats, upkeep
from forcesheet.systems.gurps.models import (
    Ability,
    GurpsSheet,
    GurpsTable,
    OfferedAbility,
    Threshold,
    Weapon,
)


def review_sheet(play: Play, character: Character, edit: Edit) -> None:
    sheet = character.one(GurpsSheet)
    if edit.created:
        for key, score in points.SCORES.items():
            if score.starts_at and key not in edit.given:
                setattr(sheet, key, getattr(sheet, score.starts_at))
    _review_pools(sheet, edit)
    if edit.given & {"abilities", "force_attuned", "force_power"}:
        _review_abilities(play, character)
    if "weapons" in edit.given:
        for weapon in character.rows(Weapon):
            if weapon.damage:
                read_damage(weapon.damage)
    if not edit.created and "dark_side_points" in edit.before:
        _review_dark_side(play, character, edit.before["dark_side_points"])


def _review_pools(sheet: GurpsSheet, edit: Edit) -> None:
    """A pool that is left out starts full, and a full one follows its maximum."""
    for pool in ("hp", "fp", "force_fp"):
        left, full = getattr(sheet, pool), getattr(sheet, f"{pool}_max")
        if pool in edit.given:
            if left > full:
                label = sheet.column(pool).verbose_name
                raise BadInput(f"{label} cannot be more than the full {full}.", field=pool)
        elif edit.created or left >= min(full, edit.before.get(f"{pool}_max", full)):
            setattr(sheet, pool, full)
    if sheet.fp < -sheet.fp_max:
        if "fp" in edit.given:
            lowest = figure(-sheet.fp_max)
            raise BadInput(f"FP cannot fall below {lowest}.", field="fp")
        sheet.fp = -sheet.fp_max


def _review_abilities(play: Play, character: Character) -> None:
    renamed = _renamed(play, character)
    _follow_prerequisites(character, renamed)
    sheet, known = character.one(GurpsSheet), [row.rule for row in character.rows(Ability)]
    abilities.check_attunement(sheet.force_attuned, sheet.force_power, known)
    abilities.check_prerequisites(known)
    # Only new spending is held to the minimum, so that raising it locks nobody's sheet.
    minimum = character.campaign.one(GurpsTable).minimum_ability_points
    for change in play.recorder.changes():
        if isinstance(change.row, Ability) and "points" in (change.after or {}):
            abilities.check_minimum(change.row.rule, minimum)
    upkeep.follow_abilities(play, character, renamed)


def _renamed(play: Play, character: Character) -> dict[str, str]:
    return {
        name_key(change.before["name"]): change.row.name
        for change in play.recorder.changes()
        if isinstance(change.row, Ability) and change.row.character_id == character.pk
        if change.before and change.after and "name" in change.after
    }


def _follow_prerequisites(character: Character, renamed: Mapping[str, str]) -> None:
    known = {name_key(row.name) for row in character.rows(Ability)}
    gone = {old: new for old, new in renamed.items() if old not in known}
    for ability in character.rows(Ability):
        ability.prerequisites = [gone.get(name_key(name), name) for name in ability.prerequisites]
        ability.save()


def _review_dark_side(play: Play, character: Character, before: int) -> None:
    now = character.one(GurpsSheet).dark_side_points
    if now < before and not play.is_gm:
        raise Forbidden("Only a GM can lower Dark Side points.", field="dark_side_points")
    step = dark_side.step_at(stats.dark_side_steps(character.campaign), now)
    if step.points > before:
        consequences.tell_threshold(play, character, step, before)


def furnish_campaign(campaign: Campaign) -> None:
    for step in dark_side.DEFAULT_TABLE:
        Threshold(campaign=campaign, **asdict(step)).save()
    for name, duration in abilities.OFFERED.items():
        dark = name in abilities.DARK_BY_DEFAULT
        OfferedAbility(campaign=campaign, name=name, dark=dark, duration=duration).save()


def review_campaign(play: Play, campaign: Campaign, edit: Edit) -> None:
    dark_side.check_table(stats.dark_side_steps(campaign))
