"""Reads and checks uploaded files, before the campaign is locked."""

import base64
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from django.core.files.uploadedfile import UploadedFile

from forcesheet.accounts.limits import throttle_in_memory
from forcesheet.campaigns.columns import NAME_LENGTH, label_of
from forcesheet.campaigns.editing import edits
from forcesheet.campaigns.engine import access
from forcesheet.campaigns.forms import MOST_CHARACTERS, parse
from forcesheet.campaigns.history.narration import listed
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.models.tracking import Tracked
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.campaigns.systems import System, all_systems, systems_of
from forcesheet.campaigns.visibility import characters_for
from forcesheet.exchange import in_play, limits
from forcesheet.exchange.character_json import fields_of
from forcesheet.exchange.fitting import some_of
from forcesheet.exchange.formats import read_characters
from forcesheet.exchange.importing.action import (
    MOST_ENTRIES,
    MOST_EXPORTED,
    Arrival,
    placed,
    require_few,
)
from forcesheet.exchange.importing.marks import Statement, folded
from forcesheet.exchange.incoming import Incoming
from forcesheet.exchange.versions import as_exported
from forcesheet.rules.errors import BadInput, NotAllowed, NotFound, Refusal, TooLarge

IMPORTS_A_MINUTE = 300
MOST_SKIPPED = 50


def read_uploads(
    viewer: Member, files: Sequence["UploadedFile[bytes]"], target: Character | None, npc: bool
) -> list[Arrival]:
    """With a `target`, the one character in the files, or else their namesake, updates them.

    `npc` makes every new character a hidden non-player character.
    """
    throttle_in_memory("imports", str(viewer.user_id), IMPORTS_A_MINUTE, 60)
    if not files:
        raise BadInput("Choose a file to import.", field="file")
    if len(files) > limits.MOST_FILES:
        raise TooLarge(f"One import takes at most {limits.MOST_FILES} files.")
    if target and len(files) > 1:
        raise BadInput(f"An update takes one file, and this is {len(files)}.")
    systems = [system.key for system in systems_of(viewer.campaign)]
    arrivals: list[Arrival] = []
    for file in files:
        # One file needs no naming; among several, the reader must know which to mend.
        label = (file.name or "")[:100] if len(files) > 1 else ""
        try:
            limits.require_size(file.size or 0)
            found = read_characters(file.read(), systems, viewer.campaign)
        except Refusal as refusal:
            raise placed(refusal, label) from None
        if target and len(found) > 1:
            found = [_own_row(target, found)]
        if len(arrivals) + len(found) > MOST_CHARACTERS:
            raise TooLarge(f"A campaign holds {MOST_CHARACTERS} characters, and this is more.")
        fallback = "" if target else _name_from(file.name or "")
        for incoming in found:
            arrivals.append(_checked(viewer, incoming, label, fallback))
            is_export = all(one.statement.is_copy for one in arrivals)
            most = MOST_EXPORTED if is_export else MOST_ENTRIES
            require_few(sum(one.entries for one in arrivals), most)
    for arrival in arrivals:
        if target:
            aim(viewer, arrival, target)
        elif npc:
            arrival.sheet = arrival.sheet.model_copy(update={"npc": True, "revealed": False})
    return arrivals


def character_to_update(viewer: Member, pk: int | None) -> Character | None:
    if pk is None:
        return None
    for character in characters_for(viewer, archived=None):
        if character.pk == pk:
            access.require_right(viewer, ACTIONS["character.edit"], character)
            return character
    raise NotFound("There is no such character in this campaign.")


def aim(viewer: Member, arrival: Arrival, character: Character) -> None:
    """Make it an update of this character."""
    arrival.character = character.pk
    if then := as_exported(viewer, character, arrival.version):
        portrait = bytes(then.portrait.image) if then.portrait else None
        arrival.compare_with(Statement(fields_of(viewer, then), portrait).marks)


def _own_row(target: Character, party: list[Incoming]) -> Incoming:
    names = [str(one.fields.get("name", "")) for one in party]
    own = [one for one, name in zip(party, names, strict=True) if _same(name, target.name)]
    if not own:
        raise BadInput(f"The file has {some_of(names)}, but nobody called {target}.")
    if len(own) > 1:
        where = some_of([one.where for one in own])
        raise BadInput(f"The file has {target} more than once ({where}). Remove all but one.")
    # The first row carries what was left out of the whole file.
    others = f"Only {own[0].where} was read: the others are not {target}’s."
    return replace(own[0], skipped=[others, *party[0].skipped, *own[0].skipped])


