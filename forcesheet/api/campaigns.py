from contextlib import suppress
from typing import Any

from django.http import HttpRequest
from ninja import Router

from forcesheet.accounts.limits import throttle
from forcesheet.api import replies
from forcesheet.api.reading import campaign_fields, character_fields
from forcesheet.api.requests import body, caller, gives, request_key, takes
from forcesheet.campaigns.editing import edits
from forcesheet.campaigns.engine import access
from forcesheet.campaigns.history.past import campaign_after, character_after
from forcesheet.campaigns.lifecycle import deleting, founding, joining
from forcesheet.campaigns.models import Invitation, Member
from forcesheet.campaigns.perform import Done, perform
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.campaigns.visibility import as_seen_by, characters_for, view_campaign
from forcesheet.rules.errors import NotFound

router = Router(tags=["Campaigns"])

CAMPAIGNS_A_MINUTE = 500


def campaign_reply(viewer: Member) -> dict[str, Any]:
    campaign = as_seen_by(viewer, viewer.campaign)
    sheets = [character_fields(viewer, character) for character in characters_for(viewer)]
    return campaign_fields(viewer, campaign) | {"characters": sheets}


def written_reply(done: Done) -> dict[str, Any]:
    """A repeated request gets the campaign as its first sending left it."""
    viewer = done.member
    if done.lines is not None:
        return campaign_reply(viewer)
    sheets = []
    for character in characters_for(viewer, archived=None):
        with suppress(NotFound):
            then = character_after(viewer, character.pk, done.event)
            sheets += [] if then.archived else [character_fields(viewer, then)]
    return campaign_fields(viewer, campaign_after(viewer, done.event)) | {"characters": sheets}


@router.get("/campaigns", openapi_extra=gives(replies.CAMPAIGNS))
def list_campaigns(request: HttpRequest) -> dict[str, Any]:
    members = Member.objects.filter(user=caller(request)).select_related("campaign").order_by("pk")
    return {
        "items": [
            {
                "id": member.campaign_id,
                "name": member.campaign.name,
                "archived": member.campaign.archived,
                "is_gm": member.is_gm,
            }
            for member in members
        ]
    }


@router.post("/campaigns", openapi_extra=takes(edits.NewCampaign) | gives(replies.CAMPAIGN))
def create_campaign(request: HttpRequest) -> dict[str, Any]:
    user = caller(request)
    throttle("campaigns", str(user.pk), CAMPAIGNS_A_MINUTE, 60)
    return written_reply(founding.create_campaign(user, body(request), request_key(request)))


@router.get("/campaigns/{int:campaign_id}", openapi_extra=gives(replies.CAMPAIGN))
def read_campaign(request: HttpRequest, campaign_id: int) -> dict[str, Any]:
    return campaign_reply(view_campaign(caller(request), campaign_id))


@router.patch(
    "/campaigns/{int:campaign_id}",
    openapi_extra=takes(edits.CampaignEdit) | gives(replies.CAMPAIGN),
)
def edit_campaign(request: HttpRequest, campaign_id: int) -> dict[str, Any]:
    action, key = ACTIONS["campaign.edit"], request_key(request)
    return written_reply(perform(caller(request), action, campaign_id, body(request), key))


@router.delete("/campaigns/{int:campaign_id}", openapi_extra=gives({}))
def delete_campaign(request: HttpRequest, campaign_id: int) -> dict[str, Any]:
    """Permanent: the characters and the history go too."""
    deleting.delete_campaign(caller(request), campaign_id)
    return {}


@router.get("/campaigns/{int:campaign_id}/members", openapi_extra=gives(replies.MEMBERS))
def list_members(request: HttpRequest, campaign_id: int) -> dict[str, Any]:
    members = view_campaign(caller(request), campaign_id).campaign.members.select_related("user")
    return {
        "items": [
            {"id": one.pk, "name": str(one), "is_gm": one.is_gm} for one in members.order_by("pk")
        ]
    }


def _invitation_reply(invitation: Invitation) -> dict[str, Any]:
    return {"id": invitation.pk, "code": invitation.code}


@router.get(
    "/campaigns/{int:campaign_id}/invitations", openapi_extra=gives({"items": [replies.INVITATION]})
)
def list_invitations(request: HttpRequest, campaign_id: int) -> dict[str, Any]:
    viewer = view_campaign(caller(request), campaign_id)
    access.require_gm(viewer)
    invitations = viewer.campaign.invitations.order_by("pk")
    return {"items": [_invitation_reply(one) for one in invitations]}


@router.post("/campaigns/{int:campaign_id}/invitations", openapi_extra=gives(replies.INVITATION))
def create_invitation(request: HttpRequest, campaign_id: int) -> dict[str, Any]:
    action, key = ACTIONS["invitation.create"], request_key(request)
    done = perform(caller(request), action, campaign_id, body(request), key)
    invitations = done.member.campaign.invitations
    if invitation := invitations.filter(pk=done.outcome.get("invitation", 0)).first():
        return _invitation_reply(invitation)
    raise NotFound("That invitation has been revoked.")


@router.post("/invitations/{code}/accept", openapi_extra=gives(replies.CAMPAIGN))
def accept_invitation(request: HttpRequest, code: str) -> dict[str, Any]:
    user = caller(request)
    joining.try_invitation(code, str(user.pk))
    return campaign_reply(joining.join(user, code))
