"""Where in a long history a search need look.

Words are never added to an old event, so those of a finished stretch are listed once, with the
marks of its kinds, by the first search that meets it. The lists only rule stretches out: what
matches, and who may read it, is still decided on the events.
"""

from contextlib import suppress

from django.db import IntegrityError, transaction
from django.db.models import Max, Q

from forcesheet.campaigns.history.topics import marks_for, marks_in
from forcesheet.campaigns.models import Event, Line, Stretch
from forcesheet.turns import unless_busy

STRETCH = 500


def spans_to_search(campaign: int, text: str, kind: str | None = None) -> list[Q]:
    """Ranges of events, newest first, outside which nothing of that kind holds every word."""
    words = Line.search_form(text).split()
    if not words and not kind:
        return [Q()]
    listed_to = _list_finished_stretches(campaign)
    likely = Stretch.objects.filter(campaign=campaign, through__lte=listed_to)
    for word in words:
        likely = likely.filter(words__contains=word)
    if kind:
        marked = (Q(marks__contains=f" {mark} ") for mark in marks_for(kind))
        likely = likely.filter(Q(*marked, _connector=Q.OR))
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
        listed = events.filter(pk__gt=after, pk__lte=through)
        texts = Line.objects.filter(event__in=listed).values_list("folded", flat=True)
        words = " ".join({word for text in texts for word in text.split()})
        marks = f" {' '.join(marks_in(listed))} "
        stretch = Stretch(
            campaign_id=campaign, after=after, through=through, words=words, marks=marks
        )
        # Another search may have listed it meanwhile. What stays unlisted is searched in full.
        with unless_busy(), suppress(IntegrityError), transaction.atomic():
            stretch.save()
        if stretch.pk is None:
            break
        after = through
    return after
