"""When two names are the same. Stored keys are made with these, so the results cannot change."""

import re
from collections.abc import Container
from itertools import count

from forcesheet.rules.wording import single_spaced


def name_key(name: str) -> str:
    """The same for "Force Push" and " force  PUSH". Punctuation counts."""
    return single_spaced(name.casefold())


def same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


def key_form(text: str) -> str:
    """The same for "Mind Trick", "mind-trick" and "mind_trick"."""
    return re.sub(r"[\W_]+", "_", text.casefold()).strip("_")


def numbered(name: str, taken: Container[str], longest: int) -> str:
    """The name if its `name_key` is free, or else the next of "Guard 2", "Guard 3" and so on."""
    if name_key(name) not in taken:
        return name
    found = re.fullmatch(r"(.+) ([0-9]{1,3})", name)
    stem, last = (found[1], int(found[2])) if found else (name, 1)
    names = (f"{stem[: longest - len(str(n)) - 1]} {n}" for n in count(last + 1))
    return next(one for one in names if name_key(one) not in taken)
