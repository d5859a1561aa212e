"""The upload box. The files stay in the browser, which sends them for a preview and to import."""

import base64
from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from forcesheet.accounts.models import User
from forcesheet.campaigns.editing import portraits
from forcesheet.campaigns.engine import access
from forcesheet.campaigns.forms import Form, Id, parse
from forcesheet.campaigns.models import Character, Member, new_code
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.campaigns.visibility import view_campaign
from forcesheet.exchange import limits
from forcesheet.exchange.importing.action import Arrival, ImportForm, Report, rehearse
from forcesheet.exchange.importing.instalments import import_all
from forcesheet.exchange.importing.played import ACTION
from forcesheet.exchange.importing.summary import Summary, summarise
from forcesheet.exchange.importing.updating import Line
from forcesheet.exchange.importing.uploads import aim, character_to_update, namesakes, read_uploads
from forcesheet.pages.rendering import signed_in, viewing
from forcesheet.rules.errors import Refusal
from forcesheet.rules.wording import counted

TEMPLATE = "pages/import.html"


class Address(Form):
    character: Id | None = None


@dataclass
class Entry:
    """One character of the preview. `twin` is their namesake in the campaign."""

    arrival: Arrival
    twin: Character | None = None
    may_update: bool = False
    choice: str = ""
    report: Report | None = None

    @property
    def summaries(self) -> list[Summary]:
        return summarise(self.arrival.sheet)

    @property
    def changes(self) -> list[Line]:
        return self._lines(usual=True)

    @property
    def offers(self) -> list[Line]:
        return self._lines(usual=False)

    @property
    def portrait(self) -> str:
        image = self.arrival.portrait
        encoded = base64.b64encode(image or b"").decode()
        return f"data:{portraits.CONTENT_TYPE};base64,{encoded}" if image else ""

    def _lines(self, *, usual: bool) -> list[Line]:
        update = self.report and self.report.update
        return [line for line in update.lines if line.usual == usual] if update else []


@require_http_methods(["GET", "POST"])
@signed_in
def upload(request: HttpRequest, user: User, campaign_id: int) -> HttpResponse:
    viewer = view_campaign(user, campaign_id)
    access.require_ready(viewer, ACTIONS[ACTION], viewer.campaign)
    pk = parse(Address, {"character": request.GET.get("character") or None}).character
    target = character_to_update(viewer, pk)
    context = viewing(viewer) | {"target": target, "most_bytes": limits.MOST_BYTES}
    if request.method == "GET":
        return render(request, TEMPLATE, context)
    key = request.POST.get("confirm")
    try:
        arrivals = read_uploads(
            viewer, request.FILES.getlist("file"), target, "npc" in request.POST
        )
        entries = [Entry(arrivals[0])] if target else _entries(request, viewer, arrivals)
        wanted = [entry for entry in entries if entry.choice != "skip"]
        lines = {name: request.POST.get(name, "").split() for name in ("decline", "accept")}
        if wanted:
            form = parse(ImportForm, {"characters": [entry.arrival for entry in wanted]} | lines)
            if key:
                return _import(request, viewer, form, key)
            for entry, report in zip(wanted, rehearse(viewer, form), strict=True):
                entry.report = report
        context |= {"entries": entries, "wanted": wanted, "key": new_code()}
    except Refusal as refusal:
        context["error"] = refusal.message
    response = render(request, f"{TEMPLATE}#preview", context)
    if key and "error" in context:
        # The refusal goes above the preview, which keeps what has been ticked.
        response["HX-Reswap"] = "afterbegin show:top"
    return response


def _entries(request: HttpRequest, viewer: Member, arrivals: list[Arrival]) -> list[Entry]:
    entries = []
    for number, (arrival, twin) in enumerate(
        zip(arrivals, namesakes(viewer, arrivals), strict=True)
    ):
        entries.append(entry := Entry(arrival, twin))
        if twin:
            entry.may_update = access.may_edit(viewer, twin)
            choices = ("update", "new", "skip") if entry.may_update else ("skip", "new")
            chosen = request.POST.get(f"as-{number}", "")
            entry.choice = chosen if chosen in choices else choices[0]
            if entry.choice == "update":
                aim(viewer, arrival, twin)
    return entries


def _import(request: HttpRequest, viewer: Member, form: ImportForm, key: str) -> HttpResponse:
    ids = import_all(viewer, form, key).outcome["characters"]
    if len(ids) == 1:
        return HttpResponseClientRedirect(reverse("sheet", args=ids))
    messages.success(request, f"{counted(len(ids), 'character is', 'characters are')} imported.")
    return HttpResponseClientRedirect(reverse("campaign", args=[viewer.campaign_id]))
