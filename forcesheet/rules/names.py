"""When two names are the same. Stored keys are made with these, so the results cannot change."""

import re

from forcesheet.rules.wording import single_spaced


def name_key(name: str) -> str:
    """The same for "Force Push" and " force  PUSH". Punctuation counts."""
    return single_spaced(name.casefold())


def same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


def key_form(text: str) -> str:
    """The same for "Mind Trick", "mind-trick" and "mind_trick"."""
    return re.sub(r"[\W_]+", "_", text.casefold()).strip("_")
