"""Called rolls, on a sheet and on the dashboard."""

from collections.abc import Sequence

from django.template import Context, Library

from forcesheet.calls import reading
from forcesheet.calls.models import CalledRoll
from forcesheet.calls.terms import SOMETHING_ELSE, Answering
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.campaigns.systems import System
from forcesheet.pages.tags.buttons import ask

register = Library()
register.filter("awaited_rolls", reading.awaited)
register.filter("calls", reading.calls_among)


@register.simple_tag(takes_context=True)
def call_button(context: Context, in_view: Sequence[System] = ()) -> str:
    """Opens on a check of the systems in view, if anyone could be asked for one."""
    keys = {system.key for system in in_view}
    names = reading.checks_for(context["campaign"], context["characters"])
    names.sort(key=lambda name: ACTIONS[name].system not in keys)
    return ask(context, f"{names[0]}_call", "Call for a roll") if names else ""


@register.simple_tag(takes_context=True)
def answer_button(context: Context, row: CalledRoll, css: str) -> str:
    aria = f"Roll {row.subject} for {row.character}"
    return ask(context, row.action, "Roll", css, aria, on=row.character, call=row.number)


@register.simple_tag(takes_context=True)
def switch_button(context: Context, answering: Answering) -> str:
    """Opens the same check again, free of the call or under it."""
    row = answering.row
    text, call = ("Roll something else", SOMETHING_ELSE)
    if not answering.answers:
        text, call = "Answer the call", row.number
    return ask(context, row.action, text, "quiet", on=row.character, call=call, **answering.check)
