"""Buttons that take an action or open its dialog. One that the viewer may not use is not drawn."""

import html
from functools import cache
from typing import Any
from urllib.parse import urlencode

from django.template import Context, Library
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from forcesheet.campaigns.engine import access
from forcesheet.campaigns.history.revealing import finished_checks
from forcesheet.campaigns.history.undo import objection
from forcesheet.campaigns.models import Campaign, Character, Line
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.campaigns.visibility import VisibleEvent
from forcesheet.pages.typed import flattened

register = Library()
Subject = Character | Campaign
_INTO_DIALOG = ' hx-target="#dialog" hx-sync="#dialog:replace"'
_DISABLED = SafeString(' type="button" disabled')


def action_url(context: Context, name: str, on: Subject | None = None) -> str:
    """Empty if the viewer may not take the action, or the page is read-only."""
    action, viewer = ACTIONS[name], context["viewer"]
    subject = viewer.campaign if action.on is Campaign else on or context["character"]
    frozen = (subject.archived or viewer.campaign.archived) and not action.when_archived
    if frozen or context.get("read_only") or not access.may(viewer, action, subject):
        return ""
    before, after = _address(name)
    return f"{before}/{subject.pk}/{after}"


@cache
def _address(name: str) -> list[str]:
    """Either side of the subject's id. A sheet has too many buttons to reverse each one's."""
    return reverse(f"{ACTIONS[name].on._meta.model_name}_action", args=[0, name]).split("/0/")


def _query(params: dict[str, Any]) -> str:
    """A field called `on` is given as `on_`."""
    fields = {name.removesuffix("_"): value for name, value in params.items()}
    return urlencode([pair for name, value in fields.items() for pair in flattened(name, value)])


def _attribute(name: str, value: str) -> str:
    return f' {name}="{_escaped(value)}"' if value else ""


def _escaped(text: str) -> str:
    """`conditional_escape`, without the check for lazy text that is most of its cost."""
    return text if isinstance(text, SafeString) else html.escape(str(text))


def _tapping(url: str, repeat: bool, params: dict[str, Any]) -> SafeString:
    repeats = " data-repeat" if repeat else ""
    values = _attribute("data-values", _query(params))
    return SafeString(f' data-tap="{url}"{values} type="button"{repeats}')


def _asking(url: str, params: dict[str, Any]) -> SafeString:
    address = _attribute("hx-get", f"{url}?{_query(params)}")
    return SafeString(f' aria-haspopup="dialog" data-ask{address}{_INTO_DIALOG} type="button"')


def _button(attributes: SafeString, label: str, css: str, aria: str) -> str:
    extra = _attribute("aria-label", aria) + _attribute("class", css)
    return SafeString(f"<button{attributes}{extra}>{_escaped(label)}</button>")


@register.simple_tag(takes_context=True)
def may(context: Context, action: str, /, on: Subject | None = None) -> bool:
    """For markup that is left out with its button: `{% may "luck.rest" as may_rest %}`."""
    return bool(action_url(context, action, on))


@register.simple_tag(takes_context=True)
def taps(
    context: Context, action: str, /, on: Subject | None = None, repeat: bool = False, **params: Any
) -> SafeString:
    """Without `repeat`, a double tap counts once, unless the page is offline."""
    url = action_url(context, action, on)
    return _tapping(url, repeat, params) if url else _DISABLED


@register.simple_tag(takes_context=True)
def asks(context: Context, action: str, /, on: Subject | None = None, **params: Any) -> SafeString:
    url = action_url(context, action, on)
    return _asking(url, params) if url else _DISABLED


@register.simple_tag(takes_context=True)
def tap(
    context: Context, action: str, text: str, /, css: str = "", aria: str = "", **params: Any
) -> str:
    url, repeat = action_url(context, action, params.pop("on", None)), params.pop("repeat", False)
    return _button(_tapping(url, repeat, params), text, css, aria) if url else ""


@register.simple_tag(takes_context=True)
def ask(
    context: Context, action: str, text: str, /, css: str = "", aria: str = "", **params: Any
) -> str:
    url = action_url(context, action, params.pop("on", None))
    return _button(_asking(url, params), text, css, aria) if url else ""


@register.simple_tag(takes_context=True)
def counter(context: Context, action: str, field: str, what: str, /, **params: Any) -> str:
    """The nearest `data-figure` of this name shows a tap at once, within the bounds given."""
    url, css = action_url(context, action, params.pop("on", None)), params.pop("css", "")
    if not url:
        return ""
    bounds = {"low": params.pop("at_least", 0), "high": params.pop("at_most", None)}
    limits = "".join(_attribute(f"data-{k}", str(v)) for k, v in bounds.items() if v is not None)

    def button(sign: str, word: str, step: int) -> str:
        tapping = SafeString(f'{_tapping(url, True, params | {field: step})} data-by="{step}"')
        return _button(tapping, sign, css, f"{what} {word} 1")

    buttons = button("−", "minus", -1) + button("+", "plus", 1)
    named = _attribute("data-counter", what)
    return SafeString(f'<span class="counter"{named}{limits}>{buttons}</span>')


@register.simple_tag(takes_context=True)
def event_buttons(context: Context, visible: VisibleEvent) -> SafeString:
    event, viewer = visible.event, context["viewer"]
    undo = reveal = ""
    if not objection(viewer, event):
        undo = tap(context, "event.undo", "Undo", "quiet", event=event.pk)
    if event.character_id and finished_checks(visible, context.get("feed")):
        reveal = tap(context, "event.reveal", "Reveal", "quiet", event=event.pk)
    return format_html("{}{}", reveal, undo)


@register.simple_tag(takes_context=True)
def line_buttons(context: Context, visible: VisibleEvent, line: Line) -> str:
    """An event that is no one character's may close many rolls, so each has its own Reveal."""
    checks = [] if visible.event.character_id else finished_checks(visible, context.get("feed"))
    check = next((one for one in checks if line == one.lines[-1]), None)
    if check is None:
        return ""
    whose: dict[str, Any] = {"character": line.character_id} if line.character_id else {}
    aria = f"Reveal: {line.text}"
    return tap(
        context,
        "event.reveal",
        "Reveal",
        "small",
        aria,
        event=visible.event.pk,
        kind=check.kind,
        **whose,
    )
