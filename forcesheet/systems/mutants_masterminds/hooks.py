"""What the core asks of a sheet before an undo."""

from collections.abc import Iterator

from forcesheet.campaigns.models import Character
from forcesheet.systems.mutants_masterminds.models import (
    Trip,
)


def faults(character: Character) -> Iterator[str]:
    if len(character.rows(Trip)) > 1:
        yield f"{character} would have two courses waiting."
