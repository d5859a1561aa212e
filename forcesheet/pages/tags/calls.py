"""Called rolls, on a sheet and on the dashboard."""

from django.template import Context, Library

from forcesheet.calls import reading
from forcesheet.calls.models import CalledRoll
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.pages.tags.buttons import ask

register = Library()
register.filter("awaited_rolls", reading.awaited)
register.filter("calls", reading.calls_among)


@register.simple_tag(takes_context=True)
def call_button(context: Context) -> str:
    names = reading.checks_for(context["campaign"])
    return ask(context, f"{names[0]}_call", "Call for a roll") if names else ""


@register.simple_tag(takes_context=True)
def answer_button(context: Context, row: CalledRoll, css: str) -> str:
    fields = ACTIONS[row.action].form.model_fields
    terms = {name: value for name, value in row.parameters.items() if name in fields}
    aria = f"Roll {row.title} for {row.character}"
    return ask(context, row.action, "Roll", css, aria, on=row.character, **terms)
