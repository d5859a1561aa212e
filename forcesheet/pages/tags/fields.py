"""Boxes that save themselves, and a dialog's fields."""

from dataclasses import replace
from typing import Any

from django.template import Context, Library
from django.utils.safestring import SafeString
from django.utils.text import slugify

from forcesheet.campaigns.actions.lists import LISTS
from forcesheet.campaigns.forms.schemas import spec_of
from forcesheet.campaigns.models import Campaign, Character, Row, Session
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.campaigns.systems import all_systems
from forcesheet.pages.controls import Control
from forcesheet.pages.tags.buttons import action_url

register = Library()


def _route(row: Any, name: str) -> tuple[str, str, str]:
    """The action that edits this column, the field's path in it, and what else it must be sent."""
    if isinstance(row, Character | Campaign):
        return f"{row._meta.model_name}.edit", name, ""
    if isinstance(row, Session):
        return "session.edit", name, f"number={row.number}"
    if isinstance(row, Row):
        return f"{LISTS[row.__class__]}.edit", name, f"id={row.pk}"
    system = all_systems()[row._meta.app_label]
    block = (
        "options"
        if row.owner_field == "campaign" and name in system.campaign_block.options
        else system.key
    )
    return f"{row.owner_field}.edit", f"{block}.{name}", ""


def _control(
    context: Context, key: str, action: str, path: str, value: Any, css: str, **changes: Any
) -> Control:
    spec = replace(spec_of(ACTIONS[action].form).at(path), **changes)
    return Control(spec, f"{context.get('part', 'page')}-{key}", path, value, css)


@register.simple_tag(takes_context=True)
def edit(context: Context, row: Any, name: str, css: str = "", **changes: Any) -> str:
    """`changes` may replace the field's `label`, `help` or `widget`."""
    is_gm = context["viewer"].is_gm
    if name in row.gm_only and not is_gm:
        return ""
    action, path, values = _route(row, name)
    key = f"{row._meta.app_label}-{row._meta.model_name}-{row.pk}-{name}"
    control = _control(context, key, action, path, getattr(row, name), css, **changes)
    url = action_url(context, action, getattr(row, "holder", row))
    if not url or (name in row.gm_sets and not is_gm):
        return control.read_only()
    return replace(control, saves={"data-save": url, "data-values": values}).html()


@register.simple_tag(takes_context=True)
def edit_entry(
    context: Context, path: str, key: str, value: Any, label: str, css: str = "", **changes: Any
) -> str:
    subject = context["subject"]
    action = f"{subject._meta.model_name}.edit"
    unique = f"{subject.pk}-{slugify(path)}-{key.encode().hex() if ' ' in key else key}"
    control = _control(context, unique, action, f"{path}.key", value, css, label=label, **changes)
    control = replace(control, name=f"{path}.{key}")
    url = action_url(context, action, subject)
    return replace(control, saves={"data-save": url}).html() if url else control.read_only()


@register.simple_tag(takes_context=True, name="input")
def dialog_input(context: Context, *path: Any, **changes: Any) -> SafeString:
    """The path may come in pieces: `{% input entry "die" %}`."""
    html: SafeString = context["dialog"].control(".".join(map(str, path)), **changes)
    return html
