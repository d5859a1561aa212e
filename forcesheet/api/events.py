from typing import Any

from django.http import HttpRequest, JsonResponse
from ninja import Router

from forcesheet.api import replies
from forcesheet.api.requests import body, caller, filters_by, gives, query, request_key, takes
from forcesheet.campaigns.forms import parse
from forcesheet.campaigns.history.blockers import Blocked
from forcesheet.campaigns.history.timeline import Filters, page_of
from forcesheet.campaigns.history.undo_chains import ChainForm, chain_for, undo_one, undoing_first
from forcesheet.campaigns.models import Change
from forcesheet.campaigns.visibility import VisibleEvent, changes_for, find_event, view_campaign

router = Router(tags=["History"])


def _event_reply(visible: VisibleEvent) -> dict[str, Any]:
    event = visible.event
    return {
        "id": event.pk,
        "action": event.action,
        "kind": event.kind,
        "summary": visible.summary,
        "undone": event.undone,
        "undoes": event.undoes_id,
        "actor": event.actor_name,
        "at": event.at,
        "session": event.session,
        "clock": event.game_time,
        "lines": [
            {"character": line.character_id, "text": line.text, **line.detail}
            for line in visible.lines
        ],
    }


def _change_reply(change: Change, is_gm: bool) -> dict[str, Any]:
    names = ("character_id", "model", "row", "field", "before", "after")
    reply = {name.removesuffix("_id"): getattr(change, name) for name in names}
    # Where rows can be secret, the gaps between ids would count them.
    return reply if is_gm or not hasattr(change.tracked_model, "secret") else reply | {"row": None}


@router.get(
    "/campaigns/{int:campaign_id}/events", openapi_extra=filters_by(Filters) | gives(replies.EVENTS)
)
def list_events(request: HttpRequest, campaign_id: int) -> dict[str, Any]:
    viewer = view_campaign(caller(request), campaign_id)
    page = page_of(viewer, parse(Filters, query(request)))
    following = request.GET.copy()
    following["before"] = str(page.before)
    return {
        "items": [_event_reply(visible) for visible in page.items],
        "next": request.build_absolute_uri(f"?{following.urlencode()}") if page.before else None,
    }


@router.get("/events/{int:event_id}", openapi_extra=gives(replies.EVENT))
def read_event(request: HttpRequest, event_id: int) -> dict[str, Any]:
    """The event, with the values before and after it."""
    viewer = view_campaign(caller(request), event_id, through="event")
    visible = find_event(viewer, event_id)
    changes = [_change_reply(change, viewer.is_gm) for change in changes_for(viewer, visible.event)]
    return _event_reply(visible) | {"changes": changes}


@router.post("/events/{int:event_id}/undo", openapi_extra=takes(ChainForm) | gives(replies.UNDONE))
def undo_event(request: HttpRequest, event_id: int) -> dict[str, Any] | JsonResponse:
    user = caller(request)
    campaign_id = view_campaign(user, event_id, through="event").campaign_id
    try:
        with undoing_first(user, campaign_id, parse(ChainForm, body(request)).also):
            return {"event": undo_one(user, campaign_id, event_id, request_key(request)).event.pk}
    except Blocked as blocked:
        reply = {"error": blocked.message, "also": chain_for(user, campaign_id, event_id)}
        return JsonResponse(reply, status=blocked.status)
