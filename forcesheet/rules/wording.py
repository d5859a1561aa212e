"""How counts, minus signs and lines of text are written."""


def plural(count: float, one: str, many: str = "") -> str:
    """The word that goes with this count. `many` is for those that do not just add an s."""
    return one if count == 1 else many or f"{one}s"


def counted(count: int, one: str, many: str = "") -> str:
    """Such as “1 round” or “3 Force dice”."""
    return f"{count} {plural(count, one, many)}"


def true_minus(arithmetic: str) -> str:
    """Every hyphen becomes a minus sign, so give it numbers and never someone's words."""
    return arithmetic.replace("-", "−")


def one_line(text: str) -> str:
    """Each line break, with the space around it, becomes one space."""
    return " ".join(filter(None, map(str.strip, text.splitlines())))


def single_spaced(text: str) -> str:
    """On one line, with one space between words."""
    return " ".join(text.split())
