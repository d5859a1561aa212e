"""Finding entries by the words of their names."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Generic

from forcesheet.campaigns.models import Campaign
from forcesheet.catalogue.kinds import E, Kind, folded

PAGE = 50


@dataclass(frozen=True)
class Found(Generic[E]):
    entries: list[E]
    total: int
    #: Where the next page starts, if there is one.
    next: int | None


def search(
    kind: Kind[E], campaign: Campaign, text: str = "", start: int = 0, most: int = PAGE
) -> Found[E]:
    """Entries with every word of `text`, by name; names that begin with it come first."""
    wanted = folded(text[:200])
    # Only the page's own entries are read whole.
    index = _built_in_words(kind) | dict(kind.additions(campaign).values_list("key", "words"))
    parts = wanted.split()
    matches = sorted(
        (not words.startswith(wanted), words, key)
        for key, words in index.items()
        if all(part in words for part in parts)
    )
    end = start + most
    entries = kind.many(campaign, [key for *_, key in matches[start:end]])
    return Found(list(entries.values()), len(matches), end if end < len(matches) else None)


@cache
def _built_in_words(kind: Kind[Any]) -> dict[str, str]:
    return {key: kind.words(entry) for key, entry in kind.built_in.items()}
