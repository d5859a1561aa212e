"""Undo from a page. When later events block it, the GM is asked whether to undo them too."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods

from forcesheet.accounts.models import User
from forcesheet.campaigns.forms import Id, parse
from forcesheet.campaigns.history.blockers import Blocked
from forcesheet.campaigns.history.undo_chains import ChainForm, chain_for, undoing_first
from forcesheet.campaigns.models import Campaign
from forcesheet.campaigns.visibility import find_event, view_campaign
from forcesheet.hosting.errors import failure
from forcesheet.pages.acting import act
from forcesheet.pages.outbox import objection_to_sending
from forcesheet.pages.rendering import signed_in, viewing


class Asked(ChainForm):
    event: Id


def _asked(fields: QueryDict) -> Asked:
    return parse(Asked, {"event": fields.get("event"), "also": fields.getlist("_also")})


@require_http_methods(["GET", "POST"])
@signed_in
def undo(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    viewer = view_campaign(user, pk)
    if request.method == "GET":
        if "_also" not in request.GET:
            return act(request, on=Campaign, pk=pk, name="event.undo")
        asked = _asked(request.GET)
        events = {
            "wanted": find_event(viewer, asked.event),
            "later": [find_event(viewer, one) for one in asked.also],
            "count": 1 + len(asked.also),
        }
        return render(request, "pages/undo_chain.html", viewing(viewer) | events)
    # Here as well as in `act`, by which time the later events would have been undone.
    if objection := objection_to_sending(request, user, Campaign, pk):
        return objection
    asked = _asked(request.POST)
    try:
        with undoing_first(user, pk, asked.also):
            return act(request, on=Campaign, pk=pk, name="event.undo")
    except Blocked as blocked:
        reply = failure(request, blocked.status, blocked.message)
    if chain := chain_for(user, pk, asked.event):
        query = urlencode({"event": [asked.event], "_also": chain}, doseq=True)
        reply["X-Ask"] = f"{request.path}?{query}"
    return reply
