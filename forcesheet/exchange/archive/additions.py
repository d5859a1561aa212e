"""The campaign's own catalogue entries in an archive, one on each line."""

from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from forcesheet.campaigns.models import Member
from forcesheet.catalogue.kinds import all_kinds
from forcesheet.catalogue.storing import Batch, rows_of
from forcesheet.exchange.archive.layout import CATALOGUE, damaged
from forcesheet.rules.errors import BadInput


class _Line(BaseModel):
    kind: str
    typed: bool
    entry: dict[str, Any]


def written(viewer: Member) -> Iterator[bytes]:
    kinds = [key for key, kind in all_kinds().items() if viewer.is_gm or not kind.gm_only]
    for row in rows_of(viewer.campaign, kinds):
        values = (to_json(row.kind), to_json(row.typed), row.content.encode())
        yield b'{"kind":%b,"typed":%b,"entry":%b}\n' % values


def checked(lines: Iterable[bytes]) -> Batch:
    batch = Batch()
    for number, text in enumerate(lines, 1):
        try:
            line = _Line.model_validate_json(text)
            kind = all_kinds()[line.kind]
            batch.add(kind, kind.checked(line.entry), typed=line.typed)
        except (ValidationError, KeyError, BadInput):
            raise damaged(f"line {number:,} of {CATALOGUE} is not a catalogue entry") from None
    return batch
