"""What a character rolls most, so that their sheet can keep it at hand."""

import re
from collections import Counter
from collections.abc import Iterable

from django.db.models import QuerySet

from forcesheet.campaigns.models import Audience, Character, Line
from forcesheet.campaigns.prepared import prepared
from forcesheet.campaigns.registry import Kind

LINES_READ = 200
ROW = 3
ROLLS = (Kind.ROLL, Kind.FORCE)


@prepared
def _latest_rolls(*, character: int) -> QuerySet[Line]:
    told = Line.objects.filter(character=character, audience=Audience.PARTY)
    latest = told.order_by("-event_id").values("pk")[:LINES_READ]
    rolls = Line.objects.filter(pk__in=latest, event__kind__in=ROLLS, event__undone=False)
    return rolls.only("event", "folded")


def times_rolled(character: Character, names: Iterable[str]) -> Counter[str]:
    """Counted in the latest lines that the whole party reads, so that it can tell no secret."""
    by_form = {form: name for name in names if (form := Line.search_form(name))}
    if not by_form:
        return Counter()
    # The character's own name is matched too, so that Cool Hand does not always roll Cool.
    forms = sorted({*by_form, Line.search_form(character.name)}, key=len, reverse=True)
    named = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, forms))})(?!\w)")
    lines = _latest_rolls(character=character.pk)
    rolled = {(line.event_id, form) for line in lines for form in named.findall(line.folded)}
    return Counter(by_form[form] for _, form in rolled if form in by_form)


def most_rolled(character: Character, names: list[str], count: int) -> list[str]:
    """`names` come best first, which settles ties.

    The most rolled fill the first row of tiles. A row keeps the given order, so tiles seldom move.
    """
    times = times_rolled(character, names) if len(names) > min(count, ROW) else Counter()
    chosen = sorted(names, key=lambda name: -times[name])[:count]
    return sorted(chosen, key=lambda name: (chosen.index(name) // ROW, names.index(name)))
