"""The history, newest first, and what each event changed."""

import html

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from forcesheet.accounts.models import User
from forcesheet.campaigns.history.timeline import Filters, page_of
from forcesheet.campaigns.models import Member
from forcesheet.campaigns.registry import Kind
from forcesheet.campaigns.visibility import find_event, unspent_for, view_campaign
from forcesheet.chronicle import differences
from forcesheet.chronicle.sessions import session_titles
from forcesheet.chronicle.timeline import chapters_of
from forcesheet.pages.chronicle.addresses import query_of, read_query
from forcesheet.pages.rendering import live_page, signed_in


def _session_options(viewer: Member, chosen: int | None) -> SafeString:
    """In a template's loop, hundreds of sessions would cost as much as the rest of the page."""
    options = (
        f'<option value="{number}"{" selected" if number == chosen else ""}>'
        f"{number}{f': {html.escape(title)}' if title else ''}</option>"
        for number, title in session_titles(viewer)
    )
    return SafeString("".join(options))


@require_safe
@signed_in
def history(request: HttpRequest, user: User, campaign_id: int) -> HttpResponse:
    viewer = view_campaign(user, campaign_id)
    filters = read_query(request, Filters)
    page = page_of(viewer, filters)
    return live_page(
        request,
        "chronicle/timeline.html",
        viewer,
        filters=filters,
        filtered=query_of(filters, before=None) != "?",
        chosen=filters.character,
        chapters=chapters_of(viewer, page.items),
        older=page.before and query_of(filters, before=page.before),
        newest=filters.before and query_of(filters, before=None),
        everyone=unspent_for(viewer, also=filters.character),
        session_options=_session_options(viewer, filters.session),
        kinds=Kind.choices,
    )


@require_safe
@signed_in
def event_changes(request: HttpRequest, user: User, event_id: int) -> HttpResponse:
    """Fetched when an event is opened: an import can change thousands of values."""
    viewer = view_campaign(user, event_id, through="event")
    made = differences.made_by(viewer, find_event(viewer, event_id).event)
    return render(request, "chronicle/differences.html", {"differences": made, "named": True})
