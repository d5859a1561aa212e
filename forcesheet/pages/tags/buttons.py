"""Buttons that take an action or open its dialog. One that the viewer may not use is not drawn."""

from typing import Any
from urllib.parse import urlencode

from django.forms.utils import flatatt
from django.template import Context, Library
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from forcesheet.campaigns import access
from forcesheet.campaigns.actions.events import can_be_revealed
from forcesheet.campaigns.models import Campaign, Character
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.campaigns.undo import objection
from forcesheet.campaigns.visibility import Told
from forcesheet.pages.typed import flattened

register = Library()
Subject = Character | Campaign


def action_url(context: Context, name: str, on: Subject | None = None) -> str:
    """Empty if the viewer may not take the action, or the page is read-only."""
    action, viewer = ACTIONS[name], context["viewer"]
    subject = viewer.campaign if action.on is Campaign else on or context["character"]
    frozen = (subject.archived or viewer.campaign.archived) and not action.when_archived
    if frozen or context.get("read_only") or not access.may(viewer, action, subject):
        return ""
    return reverse(f"{action.on._meta.model_name}_action", args=[subject.pk, name])


def _query(params: dict[str, Any]) -> str:
    return urlencode([pair for name, value in params.items() for pair in flattened(name, value)])


@register.simple_tag(takes_context=True)
def taps(
    context: Context, action: str, /, on: Subject | None = None, repeat: bool = False, **params: Any
) -> SafeString:
    """Without `repeat`, a second tap is ignored until the first has landed."""
    url = action_url(context, action, on)
    acting = {"data-tap": url, "data-values": _query(params) or None, "data-repeat": repeat}
    return flatatt({"type": "button", **(acting if url else {"disabled": True})})


@register.simple_tag(takes_context=True)
def asks(context: Context, action: str, /, on: Subject | None = None, **params: Any) -> SafeString:
    url = action_url(context, action, on)
    asking = {"data-ask": f"{url}?{_query(params)}", "aria-haspopup": "dialog"}
    return flatatt({"type": "button", **(asking if url else {"disabled": True})})


def _button(attributes: SafeString, label: str, css: str, aria: str) -> str:
    if " data-" not in attributes:
        return ""
    extra = flatatt({"class": css or None, "aria-label": aria or None})
    return format_html("<button{}{}>{}</button>", attributes, extra, label)


@register.simple_tag(takes_context=True)
def tap(
    context: Context, action: str, text: str, /, css: str = "", aria: str = "", **params: Any
) -> str:
    return _button(taps(context, action, **params), text, css, aria)


@register.simple_tag(takes_context=True)
def ask(
    context: Context, action: str, text: str, /, css: str = "", aria: str = "", **params: Any
) -> str:
    return _button(asks(context, action, **params), text, css, aria)


@register.simple_tag(takes_context=True)
def counter(context: Context, action: str, field: str, what: str, /, **params: Any) -> str:
    less, more = (
        tap(context, action, sign, aria=f"{what} {word} 1", repeat=True, **params | {field: step})
        for sign, word, step in (("−", "minus", -1), ("+", "plus", 1))
    )
    return format_html('<span class="counter">{}{}</span>', less, more) if more else ""


@register.simple_tag(takes_context=True)
def event_buttons(context: Context, told: Told) -> SafeString:
    event, viewer = told.event, context["viewer"]
    undo = reveal = ""
    if not objection(viewer, event):
        undo = tap(context, "event.undo", "Undo", "quiet", event=event.pk)
    if not event.undone and any(can_be_revealed(line) for line in told.lines):
        reveal = tap(context, "event.reveal", "Reveal", "quiet", event=event.pk)
    return format_html("{}{}", reveal, undo)
