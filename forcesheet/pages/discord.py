"""Connecting a campaign to a Discord channel."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from forcesheet.accounts.models import User
from forcesheet.campaigns.visibility import view_campaign
from forcesheet.notifications import connecting
from forcesheet.pages.rendering import live_page, signed_in
from forcesheet.rules.errors import BadInput, NotAllowed, Refusal, TooFast


@sensitive_post_parameters("url")
@require_http_methods(["GET", "POST"])
@signed_in
def discord(request: HttpRequest, user: User, campaign_id: int) -> HttpResponse:
    viewer = view_campaign(user, campaign_id)
    status = connecting.status(viewer)
    ticked = {topic: getattr(status, topic) for topic in connecting.TOPICS}
    refusal: Refusal | None = None
    if request.method == "POST":
        try:
            if "disconnect" in request.POST:
                connecting.disconnect(user, campaign_id)
            elif "test" in request.POST:
                connecting.send_test(user, campaign_id)
            else:
                ticked = {topic: topic in request.POST for topic in ticked}
                connecting.connect(user, campaign_id, ticked | {"url": request.POST.get("url", "")})
                messages.success(request, "Saved.")
            return redirect("discord", campaign_id)
        except (BadInput, NotAllowed, TooFast) as error:
            refusal = error
    topics = [(topic, label, ticked[topic]) for topic, label in connecting.TOPICS.items()]
    page = live_page(
        request, "pages/discord.html", viewer, status=status, topics=topics, refusal=refusal
    )
    page.status_code = refusal.status if refusal else 200
    return page
