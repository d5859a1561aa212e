"""The list of someone's campaigns, and the way to begin or end one."""

from collections.abc import Mapping
from dataclasses import replace

from django.conf import settings
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import SafeString
from django.views.decorators.http import require_http_methods

from forcesheet.accounts.entering import DEMO_GM
from forcesheet.accounts.models import User
from forcesheet.campaigns.editing.edits import NewCampaign
from forcesheet.campaigns.engine import access
from forcesheet.campaigns.forms.schemas import spec_of
from forcesheet.campaigns.lifecycle import deleting, founding
from forcesheet.campaigns.models import Character, Member, new_code
from forcesheet.campaigns.systems import System, all_systems, systems_of
from forcesheet.campaigns.visibility import view_campaign
from forcesheet.pages.controls import Control
from forcesheet.pages.rendering import signed_in, viewing
from forcesheet.rules.errors import BadInput
from forcesheet.rules.names import same_name


def _question(system: System, name: str, answers: Mapping[str, str]) -> SafeString:
    spec = replace(spec_of(NewCampaign).at(f"options.{name}"), widget="segments", optional=False)
    default = system.campaign_block.model.column(name).get_default()
    return Control(spec, name, name, answers.get(name, default)).html()


@require_http_methods(["GET", "POST"])
@signed_in
def home(request: HttpRequest, user: User) -> HttpResponse:
    name, chosen, error = "", list(all_systems())[:1], ""
    answers = {
        option: request.POST[option]
        for key in request.POST.getlist("systems")
        if key in all_systems()
        for option in all_systems()[key].asked_first
        if option in request.POST
    }
    if request.method == "POST":
        name, chosen = request.POST.get("name", ""), request.POST.getlist("systems")
        try:
            params = {"name": name, "systems": chosen, "options": answers}
            done = founding.create_campaign(user, params, request.POST.get("_key", ""))
        except BadInput as refusal:
            error = refusal.message
        else:
            return redirect("campaign", done.member.campaign_id)
    played = Character.objects.filter(archived=False, npc=False).order_by("pk")
    members = (
        Member.objects.filter(user=user)
        .select_related("campaign")
        .prefetch_related(Prefetch("characters", played))
        .order_by("campaign__archived", "campaign_id")
    )
    context = {
        "places": [(member, systems_of(member.campaign)) for member in members],
        "all_systems": [
            (system, [_question(system, option, answers) for option in system.asked_first])
            for system in all_systems().values()
        ],
        "name": name,
        "chosen": chosen,
        "error": error,
        "key": new_code(),
        "runs_demo": settings.FORCESHEET_DEMO and user.username == DEMO_GM,
    }
    return render(request, "pages/home.html", context, status=422 if error else 200)


@require_http_methods(["GET", "POST"])
@signed_in
def delete(request: HttpRequest, user: User, campaign_id: int) -> HttpResponse:
    viewer = view_campaign(user, campaign_id)
    access.require_gm(viewer)
    typed = request.POST.get("name", "")
    if same_name(typed, viewer.campaign.name):
        deleting.delete_campaign(user, campaign_id)
        return redirect("home")
    refused = request.method == "POST"
    context = viewing(viewer) | {"typed": typed, "refused": refused}
    return render(request, "pages/delete.html", context, status=422 if refused else 200)
