"""Where in a long history a search need look.

Lines never change, so the words of a finished stretch of events are listed once, by the first
search that meets it. The lists only rule stretches out: what matches, and who may read it, is still
decided on the lines.
"""

from contextlib import suppress

from django.db import IntegrityError, transaction
from django.db.models import Max, Q

from forcesheet.campaigns.models import Event, Line, Stretch

STRETCH = 500


def spans_to_search(campaign: int, text: str) -> list[Q]:
    """Ranges of events, newest first, outside which nothing holds every word of the text."""
    words = Line.search_form(text).split()
    if not words:
        return [Q()]
    listed_to = _list_finished_stretches(campaign)
    likely = Stretch.objects.filter(campaign=campaign, through__lte=listed_to)
    for word in words:
        likely = likely.filter(words__contains=word)
    spans = [{"pk__gt": listed_to}]
    for after, through in likely.order_by("-through").values_list("after", "through"):
        if spans[-1]["pk__gt"] == through:
            spans[-1]["pk__gt"] = after
        else:
            spans.append({"pk__gt": after, "pk__lte": through})
    return [Q(**span) for span in spans]


def _list_finished_stretches(campaign: int) -> int:
    """Returns the id of the last event that is in a stretch."""
    after: int = Stretch.objects.filter(campaign=campaign).aggregate(
        last=Max("through", default=0)
    )["last"]
    events = Event.objects.filter(campaign=campaign).order_by("pk")
    while len(ids := events.filter(pk__gt=after).values_list("pk", flat=True)[:STRETCH]) == STRETCH:
        through = max(ids)
        texts = Line.objects.filter(event__in=list(ids)).values_list("folded", flat=True)
        words = " ".join({word for text in texts for word in text.split()})
        # Another search may have listed it meanwhile.
        with suppress(IntegrityError), transaction.atomic():
            Stretch.objects.create(campaign_id=campaign, after=after, through=through, words=words)
        after = through
    return after
