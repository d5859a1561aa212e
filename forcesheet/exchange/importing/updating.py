"""Decides what a file changes on a character who is already in play."""

import json
from typing import Any

from django.db.models import Q

from forcesheet.campaigns.blocks import Block, RowList, RowMap
from forcesheet.campaigns.columns import Bounded, label_of
from forcesheet.campaigns.forms import Form
from forcesheet.campaigns.models import Change, Character
from forcesheet.campaigns.narration import in_words
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind
from forcesheet.campaigns.systems import all_systems
from forcesheet.campaigns.tracking import Tracked
from forcesheet.exchange.importing import merging
from forcesheet.exchange.models import LastImport
from forcesheet.systems.force_and_destiny.models import ForceSheet
from forcesheet.systems.force_and_destiny.review import morality_in_play

ACTION = "character.import"

#: How the character is doing, which no file knows better than the table. So is all of `gm_sets`.
CONDITION = {
    "force_and_destiny": {
        "wounds",
        "strain",
        "conflict",
        "triggered",
        "critical_injuries",
        "xp_log",
    },
    "spycraft": {"vitality", "wounds", "subdual", "stress", "action_dice"},
    "gurps": {"hp", "fp", "force_fp", "dark_side_points"},
}
#: Numbers that people keep by typing, so that typing over one is play.
TALLIES = {"credits", "xp", "xp_total", "morality", "points_total", "other_points"}


class Update:
    """`edit` is the body for `CharacterEdit`; `kept` says where the sheet overrules the file."""

    def __init__(self, play: Play, character: Character, file: Form, source: str) -> None:
        self._play, self._character = play, character
        earlier = [row for row in character.rows(LastImport) if row.source == source]
        self._record = earlier[0] if earlier else LastImport(character=character, source=source)
        self.memory = merging.Memory(self._record.recall())
        self._played = _changed_in_play(character)
        self.kept: list[str] = []
        given = file.given()
        blocks = {key: given.pop(key).given() for key in all_systems() if key in given}
        self.edit = self._columns("", character, given, set())
        for key, values in blocks.items():
            self.edit[key] = self._block(key, all_systems()[key].sheet, values)

    def remember(self) -> None:
        self._record.marks = json.dumps(self.memory.now, separators=(",", ":"), sort_keys=True)
        self._record.save()

    def _block(self, key: str, block: Block, values: dict[str, Any]) -> dict[str, Any]:
        character, sheet = self._character, self._character.one(block.model)
        condition = set(CONDITION.get(key, ()))
        edit: dict[str, Any] = {}
        if isinstance(sheet, ForceSheet):
            if sheet.morality is not None and morality_in_play(character):
                condition.add("morality")
            edit |= self._experience(key, sheet, values)
        columns = {
            name: value
            for name, value in values.items()
            if name not in block.collections and name not in edit
        }
        edit |= self._columns(key, sheet, columns, condition)
        played_rows = {(model, row) for model, row, _ in self._played}
        for name, rows in block.collections.items():
            if name not in values or name in condition:
                continue
            memory, path, given = self.memory, f"{key}/{name}", values[name]
            if isinstance(rows, RowList):
                is_gm = self._play.is_gm
                edit[name] = merging.merge_list(memory, path, rows, character, given, is_gm)
            elif isinstance(rows, RowMap):
                edit[name] = merging.merge_map(memory, path, rows, character, given, played_rows)
            else:
                edit[name] = merging.merge_set(memory, path, rows.read(character, True), given)
        return edit

    def _columns(
        self, path: str, row: Tracked, values: dict[str, Any], condition: set[str]
    ) -> dict[str, Any]:
        edit = {}
        for name, value in values.items():
            is_news = self.memory.is_news(f"{path}/{name}", value)
            if name in row.gm_only and not self._play.is_gm:
                # The edit refuses it. Comparing first would tell a player the secret.
                edit[name] = value
            elif value == getattr(row, name):
                continue
            elif name not in condition | row.gm_sets and (is_news or self._was_typed(row, name)):
                edit[name] = value
            else:
                self._keep(row, name, value)
        return edit

    def _was_typed(self, row: Tracked, name: str) -> bool:
        """A score that was only typed over, between sessions, is the file's to decide."""
        is_score = isinstance(row.column(name), Bounded) and name not in TALLIES
        return is_score and (row._meta.label_lower, row.pk, name) not in self._played

    def _experience(self, path: str, sheet: ForceSheet, values: dict[str, Any]) -> dict[str, int]:
        """XP is often earned here and spent in the generator, so the two are merged apart."""
        if not {"xp", "xp_total"} <= values.keys():
            return {}
        earned, spent = values["xp_total"], values["xp_total"] - values["xp"]
        if not self.memory.is_news(f"{path}/xp_total", earned):
            self._keep(sheet, "xp_total", earned)
            earned = sheet.xp_total
        if not self.memory.is_news(f"{path}/xp_spent", spent):
            spent = sheet.xp_total - sheet.xp
        return {"xp_total": earned, "xp": earned - spent}

    def _keep(self, row: Tracked, name: str, in_file: Any) -> None:
        column, held = row.column(name), getattr(row, name)
        if held == in_file:
            return
        if isinstance(held, str):
            self.kept.append(f"{label_of(column)} stays as it is here.")
        else:
            here, there = in_words(column, held), in_words(column, in_file)
            self.kept.append(f"{label_of(column)}: {here} here, {there} in the file.")


def _changed_in_play(character: Character) -> set[tuple[str, int, str]]:
    """Model, row and column of whatever an action of the game, or an edit in a session, changed."""
    standing = Change.objects.filter(character=character, event__undone=False, event__undoes=None)
    between_sessions = Q(event__kind=Kind.EDIT, event__session=None)
    changes = standing.exclude(between_sessions | Q(event__action=ACTION))
    return set(changes.values_list("model", "row", "field").distinct())
