"""A campaign's people, invitations, systems and options."""

from dataclasses import dataclass
from urllib.parse import urlsplit

import segno
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from forcesheet.accounts.models import User
from forcesheet.campaigns.columns import NAME_LENGTH
from forcesheet.campaigns.engine import access
from forcesheet.campaigns.models import Invitation
from forcesheet.campaigns.systems import all_systems, systems_of
from forcesheet.campaigns.visibility import spent_for, unspent_for, view_campaign
from forcesheet.hosting.addresses import for_others
from forcesheet.pages.rendering import live_page, origin_of, signed_in

SPENT_LISTED = 30


@require_safe
@signed_in
def settings(request: HttpRequest, user: User, campaign_id: int) -> HttpResponse:
    viewer = view_campaign(user, campaign_id)
    campaign = viewer.campaign
    played = [system.key for system in systems_of(campaign)]
    sought = request.GET.get("archived", "").replace("\0", "").strip()[:NAME_LENGTH]
    spent = spent_for(viewer, sought, SPENT_LISTED + 1)
    return live_page(
        request,
        "pages/settings.html",
        viewer,
        # Each system, with what the campaign would play if its switch were flipped.
        switches=[
            (system, key in played, sorted(set(played) ^ {key}))
            for key, system in all_systems().items()
        ],
        blocks=[
            (
                system,
                campaign.one(system.campaign_block.model),
                [*system.campaign_block.options, *system.campaign_block.columns],
                [f"{system.key}.{name}" for name in system.campaign_block.lists],
            )
            for system in systems_of(campaign)
        ],
        members=campaign.members.select_related("user").order_by("pk"),
        archived=[*(one for one in unspent_for(viewer) if one.archived), *spent[:SPENT_LISTED]],
        more_spent=len(spent) > SPENT_LISTED,
        sought=sought,
    )


@dataclass(frozen=True)
class Link:
    invitation: Invitation
    url: str

    @property
    def qr_code(self) -> str:
        return segno.make(self.url, error="m").svg_data_uri(scale=6, light="#fff")


@require_safe
@signed_in
def invite(request: HttpRequest, user: User, campaign_id: int) -> HttpResponse:
    viewer = view_campaign(user, campaign_id)
    access.require_gm(viewer)
    origin, adapters = for_others(origin_of(request), request.GET.get("host", ""))
    links = [
        Link(invitation, origin + reverse("join", args=[invitation.code]))
        for invitation in viewer.campaign.invitations.order_by("-pk")
    ]
    members = viewer.campaign.members.select_related("user").order_by("pk")
    return live_page(
        request,
        "pages/invite.html",
        viewer,
        links=links,
        members=members,
        adapters=adapters,
        host=urlsplit(origin).hostname,
    )
