"""Finds a system's templates, and gives them their character or campaign."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.contrib.staticfiles import finders
from django.template import Engine, Template, TemplateDoesNotExist
from django.utils.functional import SimpleLazyObject

from forcesheet.campaigns.engine import access
from forcesheet.campaigns.models import Campaign, Character, Member
from forcesheet.campaigns.systems import System


def optional_template(name: str) -> Template | None:
    try:
        return Engine.get_default().get_template(name)
    except TemplateDoesNotExist:
        return None


@cache
def stylesheet_of(system: System) -> str:
    path = f"{system.key}/style.css"
    return path if finders.find(path) else ""


def can_edit(viewer: Member, subject: Character | Campaign) -> bool:
    return access.may_edit(viewer, subject) and not (subject.archived or viewer.campaign.archived)


def part_context(
    viewer: Member,
    system: System,
    subject: Character | Campaign,
    characters: Callable[[], list[Character]],
) -> dict[str, Any]:
    """Whatever a part does not use is never loaded."""
    campaign = subject.campaign if isinstance(subject, Character) else subject
    context = {
        "system": system,
        "subject": subject,
        "campaign": campaign,
        "table": SimpleLazyObject(lambda: campaign.one(system.campaign_block.model)),
        "can_edit": can_edit(viewer, subject),
    }
    if isinstance(subject, Character):
        return context | {
            "character": subject,
            "sheet": subject.one(system.sheet.model),
            "view": SimpleLazyObject(lambda: _presented(system, subject)),
        }

    def players() -> list[Character]:
        return [character for character in characters() if character.plays(system.key)]

    return context | {
        "characters": SimpleLazyObject(players),
        "view": SimpleLazyObject(lambda: system.present_table(campaign, players())),
    }


def _presented(system: System, character: Character) -> Any:
    """Worked out once for all the parts of one page."""
    views = vars(character).setdefault("_presented", {})
    if system not in views:
        views[system] = system.present(character)
    return views[system]