def _name_from(file_name: str) -> str:
    words = " ".join(PurePath(file_name).stem.replace("_", " ").replace("-", " ").split())
    return (words[:1].upper() + words[1:])[:NAME_LENGTH] or "New character"


def _checked(viewer: Member, incoming: Incoming, label: str, fallback_name: str) -> Arrival:
    def place(path: str = "") -> str:
        text = ", ".join(filter(None, [label, incoming.place_of(path)]))
        return text if label else text[:1].upper() + text[1:]

    skipped = list(incoming.skipped)
    try:
        fields = _for_this_table(viewer, dict(incoming.fields), skipped)
        version = str(fields.pop("version", ""))[:40]
        if "name" not in fields and fallback_name:
            fields["name"] = fallback_name
            skipped.append(f"The file gives no name, so “{fallback_name}” is taken from its own.")
        sheet = parse(edits.NewCharacter, fields)
        played = in_play.for_this_table(viewer, incoming.in_play, skipped)
    except Refusal as refusal:
        raise placed(refusal, place(refusal.field)) from None
    given = {"sheet": sheet, "source": incoming.source or "a file", "place": place()}
    # The rules refuse a field by its bare name, which two systems may share.
    names = [path.rpartition(".")[2] for path in incoming.places]
    finer = {
        name: place(path)
        for name, path in zip(names, incoming.places, strict=True)
        if names.count(name) == 1
    }
    given |= {"places": finer, "in_play": played, "version": version}
    # Only a spreadsheet has cells, which may be blank.
    given["sparse"] = bool(incoming.places)
    image = incoming.portrait and base64.b64encode(incoming.portrait)
    try:
        arrival = parse(Arrival, given | {"portrait": image or None})
    except Refusal as refusal:
        arrival = parse(Arrival, given)
        skipped.append(f"{refusal.message} It was left out.")
    skipped = list(dict.fromkeys(skipped))
    rest = skipped[MOST_SKIPPED:]
    arrival.skipped = skipped[:MOST_SKIPPED] + ([f"There are {len(rest):,} more."] if rest else [])
    return arrival


def _for_this_table(viewer: Member, fields: dict[str, Any], skipped: list[str]) -> dict[str, Any]:
    """Without the systems that are off, or what this person may not write."""
    systems = [system for key, system in all_systems().items() if key in fields]
    off = [system for system in systems if not viewer.campaign.plays(system.key)]
    if isinstance(own := fields.pop("systems", None), list):
        own = _systems_on(viewer, own)
    if own:
        fields["systems"] = own
    if off and off == systems:
        raise _not_played(off)
    for system in systems:
        if system in off:
            del fields[system.key]
            skipped.append(f"The {system.name} sheet was left out: the campaign does not play it.")
        elif not viewer.is_gm and isinstance(fields[system.key], dict):
            fields[system.key] = _for_a_player(system.sheet.model, fields[system.key], skipped)
    return fields if viewer.is_gm else _for_a_player(Character, fields, skipped)


def _systems_on(viewer: Member, names: list[Any]) -> list[str]:
    keys = parse(edits.NewCharacter, {"systems": names}).given()["systems"] if names else []
    on = [key for key in all_systems() if key in keys and viewer.campaign.plays(key)]
    if keys and not on:
        raise _not_played([all_systems()[key] for key in keys])
    return on


def _not_played(systems: list[System]) -> Refusal:
    return NotAllowed(
        f"This is a {listed([system.name for system in systems])} character, and the campaign "
        "does not play that. A GM can turn it on in the campaign’s settings."
    )


def _for_a_player(
    model: type[Tracked], values: dict[str, Any], skipped: list[str]
) -> dict[str, Any]:
    for name in sorted(model.gm_only):
        if values.get(name):
            skipped.append(f"“{label_of(model.column(name))}” was left out: only a GM writes that.")
    return {name: value for name, value in values.items() if name not in model.gm_only}


def namesakes(viewer: Member, arrivals: Sequence[Arrival]) -> list[Character | None]:
    """For each arrival, a character of that name: their own first, then one they may edit."""
    free = sorted(
        characters_for(viewer),
        key=lambda one: (one.owner_id != viewer.pk, not access.may_edit(viewer, one)),
    )
    found: list[Character | None] = []
    for arrival in arrivals:
        name = dict(arrival.sheet)["name"]
        found.append(next((one for one in free if _same(one.name, name)), None))
        free = [one for one in free if one is not found[-1]]
    return found


def _same(*names: str) -> bool:
    plain = (unicodedata.normalize("NFKC", name).replace("’", "'") for name in names)
    return len(set(map(folded, plain))) == 1
