from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import File, Router, UploadedFile

from forcesheet.api import replies
from forcesheet.api.campaigns import campaign_reply
from forcesheet.api.requests import caller, gives, request_key
from forcesheet.campaigns.visibility import view_campaign, view_character
from forcesheet.exchange import character_json, history_csv, party_csv
from forcesheet.exchange.archive import restoring, writing

router = Router(tags=["Exports"])


def _sends(content_type: str) -> dict[str, Any]:
    return {"responses": {200: {"description": "The file", "content": {content_type: {}}}}}


@router.get("/campaigns/{int:campaign_id}/export", openapi_extra=_sends("application/zip"))
def export_campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """The campaign with its history and portraits, as far as the caller may see them."""
    return writing.export_campaign(view_campaign(caller(request), campaign_id)).response()


@router.get("/campaigns/{int:campaign_id}/party.csv", openapi_extra=_sends("text/csv"))
def export_party(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """A row for each character in play, which the imports route takes."""
    return party_csv.export_party(view_campaign(caller(request), campaign_id)).response()


@router.get("/campaigns/{int:campaign_id}/history.csv", openapi_extra=_sends("text/csv"))
def export_history(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return history_csv.export_history(view_campaign(caller(request), campaign_id)).response()


@router.get("/characters/{int:character_id}/export", openapi_extra=gives(replies.CHARACTER_FILE))
def export_character(request: HttpRequest, character_id: int) -> HttpResponse:
    """A file that the imports route takes."""
    viewer, character = view_character(caller(request), character_id)
    return character_json.export_character(viewer, character).response()


@router.post("/campaigns/restore", openapi_extra=gives(replies.CAMPAIGN))
def restore_campaign(request: HttpRequest, file: File[UploadedFile]) -> dict[str, Any]:
    """A new campaign from an export. The caller is its GM and only member."""
    return campaign_reply(restoring.restore_campaign(caller(request), file, request_key(request)))
