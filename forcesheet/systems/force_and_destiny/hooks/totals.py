"""Keeps the sheet's stored totals in step with its modifiers.

A total can always be written, so it is never worked out afresh. The sheet remembers how much of
it came from modifiers, and it moves by as much as they do.
"""

from collections.abc import Collection, Iterator

from forcesheet.campaigns.blocks import Edit
from forcesheet.campaigns.columns import Bounded
from forcesheet.campaigns.models import Character
from forcesheet.campaigns.play import Play
from forcesheet.rules.errors import BadInput
from forcesheet.rules.force_and_destiny import bonus_lines
from forcesheet.rules.force_and_destiny.skills import SKILLS, skill_name
from forcesheet.rules.modifiers import total
from forcesheet.systems.force_and_destiny import commitments
from forcesheet.systems.force_and_destiny.collapse import tell_collapse
from forcesheet.systems.force_and_destiny.models import ForceSheet, SkillRanks
from forcesheet.systems.force_and_destiny.models.carriers import Carrier
from forcesheet.systems.force_and_destiny.models.sheet import MOST_COUNTED
from forcesheet.systems.force_and_destiny.stats.modifiers import (
    TOTALS,
    counted_terms,
    modifiers_of,
)

_BEARING_ON_TOTALS = frozenset(
    {"talents", "abilities", "force_powers", "critical_injuries", "weapons", "armor", "gear"}
    | {*TOTALS, "species_key", "career_key"}
)


def _counts(character: Character) -> Iterator[tuple[str, int]]:
    """Lazily and characteristics first, so that soak sees a Brawn that has just moved."""
    sheet, applied = character.one(ForceSheet), modifiers_of(character)
    for name in TOTALS:
        count = total(counted_terms(sheet, applied, name))
        yield name, max(-MOST_COUNTED, min(MOST_COUNTED, count))


def _bounds(sheet: ForceSheet, name: str) -> tuple[int, int]:
    column = sheet.column(name)
    assert isinstance(column, Bounded)
    return int(column.low), int(column.high)


def _recount(character: Character, staying: Collection[str]) -> None:
    sheet = character.one(ForceSheet)
    for name, count in _counts(character):
        cut_off = 0
        if name not in staying:
            low, high = _bounds(sheet, name)
            moved = getattr(sheet, name) + count - getattr(sheet, f"counted_{name}")
            setattr(sheet, name, max(low, min(high, moved)))
            # What a total had no room for is not given back when its modifier goes.
            cut_off = moved - getattr(sheet, name)
        setattr(sheet, f"counted_{name}", count - cut_off)


def follow(play: Play, character: Character) -> None:
    """Call it after an action has saved rows that may carry modifiers."""
    sheet = character.one(ForceSheet)
    was_down, rating = sheet.incapacitated, sheet.force_rating
    _recount(character, ())
    sheet.save()
    if sheet.force_rating < rating:
        commitments.release_excess(play, sheet)
    tell_collapse(play, sheet, was_down)


def keep(character: Character) -> None:
    """Take the totals as already including the rows' modifiers, as linking a sheet does."""
    _recount(character, TOTALS)
    character.one(ForceSheet).save()


def review(play: Play, character: Character, edit: Edit) -> None:
    """A total that the edit gives stays as given. Linking a sheet moves none."""
    if not edit.given & _BEARING_ON_TOTALS:
        return
    _refuse_unreadable(play, character)
    sheet = character.one(ForceSheet)
    was_linked = any(edit.before.get(n, getattr(sheet, n)) for n in ("species_key", "career_key"))
    rating, relinked = sheet.force_rating, was_linked != sheet.linked
    _recount(character, TOTALS if relinked else edit.given)
    if sheet.force_rating < rating:
        commitments.release_excess(play, sheet)


def _refuse_unreadable(play: Play, character: Character) -> None:
    for change in play.recorder.changes():
        row, text = change.row, (change.after or {}).get("modifiers")
        if not (text and isinstance(row, Carrier) and row.character_id == character.pk):
            continue
        known = {"", *SKILLS, *(one.key for one in character.rows(SkillRanks))}
        for line in filter(str.strip, text.splitlines()):
            skill = bonus_lines.read_line(line).skill
            # A data set may have skills of its own.
            if skill not in known and not getattr(row, "key", ""):
                why = f"{character} has no skill called “{skill_name(skill)[:60]}”."
                raise BadInput(why, field="modifiers")


def faults(character: Character) -> Iterator[str]:
    sheet = character.one(ForceSheet)
    for name, count in _counts(character):
        low, high = _bounds(sheet, name)
        value = getattr(sheet, name)
        if value != max(low, min(high, value + count - getattr(sheet, f"counted_{name}"))):
            what = sheet.column(name).verbose_name
            yield f"{character}’s {what} would no longer match their talents and gear."
