"""A character's sheet, on screen and on paper, and their portrait."""

import base64
from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_POST, require_safe

from forcesheet.accounts.models import User
from forcesheet.campaigns.editing import portraits
from forcesheet.campaigns.history.timeline import Filters, page_of
from forcesheet.campaigns.models import Campaign, Character
from forcesheet.campaigns.perform import perform
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.campaigns.systems import System, systems_of
from forcesheet.campaigns.visibility import find_portrait, view_campaign, view_character
from forcesheet.encounters.reading import seen_portrait
from forcesheet.pages.parts import can_edit
from forcesheet.pages.rendering import live_page, signed_in, viewing
from forcesheet.rules.errors import BadInput, TooLarge

LOG_LENGTH = 20


@dataclass(frozen=True)
class Tab:
    key: str
    label: str
    system: System | None = None
    #: It is drawn again even when only `tracker_only` columns change.
    follows_tracker: bool = False

    @property
    def part(self) -> str:
        return f"tabs/{self.key.partition('.')[2]}"


@dataclass(frozen=True)
class Tabs:
    current: Tab
    every: list[Tab]
    #: Each system's own tabs. Several systems take two rows: the systems, then these.
    groups: list[tuple[System, list[Tab]]]
    #: A phone shows the tracker in place of `current`. A wide screen always shows both.
    playing: bool


def _system_tabs(system: System, player: Character | Campaign) -> list[Tab]:
    special = system.own_tabs(player) if isinstance(player, Character) else None
    return [
        Tab(f"{system.key}.{slug}", label, system, follows_tracker=bool(special))
        for slug, label in (special or system.tabs).items()
    ]


def tabs_of(player: Character | Campaign, chosen: str) -> Tabs:
    systems = [system for system in systems_of(player) if system.tabs]
    own = {system: _system_tabs(system, player) for system in systems}
    played = [tab for tabs in own.values() for tab in tabs]
    # These two are linked from the sheet's heading, so that the tabs fit one line of a phone.
    every = [*played, Tab("profile", "Profile"), Tab("log", "Log", follows_tracker=True)]
    current = next((tab for tab in every if tab.key == chosen), every[0])
    return Tabs(current, every, list(own.items()), playing=current.key != chosen)


@require_safe
@signed_in
def sheet(request: HttpRequest, user: User, character_id: int) -> HttpResponse:
    viewer, character = view_character(user, character_id)
    tabs = tabs_of(character, request.GET.get("tab", ""))
    log = Filters(character=character.pk)
    return live_page(
        request,
        "pages/sheet.html",
        viewer,
        character=character,
        subject=character,
        can_edit=can_edit(viewer, character),
        tabs=tabs,
        feed=SimpleLazyObject(lambda: page_of(viewer, log, LOG_LENGTH).items),
    )


@require_safe
@signed_in
def printed(request: HttpRequest, user: User, character_id: int) -> HttpResponse:
    viewer, character = view_character(user, character_id)
    context = viewing(viewer) | {"character": character, "subject": character, "read_only": True}
    return render(request, "pages/print.html", context)


@require_safe
@signed_in
def portrait(request: HttpRequest, user: User, character_id: int, portrait_id: int) -> HttpResponse:
    viewer = view_campaign(user, character_id, through="character")
    seen = seen_portrait(viewer, character_id, portrait_id)
    image = bytes((seen or find_portrait(view_character(user, character_id)[1], portrait_id)).image)
    forever = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(image, portraits.CONTENT_TYPE, headers=forever)


@require_POST
@signed_in
def upload_portrait(request: HttpRequest, user: User, character_id: int) -> HttpResponse:
    upload = request.FILES.get("image")
    image = base64.b64encode(upload.read(portraits.MOST_BYTES + 1) if upload else b"")
    try:
        perform(user, ACTIONS["character.portrait"], character_id, {"image": image})
    except (BadInput, TooLarge) as refusal:
        messages.error(request, refusal.message)
    return redirect(reverse("sheet", args=[character_id], query={"tab": "profile"}))
