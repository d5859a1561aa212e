"""Fills the systems' charts with one viewer's knowledge of the history."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from forcesheet.campaigns.charts import Chart, Guide, Reading
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.systems import systems_of
from forcesheet.campaigns.visibility import lines_for
from forcesheet.chronicle.presence import Presence
from forcesheet.chronicle.sessions import Span
from forcesheet.chronicle.values import Column

MOST_STEPS = 200


@dataclass(frozen=True)
class Moment:
    """One place along a chart, and one row of its table."""

    label: str
    #: Under the axis, where there is room.
    tick: str
    session: int
    #: By character.
    values: dict[int, int]
    #: The event that it stands for, when it is not the whole session.
    event: int | None = None


@dataclass(frozen=True)
class Plot:
    key: str
    chart: Chart
    characters: list[Character]
    moments: list[Moment]
    all_guides: Sequence[Guide]
    #: The session had more changes than are shown.
    cut_short: bool = False

    @property
    def extent(self) -> tuple[int, int]:
        """From 0 or less, to the first guide above the highest value."""
        if self.chart.scale:
            return self.chart.scale[0], self.chart.scale[-1]
        values = [0, *(value for moment in self.moments for value in moment.values.values())]
        highest = max(1, *values)
        above = [guide.low for guide in self.all_guides if guide.low > highest]
        return min(values), min(above, default=highest)

    @property
    def uneventful(self) -> bool:
        """A session in which the value never moved has only its two ends."""
        return self.chart.reading is Reading.RUNNING and len(self.moments) == 2

    @property
    def guides(self) -> list[Guide]:
        return [guide for guide in self.all_guides if guide.low <= self.extent[1]]


def plots_of(
    viewer: Member,
    characters: list[Character],
    spans: list[Span],
    *,
    earlier: Span | None,
    focus: Span,
) -> Iterator[Plot]:
    """`earlier` is the session before `spans`; `focus`, the one to follow event by event."""
    presence = Presence(viewer, characters)
    for system in systems_of(viewer.campaign):
        for chart in system.charts:
            charted = [
                character
                for character in characters
                if character.plays(system.key) and chart.applies(character)
            ]
            if not charted:
                continue
            column = Column(viewer, presence, charted, system.sheet.model, chart.column)
            cut_short = False
            if chart.reading is Reading.CLOSING:
                moments = _closing(column, spans)
            elif chart.reading is Reading.GAINED:
                moments = _gained(column, spans, earlier)
            else:
                moments, cut_short = _running(column, focus)
            shown = [one for one in charted if any(one.pk in each.values for each in moments)]
            if shown:
                key, guides = f"{system.key}-{chart.column}", chart.guides(viewer.campaign)
                yield Plot(key, chart, shown, moments, guides, cut_short)


def _after(column: Column, events: list[int], **how: bool) -> dict[int, dict[int, int]]:
    by_event: dict[int, dict[int, int]] = {event: {} for event in events}
    for (event, character), value in column.at(events, **how).items():
        if value is not None:
            by_event[event][character] = value
    return by_event


def _whole(span: Span, values: dict[int, int]) -> Moment:
    label = f"Session {span.number}{' so far' if span.is_open else ''}"
    return Moment(label, str(span.number), span.number, values)


def _closing(column: Column, spans: list[Span]) -> list[Moment]:
    start = spans[0].first_event
    values = _after(column, [start, *(span.last_event for span in spans)])
    opening = Moment("At the start", "", spans[0].number, values[start], start)
    return [opening, *(_whole(span, values[span.last_event]) for span in spans)]


def _gained(column: Column, spans: list[Span], earlier: Span | None) -> list[Moment]:
    ends = [span.last_event for span in spans]
    left = _after(column, [*ends, earlier.last_event] if earlier else ends)
    held = _after(column, ends, just_before=True)
    carried = left[earlier.last_event] if earlier else {}
    moments = []
    for span in spans:
        reached = (left if span.is_open else held)[span.last_event]
        moments.append(_whole(span, {pk: n - carried.get(pk, 0) for pk, n in reached.items()}))
        carried = left[span.last_event]
    return moments


def _running(column: Column, span: Span) -> tuple[list[Moment], bool]:
    changes = column.changes_between(span.first_event, span.last_event, MOST_STEPS + 1)
    cut_short = len(changes) > MOST_STEPS
    start = changes[0].event_id if cut_short else span.first_event
    steps: dict[int, dict[int, int]] = {}
    for change in changes:
        if change.event_id > start and change.character_id and change.after is not None:
            steps.setdefault(change.event_id, {})[change.character_id] = change.after
    # In reverse, so that the first line about a character is the one kept.
    lines = lines_for(column.viewer).filter(event__in=steps).order_by("-pk")
    told = {
        (event, who): text for event, who, text in lines.values_list("event", "character", "text")
    }
    bounds = _after(column, [start, span.last_event])
    opening, closing = "Earlier" if cut_short else "Start", "Now" if span.is_open else "End"
    moments = [Moment(opening, opening, span.number, bounds[start], start)]
    for event, values in steps.items():
        label = " ".join(told[event, who] for who in values if (event, who) in told)
        moments.append(Moment(label or "A change", "", span.number, values, event))
    return [*moments, Moment(closing, closing, span.number, bounds[span.last_event])], cut_short
