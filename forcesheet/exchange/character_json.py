"""forcesheet's own character file: versioned JSON that imports again without loss."""

import base64
import json
from typing import Any

from pydantic import Base64Bytes, Field

from forcesheet.campaigns.blocks import Block, RowList, read_columns
from forcesheet.campaigns.forms import Form, Reason, parse
from forcesheet.campaigns.forms.from_models import editable
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.systems import systems_of
from forcesheet.exchange.download import Download
from forcesheet.exchange.in_play import InPlay, taken_from
from forcesheet.exchange.incoming import Incoming
from forcesheet.exchange.versions import versions_of
from forcesheet.rules.errors import BadInput

FORMAT = "forcesheet-character"
VERSION = 2


class CharacterFile(Form):
    format: str
    version: int
    character: dict[str, Any]
    sheet_version: str = ""
    portrait: Base64Bytes | None = None
    in_play: InPlay = Field(default_factory=dict)
    left_out: list[Reason] = Field(default_factory=list, max_length=1_000)


def fields_of(viewer: Member, character: Character) -> dict[str, Any]:
    """What would make this character again. `character` is as the viewer sees them."""
    fields = read_columns(character, editable(Character), viewer.is_gm)
    fields["systems"] = [system.key for system in systems_of(character)]
    for system in systems_of(character.campaign):
        fields[system.key] = _entered(system.sheet, character, viewer.is_gm)
    return fields


def export_character(viewer: Member, character: Character) -> Download:
    rows, left_out = taken_from(character)
    image = character.portrait.image if character.portrait else None
    document = {
        "format": FORMAT,
        "version": VERSION,
        "sheet_version": versions_of(viewer, [character])[character.pk],
        "character": fields_of(viewer, character),
        "in_play": rows,
        "left_out": left_out,
        "portrait": base64.b64encode(image).decode() if image else None,
    }
    text = json.dumps(document, ensure_ascii=False, indent=2) + "\n"
    return Download(character.name, "json", "application/json", text.encode())


def _entered(block: Block, character: Character, is_gm: bool) -> dict[str, Any]:
    """A block as an edit would give it: with no ids, and nothing that is worked out."""
    values = read_columns(character.one(block.model), block.columns, is_gm)
    for name, rows in block.collections.items():
        if isinstance(rows, RowList):
            names = editable(rows.model)
            values[name] = [read_columns(row, names, is_gm) for row in character.rows(rows.model)]
        else:
            values[name] = rows.read(character, is_gm)
    return values


def read(document: dict[str, Any]) -> list[Incoming] | None:
    if document.get("format") != FORMAT:
        return None
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise BadInput("This forcesheet character does not say which version it is.")
    if version > VERSION:
        raise BadInput(
            f"This character is from a newer forcesheet (format {str(version)[:9]}; this one "
            f"reads up to {VERSION}). Upgrade this installation, then import it."
        )
    file = parse(CharacterFile, document)
    skipped = [f"The {one} stays in the campaign that it was part of." for one in file.left_out]
    fields = file.character | {"version": file.sheet_version}
    return [Incoming(fields, "forcesheet", file.portrait, skipped, in_play=file.in_play)]
