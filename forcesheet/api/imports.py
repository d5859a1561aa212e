from typing import Any

from django.http import HttpRequest
from ninja import Router

from forcesheet.api.requests import caller, request_key
from forcesheet.campaigns import editing
from forcesheet.campaigns.forms import Form, Id, parse
from forcesheet.campaigns.past import character_after
from forcesheet.campaigns.perform import perform
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.campaigns.visibility import characters_for, view_campaign
from forcesheet.exchange.importing.action import ImportForm
from forcesheet.exchange.importing.updating import ACTION
from forcesheet.exchange.importing.uploads import read_uploads
from forcesheet.rules.errors import BadInput, NotAllowed

router = Router(tags=["Characters"])

_PARTS = {
    "file": {"type": "array", "items": {"type": "string", "format": "binary"}},
    "character": {"type": "integer", "description": "Update this one and make no new one."},
    "npc": {"type": "boolean", "description": "Hide the new characters from the players."},
}
_BODY = {"type": "object", "required": ["file"], "properties": _PARTS}


class Choices(Form):
    character: Id | None = None
    npc: bool = False


@router.post(
    "/campaigns/{int:campaign_id}/imports",
    openapi_extra={"requestBody": {"content": {"multipart/form-data": {"schema": _BODY}}}},
)
def import_characters(request: HttpRequest, campaign_id: int) -> dict[str, Any]:
    user = caller(request)
    viewer = view_campaign(user, campaign_id)
    if request.FILES.keys() != {"file"}:
        raise BadInput("Send each file as a multipart part called “file”.", field="file")
    given = request.GET.dict() | request.POST.dict()
    choices = parse(Choices, {name: value for name, value in given.items() if value})
    files = request.FILES.getlist("file")
    form = ImportForm(characters=read_uploads(viewer, files, choices.character, choices.npc))
    done = perform(user, ACTIONS[ACTION], campaign_id, form, request_key(request))
    if done.event.action != ACTION:
        raise NotAllowed("That Idempotency-Key was used for a different request.")
    ids = done.outcome["characters"]
    if done.lines is None:
        characters = [character_after(viewer, pk, done.event) for pk in ids]
    else:
        everyone = {one.pk: one for one in characters_for(viewer, archived=None)}
        characters = [everyone[pk] for pk in ids]
    sheets = [editing.read_character(viewer, character) for character in characters]
    return done.outcome | {"event": done.event.pk, "characters": sheets}
