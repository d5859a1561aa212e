"""The whole party at a glance: the GM's dashboard, the players' view of it, the shared screen."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from forcesheet.accounts.models import User
from forcesheet.campaigns.history.timeline import among, latest
from forcesheet.campaigns.models import Character, Event, Member
from forcesheet.campaigns.systems import System, systems_of
from forcesheet.campaigns.visibility import VisibleEvent, as_onlooker, characters_for, view_campaign
from forcesheet.encounters.models import Side
from forcesheet.encounters.reading import Fight
from forcesheet.notifications.connecting import trouble_for
from forcesheet.pages.fights import fight_on_page
from forcesheet.pages.rendering import Redraw, live_page, signed_in

FEED_LENGTH = 15
SCREEN_FEED_LENGTH = 12
#: A laptop's screen holds two rows of three full cards. The opposition takes one column of them.
ROOMY_CARDS, ROOMY_COLUMN = 6, 2


def _systems_shown(request: HttpRequest, viewer: Member) -> list[System]:
    """The address can narrow a mixed campaign to one system, which is then shown in full."""
    played = systems_of(viewer.campaign)
    return [system for system in played if system.key == request.GET.get("system")] or played


def _feed(viewer: Member, redraw: Redraw | None) -> list[VisibleEvent]:
    """Only news of the whole campaign changes an old event, so the page's own are not read."""
    if not redraw or redraw.everything or "feed" not in redraw.held:
        return latest(viewer, FEED_LENGTH)
    held = [int(name.removeprefix("event-")) for name in redraw.held["feed"].inner]
    events = {pk: VisibleEvent(Event.from_db(None, ["id"], [pk]), []) for pk in held}
    events |= {one.event.pk: one for one in among(viewer, redraw.events[-FEED_LENGTH:])}
    return [events[pk] for pk in sorted(events, reverse=True)[:FEED_LENGTH]]


def _is_crowded(party: list[Character], others: list[Character]) -> bool:
    room = ROOMY_CARDS - ROOMY_COLUMN if others else ROOMY_CARDS
    return len(party) > room or len(others) > ROOMY_COLUMN


def _playing(systems: list[System], characters: list[Character]) -> list[Character]:
    return [one for one in characters if any(one.plays(system.key) for system in systems)]


def _sides(cards: list[Character], fight: Fight | None) -> tuple[list[Character], list[Character]]:
    """The party with its allies, and the others. Those in the encounter come first."""
    sides = {one.id: one.side for one in fight.seen} if fight else {}
    cards = sorted(cards, key=lambda one: (one.npc, one.npc and one.pk not in sides))
    party = [one for one in cards if not one.npc or sides.get(one.pk) == Side.PARTY]
    return party, [one for one in cards if one not in party]


@require_safe
@signed_in
def dashboard(request: HttpRequest, user: User, campaign_id: int) -> HttpResponse:
    viewer = view_campaign(user, campaign_id)
    characters, shown = characters_for(viewer), _systems_shown(request, viewer)
    cards = _playing(shown, characters)
    redraw: Redraw | None = getattr(request, "redraw", None)
    fight = fight_on_page(viewer, redraw)
    party, others = _sides(cards, fight)
    return live_page(
        request,
        "pages/party.html",
        viewer,
        characters=characters,
        systems_shown=shown,
        fight=fight,
        party=party,
        others=others,
        crowded=_is_crowded(party, others),
        discord_trouble=lambda: trouble_for(viewer),
        plays_someone=any(one.owner_id == viewer.pk for one in characters),
        members=lambda: viewer.campaign.members.select_related("user").order_by("pk"),
        feed=_feed(viewer, redraw),
    )


@require_safe
@signed_in
def screen(request: HttpRequest, user: User, campaign_id: int) -> HttpResponse:
    viewer = as_onlooker(view_campaign(user, campaign_id))
    characters, shown = characters_for(viewer), _systems_shown(request, viewer)
    here = [one for one in _playing(shown, characters) if not one.absent]
    return live_page(
        request,
        "pages/screen.html",
        viewer,
        read_only=True,
        fight=fight_on_page(viewer, getattr(request, "redraw", None)),
        systems_shown=shown,
        characters=characters,
        cards=sorted(here, key=lambda one: one.npc),
        feed=latest(viewer, SCREEN_FEED_LENGTH),
    )


@require_safe
@signed_in
def my_sheet(request: HttpRequest, user: User, campaign_id: int) -> HttpResponse:
    viewer = view_campaign(user, campaign_id)
    mine = Character.objects.filter(owner=viewer, archived=False, npc=False).order_by("pk").first()
    return redirect("sheet", mine.pk) if mine else redirect("campaign", campaign_id)
