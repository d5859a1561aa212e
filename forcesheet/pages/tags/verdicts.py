"""A roll's result, shown large, and the buttons that go on from it."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from django.contrib.staticfiles import finders
from django.template import Context, Library
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from forcesheet.campaigns.models import Line
from forcesheet.campaigns.systems import System, all_systems
from forcesheet.campaigns.visibility import VisibleEvent, character_for
from forcesheet.pages.parts import can_edit
from forcesheet.pages.tags.layout import part

register = Library()


def _within_system(reference: str) -> tuple[System | None, str]:
    """Reads "KEY/NAME". A restored history may name anything."""
    key, _, name = reference.partition("/")
    return all_systems().get(key) if re.fullmatch("[a-z_]{1,40}", name) else None, name


@lru_cache(maxsize=200)
def _symbol(reference: str) -> SafeString:
    system, name = _within_system(reference)
    if not (system and finders.find(sprite := f"{system.key}/symbols.svg")):
        return SafeString()
    svg = '<svg class="icon mark--{1}" aria-hidden="true"><use href="{0}#{1}"/></svg>'
    return format_html(svg, static(sprite), name)


@register.simple_tag
def mark(stored: Mapping[str, Any]) -> SafeString:
    symbol = _symbol(stored["symbol"])
    name = format_html('<span class="{}"> {}</span>', symbol and "unseen", stored["name"])
    return format_html('<span class="mark">{}{}{}</span>', symbol, stored["count"], name)


@register.simple_tag(takes_context=True)
def follow_up(context: Context, visible: VisibleEvent, line: Line) -> str:
    """For whoever may act for the line's character, who is read afresh and as they see them."""
    system, name = _within_system(line.detail["verdict"]["follow_up"])
    if not system or visible.event.undone:
        return ""
    viewer = context["viewer"]
    character = character_for(viewer, line.character_id or 0)
    if not (character and can_edit(viewer, character)):
        return ""
    return part(context, system, f"follow_ups/{name}", character, event=visible.event)
