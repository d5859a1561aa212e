"""What follows from an edit of the sheet, and which edits are a GM's alone."""

from typing import Any

from forcesheet.campaigns.blocks import Edit
from forcesheet.campaigns.models import Campaign, Character
from forcesheet.campaigns.play import Play
from forcesheet.rules.errors import Forbidden
from forcesheet.rules.force_and_destiny.conflict import PRESETS
from forcesheet.rules.force_and_destiny.force import require_talent_allowed
from forcesheet.rules.force_and_destiny.morality import DARK_BELOW, Redemption, Standing
from forcesheet.systems.force_and_destiny import commitments
from forcesheet.systems.force_and_destiny.hooks import totals
from forcesheet.systems.force_and_destiny.hooks.sessions import FALL, REDEMPTION
from forcesheet.systems.force_and_destiny.models import (
    ConflictPreset,
    ForceSheet,
    ForceTable,
    Talent,
)
from forcesheet.systems.force_and_destiny.stats.derived import morality_in_play


def review(play: Play, character: Character, edit: Edit) -> None:
    sheet = character.one(ForceSheet)
    if not play.is_gm and sheet.conflict < edit.before.get("conflict", 0):
        raise Forbidden("Only a GM can lower Conflict.", field="conflict")
    if edit.created and sheet.adversary:
        sheet.morality = sheet.morality if "morality" in edit.given else None
        sheet.force_rating = sheet.force_rating if "force_rating" in edit.given else 0
    was_fallen = edit.before.get("fallen", sheet.fallen)
    if "morality" in edit.before:
        _follow_morality(play, sheet, edit)
    if sheet.fallen != was_fallen and not edit.created and morality_in_play(character):
        (FALL if sheet.fallen else REDEMPTION).tell(play, character)
    if edit.created and "xp_total" not in edit.given:
        sheet.xp_total = max(0, sheet.xp)
    if "force_rating" in edit.before:
        commitments.release_excess(play, sheet)
    totals.review(play, character, edit)
    commitments.follow_renames(play, sheet)
    for change in play.recorder.changes():
        row = change.row
        if isinstance(row, Talent) and row.character_id == character.pk:
            gained = change.after or {}
            if gained.get("force") or (row.force and _ranks_rose(change.before, gained)):
                require_talent_allowed(True, sheet.force_rating)


def _ranks_rose(before: dict[str, Any] | None, after: dict[str, Any]) -> bool:
    return bool(after.get("ranks", 0) > (before or {}).get("ranks", 0))


def _follow_morality(play: Play, sheet: ForceSheet, edit: Edit) -> None:
    before = None if edit.created else edit.before["morality"]
    in_play = before is not None and morality_in_play(sheet.character)
    if in_play and not play.is_gm:
        raise Forbidden("Only a GM can change a Morality that is in play.", field="morality")
    if ("fallen" in edit.given and (play.is_gm or edit.created)) or sheet.morality is None:
        return
    redemption = Redemption(play.campaign.one(ForceTable).redemption)
    # A starting score replaces the last one tried, but not a status that the GM set by hand.
    set_by_hand = not edit.created and (before is None or before >= DARK_BELOW)
    was = Standing(None, sheet.fallen and (in_play or set_by_hand))
    sheet.fallen = was.moved_to(sheet.morality, redemption).fallen


def furnish_campaign(campaign: Campaign) -> None:
    for preset in PRESETS:
        ConflictPreset.objects.create(campaign=campaign, name=preset.name, amount=preset.amount)
