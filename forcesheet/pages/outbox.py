"""What is checked of a change that has waited in a browser, before it is applied."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from forcesheet.accounts.models import User
from forcesheet.campaigns.models import Campaign, Character, Event
from forcesheet.campaigns.perform import require_plain_key
from forcesheet.campaigns.visibility import view_campaign, view_character
from forcesheet.hosting.errors import failure
from forcesheet.rules.errors import BadInput

#: Not every table ends its sessions, so a change this old is from an earlier one in any case.
LONGEST_SESSION = timedelta(hours=12)


def objection_to_sending(
    request: HttpRequest, user: User, on: type[Character] | type[Campaign], pk: int
) -> HttpResponse | None:
    """The browser keeps the change after either answer."""
    if request.headers.get("X-Account", user.browser_key) != user.browser_key:
        return failure(request, 401, "Another account has signed in on this browser.")
    if "X-Waited" not in request.headers:
        return None
    viewer = view_character(user, pk)[0] if on is Character else view_campaign(user, pk)
    key = request.headers.get("Idempotency-Key", "")
    require_plain_key(key)
    events = Event.objects.filter(campaign=viewer.campaign_id)
    if events.filter(actor=user, request_key=key).exists():
        return None
    waited = _waited(request.headers["X-Waited"])
    endings = events.filter(action="session.end", undone=False)
    if waited > LONGEST_SESSION or endings.filter(at__gt=timezone.now() - waited).exists():
        return failure(request, 412, "That change is from an earlier session.")
    return None


def _waited(milliseconds: str) -> timedelta:
    try:
        return timedelta(milliseconds=max(0, int(milliseconds)))
    except (ValueError, OverflowError):
        raise BadInput("X-Waited is a whole number of milliseconds.") from None
