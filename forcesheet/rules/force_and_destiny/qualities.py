"""A weapon's qualities and a character's talents, read from text as people type it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

_RATED = [
    "accurate",
    "inaccurate",
    "pierce",
    "breach",
    "vicious",
    "linked",
    "cumbersome",
    "unwieldy",
]
_KNOWN = re.compile(
    rf"\b(?:({'|'.join(_RATED)})(?![a-z])(?:[\s:(+]*([0-9]{{1,2}})\b\)?)?"
    r"|(auto\W*fire|stun\W*damage|stun\W*setting)\b)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Qualities:
    accurate: int = 0
    inaccurate: int = 0
    pierce: int = 0
    breach: int = 0
    vicious: int = 0
    linked: int = 0
    cumbersome: int = 0
    unwieldy: int = 0
    autofire: int = 0
    stundamage: int = 0
    stunsetting: int = 0
    #: Those that are the table's to apply, as they were written.
    others: tuple[str, ...] = ()


@lru_cache(maxsize=1024)
def read_qualities(text: str) -> Qualities:
    """A quality without a rating has 1, and one that is listed twice adds up."""
    ratings: dict[str, int] = {}
    for rated, rating, unrated in _KNOWN.findall(text):
        name = re.sub(r"\W", "", rated or unrated).casefold()
        ratings[name] = ratings.get(name, 0) + int(rating or 1)
    rest = (part.strip(" .") for part in re.split("[,;]", _KNOWN.sub(",", text)))
    others = tuple(one for one in rest if re.search(r"\w", one) and one.casefold() != "and")
    return Qualities(**ratings, others=others)


def ranks_in(talent: str, talents: Iterable[tuple[str, int]]) -> int:
    """Over every row of that name. A stat block writes the ranks in it, as "Adversary 2"."""
    pattern = re.compile(rf"{talent}(?:[ :(x×]*([0-9]{{1,2}})\)?)?", re.IGNORECASE)
    found = ((pattern.fullmatch(" ".join(name.split())), ranks) for name, ranks in talents)
    return sum(int(named[1] or ranks) for named, ranks in found if named)
