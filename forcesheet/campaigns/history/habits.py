"""What a character rolls most, so that their sheet can keep it at hand."""

import re
from collections import Counter
from collections.abc import Iterable

from forcesheet.campaigns.models import Audience, Character, Line
from forcesheet.campaigns.registry import Kind

LINES_READ = 200
ROW = 3
ROLLS = (Kind.ROLL, Kind.FORCE)


def times_rolled(character: Character, names: Iterable[str]) -> Counter[str]:
    """Counted in the latest lines that the whole party reads, so that it can tell no secret."""
    by_form = {form: name for name in names if (form := Line.search_form(name))}
    if not by_form:
        return Counter()
    # The character's own name is matched too, so that Cool Hand does not always roll Cool.
    forms = sorted({*by_form, Line.search_form(character.name)}, key=len, reverse=True)
    named = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, forms))})(?!\w)")
    lines = Line.objects.filter(character=character.pk, audience=Audience.PARTY)
    latest = lines.order_by("-event_id").values_list(
        "event_id", "event__kind", "event__undone", "folded"
    )
    rolled = {
        (event, form)
        for event, kind, undone, text in latest[:LINES_READ]
        if kind in ROLLS and not undone
        for form in named.findall(text)
    }
    return Counter(by_form[form] for _, form in rolled if form in by_form)


def most_rolled(character: Character, names: list[str], count: int) -> list[str]:
    """`names` come best first, which settles ties.

    The most rolled fill the first row of tiles. A row keeps the given order, so tiles seldom move.
    """
    times = times_rolled(character, names) if len(names) > min(count, ROW) else Counter()
    chosen = sorted(names, key=lambda name: -times[name])[:count]
    return sorted(chosen, key=lambda name: (chosen.index(name) // ROW, names.index(name)))
