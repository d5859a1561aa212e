"""The empty spreadsheet that a party is typed into."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from forcesheet.accounts.models import User
from forcesheet.campaigns.visibility import view_campaign
from forcesheet.exchange.spreadsheet.template import csv_template, xlsx_template
from forcesheet.pages.rendering import signed_in

_TEMPLATES = {"csv": csv_template, "xlsx": xlsx_template}


@require_safe
@signed_in
def template(request: HttpRequest, user: User, campaign_id: int) -> HttpResponse:
    viewer = view_campaign(user, campaign_id)
    make = _TEMPLATES.get(request.GET.get("format", "csv"))
    if make is None:
        raise Http404
    return make(viewer).response()
