"""The list of sessions, a page for each, and the sheets as each one ended."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from forcesheet.accounts.models import User
from forcesheet.campaigns.forms import Form
from forcesheet.campaigns.history.past import character_after, end_of_session
from forcesheet.campaigns.history.timeline import Filters, SessionNumber, page_of
from forcesheet.campaigns.systems import systems_of
from forcesheet.campaigns.visibility import as_onlooker, view_campaign, view_character
from forcesheet.chronicle import differences
from forcesheet.chronicle.markdown import as_markdown
from forcesheet.chronicle.sessions import (
    account_of,
    characters_at_end,
    find_session,
    last_ended,
    sessions_numbered,
    sessions_until,
)
from forcesheet.pages.chronicle.addresses import query_of, read_query
from forcesheet.pages.rendering import live_page, signed_in
from forcesheet.pages.sheets import LOG_LENGTH, tabs_of

PAGE_SIZE = 30


class Until(Form):
    until: SessionNumber | None = None


@require_safe
@signed_in
def sessions(request: HttpRequest, user: User, campaign_id: int) -> HttpResponse:
    viewer = view_campaign(user, campaign_id)
    query = read_query(request, Until)
    found = sessions_until(viewer, query.until, PAGE_SIZE + 1)
    return live_page(
        request,
        "chronicle/sessions.html",
        viewer,
        sessions=found[:PAGE_SIZE],
        older=len(found) > PAGE_SIZE and query_of(query, until=found[-1].number),
        newest=query.until and "?",
    )


@require_safe
@signed_in
def session(request: HttpRequest, user: User, campaign_id: int, number: int) -> HttpResponse:
    viewer = view_campaign(user, campaign_id)
    found = find_session(viewer, number)
    neighbours = sessions_numbered(viewer, [number - 1, number + 1])
    # The copy is for posting where the whole party reads it. Concealing cannot be taken back,
    # so the onlooker gets a campaign of its own.
    onlooker = as_onlooker(view_campaign(user, campaign_id))
    return live_page(
        request,
        "chronicle/session.html",
        viewer,
        session=found,
        account=account_of(viewer, found),
        markdown=as_markdown(account_of(onlooker, found)),
        sheets=characters_at_end(viewer, found) if found.ended else [],
        previous=neighbours.get(number - 1),
        following=neighbours.get(number + 1),
    )


@require_safe
@signed_in
def recap(request: HttpRequest, user: User, campaign_id: int) -> HttpResponse:
    """The last session that ended. GMs read it aloud, so it holds no one's secrets."""
    onlooker = as_onlooker(view_campaign(user, campaign_id))
    last = last_ended(onlooker)
    context = {"campaign": onlooker.campaign, "account": last and account_of(onlooker, last)}
    return render(request, "chronicle/recap.html", context | {"session": last})


@require_safe
@signed_in
def past_sheet(request: HttpRequest, user: User, character_id: int, number: int) -> HttpResponse:
    viewer, today = view_character(user, character_id)
    past = find_session(viewer, number)
    end = end_of_session(viewer.campaign, number)
    then = character_after(viewer, character_id, end)
    tabs = tabs_of(then, request.GET.get("tab", ""))
    log = Filters(character=character_id, before=end.pk + 1)
    return live_page(
        request,
        "pages/sheet.html",
        viewer,
        character=then,
        subject=then,
        systems=systems_of(then.campaign),
        read_only=True,
        tabs=tabs,
        feed=page_of(viewer, log, LOG_LENGTH).items,
        past=past,
        differences=differences.since(then, today),
    )
