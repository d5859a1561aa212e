"""What follows from an edit of a sheet or of the campaign's Spycraft settings."""

from forcesheet.campaigns.blocks import Edit
from forcesheet.campaigns.effects import effects_of, end_effects
from forcesheet.campaigns.models import Campaign, Character
from forcesheet.campaigns.play import Play
from forcesheet.rules.errors import BadInput
from forcesheet.rules.names import key_form
from forcesheet.rules.spycraft.checks.catalogue import CHECKS
from forcesheet.rules.spycraft.checks.custom import read_rows
from forcesheet.rules.spycraft.lasting import Kind, name_key
from forcesheet.rules.spycraft.notation import read_damage, read_handful
from forcesheet.rules.spycraft.tables import ACROBATICS, FORCE, action_dice
from forcesheet.systems.spycraft.harm import follow_health
from forcesheet.systems.spycraft.lasting import rows_of_kind
from forcesheet.systems.spycraft.models import (
    KEY,
    CustomCheck,
    Preset,
    SpycraftSheet,
    Target,
    Weapon,
)
from forcesheet.systems.spycraft.stats.agents import find_attitude, open_roll_of

_RESERVED = {FORCE, ACROBATICS, *CHECKS, *(key_form(check.name) for check in CHECKS.values())}


def review_sheet(play: Play, character: Character, edit: Edit) -> None:
    """A pool that is left out starts full, and a full one follows its maximum up or down."""
    sheet = character.one(SpycraftSheet)
    if "weapons" in edit.given:
        for weapon in character.rows(Weapon):
            read_damage(weapon.damage, "damage")

    def was(name: str) -> int:
        return int(edit.before.get(name, getattr(sheet, name)))

    for pool, full, full_before in (
        ("vitality", sheet.vitality_max, was("vitality_max")),
        ("wounds", sheet.constitution, was("constitution")),
        ("action_dice", action_dice(sheet.level)[0], action_dice(was("level"))[0]),
    ):
        held = getattr(sheet, pool)
        follows = edit.created or held == full_before or full < held < full_before
        if follows and pool not in edit.given:
            setattr(sheet, pool, full)
    if "action_dice" in edit.given:
        for effect in rows_of_kind(character, Kind.DIE_SPENT):
            if play.is_gm or not effect.secret:
                effect.delete()
    if not edit.created:
        follow_health(play, character)


def review_campaign(play: Play, campaign: Campaign, edit: Edit) -> None:
    if "checks" in edit.given:
        _review_checks(campaign)
        _follow_checks(play, campaign)
    if "presets" in edit.given:
        for preset in campaign.rows(Preset):
            if preset.deviation_dice:
                read_handful(preset.deviation_dice, "deviation_dice")
    if "targets" in edit.given:
        _review_targets(play, campaign)


def _review_checks(campaign: Campaign) -> None:
    taken = set(_RESERVED)
    for check in campaign.rows(CustomCheck):
        if not check.key:
            raise BadInput("A check’s name needs a letter or a digit.", field="name")
        if check.key in taken:
            raise BadInput(f"There is already a check called “{check.name}”.", field="name")
        if check.opposed and check.dc is not None:
            raise BadInput(f"{check.name} is opposed, so it has no DC.", field="dc")
        taken.add(check.key)
        read_rows(check.results)


def _follow_checks(play: Play, campaign: Campaign) -> None:
    """Powers and open rolls follow a check's new name. A removed check's powers end."""
    renamed = {
        key_form(change.before["name"]): (change.before["name"], change.row)
        for change in play.recorder.changes()
        if isinstance(change.row, CustomCheck) and "name" in (change.after or {}) and change.before
    }
    keys = {*CHECKS, *(check.key for check in campaign.rows(CustomCheck))}
    Character.load_together(everyone := play.everyone())
    for character in everyone:
        for power in rows_of_kind(character, Kind.RUNNING):
            if power.check_key in renamed:
                old, check = renamed[power.check_key]
                power.check_key = check.key
                power.label = power.label.replace(old, check.name, 1)
                power.source = power.source.replace(old, check.name, 1)
                power.save()
            elif power.check_key not in keys:
                end_effects(play, [power], "its check was removed")
        if (roll := open_roll_of(character)) and roll.check_key in renamed and not roll.weapon:
            _, check = renamed[roll.check_key]
            roll.check_key, roll.name = check.key, check.name
            roll.save()


def _review_targets(play: Play, campaign: Campaign) -> None:
    keys = [name_key(target.name) for target in campaign.rows(Target)]
    if len(set(keys)) < len(keys):
        raise BadInput("Two targets differ only in case or spacing.", field="name")
    for change in play.recorder.changes():
        if isinstance(change.row, Target) and "name" in (change.after or {}) and change.before:
            for character in play.everyone():
                _rename_target(character, change.before["name"], change.row.name)


def _rename_target(character: Character, old: str, new: str) -> None:
    """Bans and dispositions follow the target."""
    for effect in effects_of(character, KEY):
        if name_key(effect.target) == name_key(old):
            effect.target, effect.label = new, effect.label.replace(effect.target, new, 1)
            effect.save()
    if attitude := find_attitude(character, old):
        attitude.target = new
        attitude.save()
    if (roll := open_roll_of(character)) and name_key(roll.target) == name_key(old):
        roll.target = new
        roll.save()
