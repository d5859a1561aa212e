"""What every campaign page shares: a signed-in viewer, and one template for page and partials."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.signing import Signer
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static

from forcesheet.campaigns.engine.announcing import Due
from forcesheet.campaigns.history.timeline import among
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.registry import Kind
from forcesheet.campaigns.systems import systems_of
from forcesheet.campaigns.visibility import VisibleEvent
from forcesheet.pages.partials import Partial, digest_of

View = Callable[..., HttpResponse]
MOST_NEWS = 5
_NO_DIGEST = 'data-digest=""'


@dataclass(kw_only=True)
class Redraw(Due):
    """Goes with a socket's request to the page's view, and comes back with the last two filled."""

    address: str
    held: Mapping[str, Partial]
    shared: dict[Hashable, str]
    origin: str = ""
    follows: int | None = None
    notices: dict[int, str] = field(default_factory=dict)


def page_signer(campaign: int) -> Signer:
    """A page left open over an upgrade has the old scripts and styles. It fails, and reloads."""
    return Signer(salt=f"live page of {campaign} with {static('')}")


def is_htmx(request: HttpRequest) -> bool:
    return bool(request.htmx)  # type: ignore[attr-defined]


def origin_of(request: HttpRequest) -> str:
    """A socket's redraw has no headers of its own."""
    redraw: Redraw | None = getattr(request, "redraw", None)
    return redraw.origin if redraw else f"{request.scheme}://{request.get_host()}"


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
        context["signed_path"] = page_signer(viewer.campaign_id).sign(request.path)
        page = render_to_string(template, context, request)
        return HttpResponse(page.replace(_NO_DIGEST, f'data-digest="{digest_of(page)}"', 1))
    redraw: Redraw | None = getattr(request, "redraw", None)
    if redraw:
        character = more.get("character")
        redraw.follows = character.pk if character else None
        redraw.notices = {
            visible.event.pk: _notice(visible, character, context)
            for visible in _told(viewer, redraw.events[-MOST_NEWS:], more.get("feed"))
        }
    return HttpResponse(render_to_string(f"{template}#live", context | {"redraw": redraw}, request))


def _told(viewer: Member, events: list[int], feed: object) -> list[VisibleEvent]:
    """From the page's feed, if that has been read and holds them all."""
    listed = [one for one in feed if one.event.pk in events] if type(feed) is list else []
    return listed if len(listed) == len(events) else among(viewer, events)


def _notice(visible: VisibleEvent, character: Character | None, context: dict[str, Any]) -> str:
    """A sheet shows its own events; the rest are only spoken."""
    shown = character and _concerning(visible, character)
    news = {
        "events": [shown] if shown else [],
        "spoken": [visible],
        "sticky": shown and visible.event.kind != Kind.EDIT,
    }
    return render_to_string("pages/notice.html", context | news)


def _concerning(visible: VisibleEvent, character: Character) -> VisibleEvent | None:
    lines = [line for line in visible.lines if line.character_id == character.pk]
    return VisibleEvent(visible.event, lines) if lines else None
