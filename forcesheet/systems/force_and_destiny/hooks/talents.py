"""What talents do by the clock: charging Conflict, and becoming usable again."""

from forcesheet.campaigns.columns import Bounded
from forcesheet.campaigns.history.narration import listed
from forcesheet.campaigns.models import Character
from forcesheet.campaigns.play import Play
from forcesheet.rules.names import name_key
from forcesheet.systems.force_and_destiny import injuries
from forcesheet.systems.force_and_destiny.models import ForceSheet, Talent


def charge_conflict(play: Play, character: Character) -> None:
    sheet = character.one(ForceSheet)
    marked = {name_key(one.name): one for one in character.rows(Talent) if one.conflict}
    if not (marked and character.present and sheet.morality is not None):
        return
    column = sheet.column("conflict")
    assert isinstance(column, Bounded)
    # One full sheet must not keep the session from starting.
    sheet.conflict = min(int(column.high), sheet.conflict + len(marked))
    sheet.save()
    names = listed([one.name for one in marked.values()])
    play.tell(
        f"{character} gains {len(marked)} Conflict for knowing {names}, and has {sheet.conflict}.",
        character,
        tag="conflict",
    )


def refresh(character: Character, *periods: Talent.Period) -> None:
    for talent in character.rows(Talent):
        if talent.used and talent.once_per in periods:
            talent.used = False
            talent.save()


def encounter_ends(play: Play, character: Character) -> None:
    refresh(character, Talent.Period.ENCOUNTER)
    injuries.encounter_ends(play, character)


def scene_ends(play: Play) -> None:
    for character in play.characters():
        if character.rows(ForceSheet):
            encounter_ends(play, character)
