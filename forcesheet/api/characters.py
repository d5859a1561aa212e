from typing import Any

from django.http import HttpRequest
from ninja import Router

from forcesheet.api import replies
from forcesheet.api.reading import character_fields
from forcesheet.api.requests import body, caller, filters_by, gives, query, request_key, takes
from forcesheet.campaigns.editing import edits
from forcesheet.campaigns.forms import Form, parse
from forcesheet.campaigns.history.past import character_after, end_of_session
from forcesheet.campaigns.history.timeline import SessionNumber
from forcesheet.campaigns.perform import Done, perform
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.campaigns.visibility import view_character
from forcesheet.rules.errors import NotAllowed

router = Router(tags=["Characters"])


class AsOf(Form):
    session: SessionNumber | None = None


def _written_reply(done: Done, character_id: int | None) -> dict[str, Any]:
    """A repeated request gets the sheet as its first sending left it."""
    if character_id is None:
        raise NotAllowed("That Idempotency-Key was used for a different request.")
    viewer, character = view_character(done.member.user, character_id)
    if done.lines is None:
        character = character_after(viewer, character_id, done.event)
    return character_fields(viewer, character)


@router.post(
    "/campaigns/{int:campaign_id}/characters",
    openapi_extra=takes(edits.NewCharacter) | gives(replies.SHEET),
)
def create_character(request: HttpRequest, campaign_id: int) -> dict[str, Any]:
    action, key = ACTIONS["character.create"], request_key(request)
    done = perform(caller(request), action, campaign_id, body(request), key)
    return _written_reply(done, done.outcome.get("character"))


@router.get("/characters/{int:character_id}", openapi_extra=filters_by(AsOf) | gives(replies.SHEET))
def read_character(request: HttpRequest, character_id: int) -> dict[str, Any]:
    viewer, character = view_character(caller(request), character_id)
    if session := parse(AsOf, query(request)).session:
        character = character_after(viewer, character_id, end_of_session(viewer.campaign, session))
    return character_fields(viewer, character)


@router.patch(
    "/characters/{int:character_id}",
    openapi_extra=takes(edits.CharacterEdit) | gives(replies.SHEET),
)
def edit_character(request: HttpRequest, character_id: int) -> dict[str, Any]:
    action, key = ACTIONS["character.edit"], request_key(request)
    done = perform(caller(request), action, character_id, body(request), key)
    return _written_reply(done, character_id)
