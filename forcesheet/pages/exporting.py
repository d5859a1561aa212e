"""Taking a campaign or a character away, and bringing a campaign back."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from forcesheet.accounts.models import User
from forcesheet.campaigns.engine import access
from forcesheet.campaigns.models import new_code
from forcesheet.campaigns.visibility import (
    characters_for,
    unspent_for,
    view_campaign,
    view_character,
)
from forcesheet.exchange import character_json, history_csv, party_csv
from forcesheet.exchange.archive import layout, writing
from forcesheet.exchange.archive.restoring import restore_campaign
from forcesheet.exchange.archive.returning import former_players
from forcesheet.pages.rendering import live_page, signed_in
from forcesheet.rules.errors import BadInput, Refusal


@require_safe
@signed_in
def exports(request: HttpRequest, user: User, campaign_id: int) -> HttpResponse:
    viewer = view_campaign(user, campaign_id)
    characters = unspent_for(viewer)
    return live_page(request, "pages/exports.html", viewer, characters=characters)


@require_safe
@signed_in
def campaign(request: HttpRequest, user: User, campaign_id: int) -> HttpResponse:
    return writing.export_campaign(view_campaign(user, campaign_id)).response()


@require_safe
@signed_in
def party(request: HttpRequest, user: User, campaign_id: int) -> HttpResponse:
    return party_csv.export_party(view_campaign(user, campaign_id)).response()


@require_safe
@signed_in
def history(request: HttpRequest, user: User, campaign_id: int) -> HttpResponse:
    return history_csv.export_history(view_campaign(user, campaign_id)).response()


@require_safe
@signed_in
def character(request: HttpRequest, user: User, character_id: int) -> HttpResponse:
    return character_json.export_character(*view_character(user, character_id)).response()


@require_http_methods(["GET", "POST"])
@signed_in
def restore(request: HttpRequest, user: User) -> HttpResponse:
    error, status = "", 200
    if request.method == "POST":
        try:
            if "file" not in request.FILES:
                raise BadInput("Choose the campaign’s .zip file first.")
            upload = request.FILES.getlist("file")[0]
            member = restore_campaign(user, upload, request.POST.get("_key", ""))
        except Refusal as refusal:
            error, status = refusal.message, refusal.status
        else:
            return redirect("hand_out", member.campaign_id)
    context = {"error": error, "key": new_code(), "megabytes": layout.MOST_BYTES // 2**20}
    return render(request, "pages/restore.html", context, status=status)


@require_safe
@signed_in
def hand_out(request: HttpRequest, user: User, campaign_id: int) -> HttpResponse:
    viewer = view_campaign(user, campaign_id)
    access.require_gm(viewer)
    former = former_players(viewer.campaign)
    played = [(one, former.get(one.pk)) for one in characters_for(viewer) if not one.npc]
    members = viewer.campaign.members.select_related("user").order_by("pk")
    return live_page(request, "pages/hand_out.html", viewer, party=played, members=members)
