from dataclasses import asdict
from typing import Any

from django.http import HttpRequest
from ninja import Router

from forcesheet.api.requests import body, caller, gives, takes
from forcesheet.campaigns.forms.replies import Named
from forcesheet.campaigns.visibility import view_campaign
from forcesheet.notifications import connecting

router = Router(tags=["Discord"])

_PATH = "/campaigns/{int:campaign_id}/discord"
_STATUS = Named("DiscordStatus", connecting.Status)


@router.get(_PATH, openapi_extra=gives(_STATUS))
def read_discord(request: HttpRequest, campaign_id: int) -> dict[str, Any]:
    return asdict(connecting.status(view_campaign(caller(request), campaign_id)))


@router.put(_PATH, openapi_extra=takes(connecting.DiscordSettings) | gives(_STATUS))
def connect_discord(request: HttpRequest, campaign_id: int) -> dict[str, Any]:
    """Connects a channel, or changes what is posted there."""
    return asdict(connecting.connect(caller(request), campaign_id, body(request)))


@router.delete(_PATH, openapi_extra=gives(_STATUS))
def disconnect_discord(request: HttpRequest, campaign_id: int) -> dict[str, Any]:
    return asdict(connecting.disconnect(caller(request), campaign_id))


@router.post(_PATH + "/test", openapi_extra=gives(_STATUS))
def try_discord(request: HttpRequest, campaign_id: int) -> dict[str, Any]:
    """Queues a test message. Read the status to see how it went."""
    return asdict(connecting.send_test(caller(request), campaign_id))
