"""The pages that a rule system brings: its builder, and those that lead off a sheet."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.module_loading import import_string
from django.views.decorators.http import require_safe

from forcesheet.accounts.models import User
from forcesheet.campaigns.forms import parse
from forcesheet.campaigns.forms.schemas import spec_of
from forcesheet.campaigns.models import Campaign, Character, Member
from forcesheet.campaigns.systems import Page, System, systems_of
from forcesheet.campaigns.visibility import characters_for, view_campaign, view_character
from forcesheet.pages.parts import part_context
from forcesheet.pages.rendering import is_htmx, live_page, signed_in, viewing
from forcesheet.pages.typed import params_from
from forcesheet.rules.errors import NotFound


def _context(
    request: HttpRequest, viewer: Member, system: System, path: str, subject: Character | Campaign
) -> dict[str, Any]:
    page: Page = import_string(path)
    given = params_from(spec_of(page.query), request.GET)
    # A link that went through a chat program may have gained parameters.
    query = parse(page.query, {n: given[n] for n in given if n in page.query.model_fields})
    context = part_context(viewer, system, subject, lambda: characters_for(viewer))
    return context | {"page": page.present(subject, query)}


@require_safe
@signed_in
def builder(request: HttpRequest, user: User, campaign_id: int, system: str) -> HttpResponse:
    viewer = view_campaign(user, campaign_id)
    played = next((one for one in systems_of(viewer.campaign) if one.key == system), None)
    if not (played and played.builder):
        raise NotFound("This campaign has no such builder.")
    context = viewing(viewer) | _context(request, viewer, played, played.builder, viewer.campaign)
    part = "#live" if is_htmx(request) else ""
    return render(request, f"{played.key}/pages/builder.html{part}", context)


@require_safe
@signed_in
def of_character(
    request: HttpRequest, user: User, character_id: int, system: str, page: str
) -> HttpResponse:
    viewer, character = view_character(user, character_id)
    played = next((one for one in systems_of(character) if one.key == system), None)
    if not (played and page in played.pages):
        raise NotFound(f"{character} has no such page.")
    context = _context(request, viewer, played, played.pages[page], character)
    return live_page(request, f"{played.key}/pages/{page}.html", viewer, **context)
