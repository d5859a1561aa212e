from dataclasses import asdict
from typing import Any

from django.http import HttpRequest
from ninja import Router

from forcesheet.api import replies
from forcesheet.api.reading import character_fields
from forcesheet.api.requests import caller, gives, request_key
from forcesheet.campaigns.forms import Form, Id, parse
from forcesheet.campaigns.history.past import character_after
from forcesheet.campaigns.models import Member
from forcesheet.campaigns.visibility import characters_for, view_campaign
from forcesheet.exchange.importing.action import ImportForm, outcome_of, rehearse
from forcesheet.exchange.importing.instalments import import_all
from forcesheet.exchange.importing.uploads import character_to_update, read_uploads
from forcesheet.rules.errors import BadInput

router = Router(tags=["Characters"])

_PARTS = {
    "file": {"type": "array", "items": {"type": "string", "format": "binary"}},
    "character": {"type": "integer", "description": "Update this one and make no new one."},
    "npc": {"type": "boolean", "description": "Hide the new characters from the players."},
    "preview": {"type": "boolean", "description": "Store nothing, and list an update’s lines."},
    "decline": {"type": "string", "description": "Keys of lines to leave out, between spaces."},
    "accept": {"type": "string", "description": "Keys of lines to take where the sheet won."},
}
_BODY = {"type": "object", "required": ["file"], "properties": _PARTS}


class Choices(Form):
    character: Id | None = None
    npc: bool = False
    preview: bool = False
    decline: str = ""
    accept: str = ""


@router.post(
    "/campaigns/{int:campaign_id}/imports",
    openapi_extra={"requestBody": {"content": {"multipart/form-data": {"schema": _BODY}}}}
    | gives(replies.IMPORTED),
)
def import_characters(request: HttpRequest, campaign_id: int) -> dict[str, Any]:
    user = caller(request)
    viewer = view_campaign(user, campaign_id)
    if request.FILES.keys() != {"file"}:
        raise BadInput("Send each file as a multipart part called “file”.", field="file")
    given = request.GET.dict() | request.POST.dict()
    choices = parse(Choices, {name: value for name, value in given.items() if value})
    files = request.FILES.getlist("file")
    arrivals = read_uploads(
        viewer, files, character_to_update(viewer, choices.character), choices.npc
    )
    lines = {"decline": choices.decline.split(), "accept": choices.accept.split()}
    form = parse(ImportForm, {"characters": arrivals} | lines)
    if choices.preview:
        return _preview(viewer, form)
    done = import_all(viewer, form, request_key(request))
    ids, event = done.outcome["characters"], done.events[-1]
    if done.is_repeat:
        characters = [character_after(viewer, pk, event) for pk in ids]
    else:
        everyone = {one.pk: one for one in characters_for(viewer, archived=None)}
        characters = [everyone[pk] for pk in ids]
    sheets = [character_fields(viewer, character) for character in characters]
    return done.outcome | {"event": event.pk, "characters": sheets}


def _preview(viewer: Member, form: ImportForm) -> dict[str, Any]:
    reports = rehearse(viewer, form)
    return outcome_of(form, reports) | {
        "characters": [{"name": report.character.name} for report in reports],
        "lines": [asdict(line) for one in reports if one.update for line in one.update.lines],
        "refusal": next((one.refusal.message for one in reports if one.refusal), None),
    }
