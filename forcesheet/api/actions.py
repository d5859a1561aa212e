from typing import Any

from django.http import HttpRequest
from ninja import Router

from forcesheet.api.requests import body, caller, request_key
from forcesheet.campaigns.engine.previews import preview
from forcesheet.campaigns.models import Campaign, Character
from forcesheet.campaigns.perform import perform
from forcesheet.campaigns.registry import Action, find_action
from forcesheet.campaigns.visibility import view_character
from forcesheet.rules.errors import NotFound

router = Router(tags=["Actions"])


def _act(request: HttpRequest, action: Action, subject_id: int) -> dict[str, Any]:
    done = perform(caller(request), action, subject_id, body(request), request_key(request))
    return {"event": done.event.pk, "outcome": done.outcome}


@router.post("/characters/{int:character_id}/actions/{name}")
def character_action(request: HttpRequest, character_id: int, name: str) -> dict[str, Any]:
    return _act(request, find_action(name, Character), character_id)


@router.post("/campaigns/{int:campaign_id}/actions/{name}")
def campaign_action(request: HttpRequest, campaign_id: int, name: str) -> dict[str, Any]:
    return _act(request, find_action(name, Campaign), campaign_id)


@router.post("/characters/{int:character_id}/odds/{name}")
def odds(request: HttpRequest, character_id: int, name: str) -> dict[str, Any]:
    viewer, character = view_character(caller(request), character_id)
    shown = preview(viewer, find_action(name, Character), character, body(request))
    if shown is None:
        raise NotFound(f"The action “{name}” has no odds.")
    return {
        "success": None if shown.success is None else float(shown.success),
        "chances": {key: float(chance) for key, chance in shown.chances.items()},
        "facts": dict(shown.facts),
        "working": [{"label": one.label, "amount": one.amount} for one in shown.working],
        "notes": list(shown.notes),
        "warnings": list(shown.warnings),
    }
