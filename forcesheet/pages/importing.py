"""The upload box. The files stay in the browser, which sends them for a preview and to import."""

import base64
from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from forcesheet.accounts.models import User
from forcesheet.campaigns import access, portraits
from forcesheet.campaigns.forms import Form, Id, parse
from forcesheet.campaigns.models import Character, Member, new_code
from forcesheet.campaigns.perform import perform
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.campaigns.visibility import characters_for, view_campaign
from forcesheet.exchange import limits
from forcesheet.exchange.importing.action import ImportForm, rehearse
from forcesheet.exchange.importing.summary import summarise
from forcesheet.exchange.importing.updating import ACTION
from forcesheet.exchange.importing.uploads import namesakes, read_uploads
from forcesheet.pages.rendering import signed_in, viewing
from forcesheet.rules.errors import NotAllowed, NotFound, Refusal

TEMPLATE = "pages/import.html"


class Address(Form):
    character: Id | None = None


@require_http_methods(["GET", "POST"])
@signed_in
def upload(request: HttpRequest, user: User, campaign_id: int) -> HttpResponse:
    viewer = view_campaign(user, campaign_id)
    access.require_ready(viewer, ACTIONS[ACTION], viewer.campaign)
    target = _target(request, viewer)
    context = viewing(viewer) | {"target": target, "most_bytes": limits.MOST_BYTES}
    if request.method == "GET":
        return render(request, TEMPLATE, context)
    try:
        files, npc = request.FILES.getlist("file"), "npc" in request.POST
        arrivals = read_uploads(viewer, files, target.pk if target else None, npc)
        form = ImportForm(characters=arrivals)
        twins = [target] if target else namesakes(viewer, arrivals)
        for number, (arrival, twin) in enumerate(zip(arrivals, twins, strict=True)):
            if twin and (target or request.POST.get(f"as-{number}") != "new"):
                arrival.character = twin.pk
        if key := request.POST.get("confirm"):
            return _import(request, viewer, form, key)
        context |= {"entries": _preview(viewer, form, twins), "key": new_code()}
    except Refusal as refusal:
        context["error"] = refusal.message
    return render(request, f"{TEMPLATE}#preview", context)


def _target(request: HttpRequest, viewer: Member) -> Character | None:
    pk = parse(Address, {"character": request.GET.get("character") or None}).character
    if pk is None:
        return None
    for character in characters_for(viewer):
        if character.pk == pk:
            access.require_right(viewer, ACTIONS["character.edit"], character)
            return character
    raise NotFound("There is no such character in play in this campaign.")


def _preview(
    viewer: Member, form: ImportForm, twins: Sequence[Character | None]
) -> list[dict[str, Any]]:
    reports = rehearse(viewer.user, viewer.campaign_id, form)
    return [
        {
            "arrival": arrival,
            "report": report,
            "twin": twin,
            "summaries": summarise(arrival.sheet),
            "portrait": arrival.portrait and _inline(arrival.portrait),
        }
        for arrival, report, twin in zip(form.characters, reports, twins, strict=True)
    ]


def _inline(image: bytes) -> str:
    return f"data:{portraits.CONTENT_TYPE};base64,{base64.b64encode(image).decode()}"


def _import(request: HttpRequest, viewer: Member, form: ImportForm, key: str) -> HttpResponse:
    done = perform(viewer.user, ACTIONS[ACTION], viewer.campaign_id, form, key)
    if done.event.action != ACTION:
        raise NotAllowed("This page is out of date. Choose the file again.")
    ids = done.outcome["characters"]
    if len(ids) == 1:
        return HttpResponseClientRedirect(reverse("sheet", args=ids))
    messages.success(request, f"{len(ids)} characters are imported.")
    return HttpResponseClientRedirect(reverse("campaign", args=[viewer.campaign_id]))
