"""What follows from an edit of the sheet, and which edits are a GM's alone."""

from typing import Any

from forcesheet.campaigns.blocks import Edit
from forcesheet.campaigns.models import Attendance, Campaign, Character
from forcesheet.campaigns.play import Play
from forcesheet.rules.errors import Forbidden
from forcesheet.rules.force_and_destiny.conflict import PRESETS
from forcesheet.rules.force_and_destiny.force import require_talent_allowed
from forcesheet.rules.force_and_destiny.morality import Redemption, Standing
from forcesheet.systems.force_and_destiny.models import (
    ConflictPreset,
    ForceSheet,
    ForceTable,
    Talent,
)
from forcesheet.systems.force_and_destiny.sessions import FALL, REDEMPTION


def derive(character: Character) -> dict[str, Any]:
    sheet = character.one(ForceSheet)
    roll = sheet.open_roll
    return {
        "alignment": sheet.standing.alignment.value,
        "wound_threshold": sheet.wound_threshold,
        "strain_threshold": sheet.strain_threshold,
        "force_dice": sheet.force_dice,
        "incapacitated": sheet.incapacitated,
        "committed": {one.value: one.amount for one in sheet.commitments},
        "open_roll": {"light": roll.pips.light, "dark": roll.pips.dark} if roll else None,
    }


def morality_in_play(character: Character) -> bool:
    """Until the character's first session, their player may choose the starting score."""
    if character.campaign.session is not None and character.present:
        return True
    return Attendance.objects.filter(character=character).exists()


def review(play: Play, character: Character, edit: Edit) -> None:
    sheet = character.one(ForceSheet)
    if not play.is_gm and sheet.conflict < edit.before.get("conflict", 0):
        raise Forbidden("Only a GM can lower Conflict.", field="conflict")
    was_fallen = edit.before.get("fallen", sheet.fallen)
    if "morality" in edit.before:
        _follow_morality(play, sheet, edit)
    if sheet.fallen != was_fallen and not edit.created and morality_in_play(character):
        (FALL if sheet.fallen else REDEMPTION).tell(play, character)
    if edit.created and "xp_total" not in edit.given:
        sheet.xp_total = max(0, sheet.xp)
    for change in play.recorder.changes():
        row = change.row
        if isinstance(row, Talent) and row.character_id == character.pk:
            gained = change.after or {}
            if gained.get("force") or (row.force and _ranks_rose(change.before, gained)):
                require_talent_allowed(True, sheet.force_rating)


def _ranks_rose(before: dict[str, Any] | None, after: dict[str, Any]) -> bool:
    return bool(after.get("ranks", 0) > (before or {}).get("ranks", 0))


def _follow_morality(play: Play, sheet: ForceSheet, edit: Edit) -> None:
    choosing_start = edit.created or not play.is_gm
    had_one = not edit.created and edit.before["morality"] is not None
    if not play.is_gm and had_one and morality_in_play(sheet.character):
        raise Forbidden("Only a GM can change a Morality that is in play.", field="morality")
    if ("fallen" in edit.given and (play.is_gm or edit.created)) or sheet.morality is None:
        return
    redemption = Redemption(play.campaign.one(ForceTable).redemption)
    was = Standing(None, sheet.fallen and not choosing_start)
    sheet.fallen = was.moved_to(sheet.morality, redemption).fallen


def furnish_table(campaign: Campaign) -> None:
    for preset in PRESETS:
        ConflictPreset.objects.create(campaign=campaign, name=preset.name, amount=preset.amount)
