"""What a file holds and a sheet does not is told to the player, never dropped in silence."""

from collections.abc import Iterable, Mapping

from forcesheet.campaigns.history.narration import listed

#: More than a real character has of any one kind.
MOST_LISTED = 60
NO_PLACE = "These parts of the file have no place on the sheet"


def sentences(kinds: Mapping[str, Iterable[str]]) -> list[str]:
    """One for each kind that has any names: "What became of them: A, B and C."."""
    told = []
    for what, given in kinds.items():
        names = [name[:60] for name in dict.fromkeys(given) if name]
        if (rest := len(names) - MOST_LISTED) > 1:
            names[MOST_LISTED:] = [f"{rest:,} more"]
        if names:
            told.append(f"{what}: {listed(names)}.")
    return told
