"""What every reader of character files returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Incoming:
    """One character as a file gave them, not yet checked. Their name finds them on re-import."""

    #: The body that `campaigns.editing.NewCharacter` takes. Leave out what the file does not say.
    #: Blocks of systems that the campaign does not play are dropped later, with a sentence.
    fields: Mapping[str, Any]
    #: The format, as the preview names it: "OggDude".
    source: str = ""
    #: The image as it was in the file.
    portrait: bytes | None = None
    #: Sentences on what was left out.
    skipped: Sequence[str] = ()
    #: The place in the file, which starts an error about this character: "row 4".
    where: str = ""
    #: Finer places, by a field's dotted path or the start of it: {"gurps.st": "row 4, column C"}.
    places: Mapping[str, str] = field(default_factory=dict)
    #: Rows that play made, as `in_play` describes. A new character gets them; an update does not.
    in_play: dict[str, list[dict[str, Any]]] = field(default_factory=dict)

    def place_of(self, path: str) -> str:
        while path and path not in self.places:
            path = path.rpartition(".")[0]
        return self.places.get(path, self.where)
