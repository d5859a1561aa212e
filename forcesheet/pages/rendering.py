"""What every campaign page shares: a signed-in viewer, and one template for page and refetch."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from forcesheet.campaigns.history.timeline import among
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.registry import Kind
from forcesheet.campaigns.systems import systems_of
from forcesheet.campaigns.visibility import Told
from forcesheet.pages.changes import changes_since_drawn, ids_in

View = Callable[..., HttpResponse]
MOST_NEWS = 5


def is_htmx(request: HttpRequest) -> bool:
    return bool(request.htmx)  # type: ignore[attr-defined]


def signed_in(view: View) -> View:
    """Passes the user after the request. A redirect would hand htmx the sign-in page to swap in."""

    @wraps(view)
    def guarded(request: HttpRequest, **parts: Any) -> HttpResponse:
        if request.user.is_authenticated:
            return view(request, request.user, **parts)
        if is_htmx(request):
            return HttpResponse("Sign in again to go on.", "text/plain", status=401)
        return redirect_to_login(request.get_full_path())

    return guarded


def viewing(viewer: Member) -> dict[str, Any]:
    campaign = viewer.campaign
    return {
        "viewer": viewer,
        "campaign": campaign,
        "subject": campaign,
        "systems": systems_of(campaign),
    }


def live_page(request: HttpRequest, template: str, viewer: Member, **more: Any) -> HttpResponse:
    """The template extends `pages/campaign.html` and wraps what changes in a partial, `live`."""
    context = viewing(viewer) | more
    if not is_htmx(request):
        return render(request, template, context)
    context["changes"] = changes_since_drawn(request)
    fresh = render_to_string(f"{template}#live", context, request)
    if news := _news(request, viewer, more.get("character")):
        fresh += render_to_string("pages/notice.html", context | news)
    return HttpResponse(fresh)


def _news(request: HttpRequest, viewer: Member, character: Character | None) -> dict[str, Any]:
    """The events that made the page refetch. A sheet shows its own; the rest are only spoken."""
    events = among(viewer, ids_in(request, "X-Events")[-MOST_NEWS:])
    if not events:
        return {}
    shown = [mine for visible in events if character and (mine := _concerning(visible, character))]
    return {
        "events": shown,
        "spoken": events,
        "sticky": any(one.event.kind != Kind.EDIT for one in shown),
    }


def _concerning(visible: Told, character: Character) -> Told | None:
    lines = [line for line in visible.lines if line.character_id == character.pk]
    return Told(visible.event, lines) if lines else None
