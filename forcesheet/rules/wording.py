"""How counts, minus signs and lines of text are written."""

import re

_AFTER_THE_NOUN = re.compile(r"[,(]| (?:of|in|for|to|per|on|at|with|left|spent|saved|used)\b")


def plural(count: float, one: str, many: str = "") -> str:
    """The word that goes with this count. `many` is for those that do not just add an s."""
    return one if count == 1 else many or f"{one}s"


def counted(count: int, one: str, many: str = "") -> str:
    """Such as “1 round” or “3 Force dice”."""
    return f"{count} {plural(count, one, many)}"


def agreeing(label: str, one: str, many: str) -> str:
    """The verb for a label: “Wounds go”, but “Cost in points goes”."""
    noun = _AFTER_THE_NOUN.split(label)[0].strip().lower()
    is_many = noun.endswith(("s", "dice")) and not noun.endswith(("ss", "us", "is", "species"))
    return many if is_many else one


def with_article(noun: str) -> str:
    """Such as “an item” or “an 8”."""
    return f"{'an' if re.match(r'(?i)[aeio8]|u(?!s|ni)|1[18]$', noun) else 'a'} {noun}"


def true_minus(arithmetic: str) -> str:
    """Every hyphen becomes a minus sign, so give it numbers and never someone's words."""
    return arithmetic.replace("-", "−")


def one_line(text: str) -> str:
    """Each line break, with the space around it, becomes one space."""
    return " ".join(filter(None, map(str.strip, text.splitlines())))


def single_spaced(text: str) -> str:
    """On one line, with one space between words."""
    return " ".join(text.split())
