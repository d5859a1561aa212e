"""The button that puts the demo back as it began."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from forcesheet.accounts.entering import DEMO_OPENING
from forcesheet.campaigns.models import Campaign
from forcesheet.demo.replay import GM, reset_demo
from forcesheet.rules.errors import Forbidden, NotFound


@require_POST
def reset(request: HttpRequest) -> HttpResponse:
    if not settings.FORCESHEET_DEMO:
        raise NotFound("Only the demo can be reset.")
    if request.user.get_username() != GM:
        raise Forbidden("Enter the demo as the GM to reset it.")
    reset_demo(settings.ASSETS / "fixtures")
    return redirect("campaign", Campaign.objects.get(events__request_key=DEMO_OPENING).pk)
