"""Charts for the party or one character, each with the same figures as a table."""

import json
from dataclasses import asdict, dataclass
from functools import cached_property

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.views.decorators.http import require_safe

from forcesheet.accounts.models import User
from forcesheet.campaigns.charts import Reading
from forcesheet.campaigns.forms import Form, Id
from forcesheet.campaigns.history.timeline import SessionNumber
from forcesheet.campaigns.systems import systems_of
from forcesheet.campaigns.visibility import unspent_for, view_campaign
from forcesheet.chronicle.plots import Moment, Plot, plots_of
from forcesheet.chronicle.sessions import spans_until
from forcesheet.pages.chronicle.addresses import query_of, read_query
from forcesheet.pages.rendering import live_page, signed_in
from forcesheet.rules.errors import NotFound

#: As many sessions as a phone can tell apart.
WINDOW = 30


class ChartQuery(Form):
    character: Id | None = None
    until: SessionNumber | None = None
    session: SessionNumber | None = None


@dataclass(frozen=True)
class Figure:
    plot: Plot
    history: str

    @property
    def is_running(self) -> bool:
        return self.plot.chart.reading is Reading.RUNNING

    @cached_property
    def rows(self) -> list[tuple[str, str]]:
        """Each moment's label and cells. A template's loop costs several times as much."""
        return [
            (moment.label, format_html_join("", "<td>{}</td>", self._cells(moment)))
            for moment in self.plot.moments
        ]

    @property
    def drawing(self) -> str:
        """For static/js/charts.js, which takes a point's words and link from its table cell."""
        plot = self.plot
        return json.dumps(
            {
                "reading": plot.chart.reading,
                "extent": plot.extent,
                "scale": plot.chart.scale,
                "guides": [asdict(guide) for guide in plot.guides],
                "ticks": [moment.tick for moment in plot.moments],
                "series": [
                    {"name": one.name, "values": [each.values.get(one.pk) for each in plot.moments]}
                    for one in plot.characters
                ],
            }
        )

    def _cells(self, moment: Moment) -> list[tuple[str]]:
        link = f"{self.history}?session={moment.session}"
        if moment.event:
            link += f"&before={moment.event + 1}"
        # The event that opens a session is about no one in particular.
        opening = moment is self.plot.moments[0] and moment.event
        return [
            (format_html('<a href="{}">{}</a>', link if opening else f"{link}&character={pk}", n),)
            if (n := moment.values.get(pk)) is not None
            else ("",)
            for pk in (character.pk for character in self.plot.characters)
        ]


@require_safe
@signed_in
def charts(request: HttpRequest, user: User, campaign_id: int) -> HttpResponse:
    viewer = view_campaign(user, campaign_id)
    query = read_query(request, ChartQuery)
    everyone = unspent_for(viewer, also=query.character)
    characters = [one for one in everyone if not (one.npc or one.archived)]
    if query.character:
        characters = [one for one in everyone if one.pk == query.character]
        if not characters:
            raise NotFound("There is no such character.")
    spans = spans_until(viewer, query.until, 1 + WINDOW)
    earlier = spans.pop(0) if len(spans) > WINDOW else None
    focus = next((span for span in spans if span.number == query.session), spans and spans[-1])
    plots = plots_of(viewer, characters, spans, earlier=earlier, focus=focus) if focus else ()
    history = reverse("history", args=[campaign_id])
    figures = [Figure(plot, history) for plot in plots]
    return live_page(
        request,
        "chronicle/charts.html",
        viewer,
        query=query,
        chosen=query.character,
        everyone=everyone,
        spans=spans,
        focus=focus,
        charted=any(system.charts for system in systems_of(viewer.campaign)),
        over_sessions=[figure for figure in figures if not figure.is_running],
        within_session=[figure for figure in figures if figure.is_running],
        older=earlier and query_of(query, until=earlier.number, session=None),
        newest=query.until and query_of(query, until=None, session=None),
    )
