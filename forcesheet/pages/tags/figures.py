"""Numbers, bars and dice."""

import re
from collections.abc import Iterable, Mapping
from datetime import timedelta
from fractions import Fraction
from functools import cache
from typing import Any

from django.template import Context, Library
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from forcesheet.pages.fragments import draw, draw_cached
from forcesheet.pages.parts import optional_template
from forcesheet.rules.effects import DAY, duration
from forcesheet.rules.modifiers import figure, signed

register = Library()
register.filter(duration)
register.filter(figure)
MOST_BOXES = 200
MOST_SEGMENTS = 24


@register.filter
def clock_time(seconds: int) -> str:
    days, rest = divmod(seconds, DAY)
    time = str(timedelta(seconds=rest))
    return f"{duration(days * DAY)}, {time}" if days else time


@register.filter(name="signed")
def signed_if_number(amount: Any) -> str:
    return signed(amount) if isinstance(amount, int) else str(amount)


@register.filter
def percent(chance: Fraction | float | None) -> str:
    """Never rounds a doubt into a certainty."""
    if chance is None or isinstance(chance, str):
        return ""
    whole = round(chance * 100)
    if 0 < chance < 1 and whole in (0, 100):
        return ">99%" if whole else "<1%"
    return f"{whole}%"


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    sprite = static("icons/sprite.svg")
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name
    )


@register.simple_tag
def bar(label: str, value: int, maximum: int, css: str = "") -> SafeString:
    """The figures may pass the bar's ends; the fill stops at them."""
    share = min(max(value / maximum, 0), 1) if maximum > 0 else float(value > 0)
    return draw_cached(
        "figures/bar.html",
        css=css,
        past=not 0 <= value <= maximum,
        label=label,
        value=figure(value),
        maximum=maximum,
        filled=f"{share * 100:.1f}",
        segments=maximum if 0 < maximum <= MOST_SEGMENTS else 10,
    )


@register.simple_tag
def stat(label: str, value: Any, tone: str = "", css: str = "") -> SafeString:
    """A big figure. `tone` is the class that colours it."""
    return draw_cached("figures/stat.html", label=label, value=str(value), tone=tone, css=css)


@register.simple_tag
def marks(value: int, count: int) -> SafeString:
    """Boxes to mark on paper."""
    boxes = tuple(index < value for index in range(min(count, MOST_BOXES)))
    return draw("figures/marks.html", boxes=boxes)


def _part(item: Any, name: str) -> Any:
    """Fresh results are objects; those read back from the history are dictionaries."""
    return item.get(name) if isinstance(item, Mapping) else getattr(item, name)


@register.simple_tag
def working(modifiers: Iterable[Any]) -> SafeString:
    rows = tuple(
        (str(_part(one, "label")), signed_if_number(_part(one, "amount"))) for one in modifiers
    )
    return draw_cached("figures/working.html", rows=rows) if rows else SafeString()


@register.simple_tag
def why(value: Any, modifiers: Iterable[Any], label: str = "") -> SafeString:
    return draw_cached(
        "figures/why.html", label=label, value=str(value), working=working(modifiers)
    )


@register.simple_tag(takes_context=True)
def dice(context: Context, rolled: Iterable[Any]) -> SafeString:
    faces = []
    for one in rolled:
        die, face = str(_part(one, "die")), _part(one, "face")
        own = optional_template(f"dice/{die}.html") if re.fullmatch("[a-z_]{1,20}", die) else None
        if own:
            with context.push(die=die, face=face):
                faces.append(own.render(context))
        else:
            faces.append(draw_cached("figures/die.html", die=die, face=str(face)))
    return format_html('<span class="dice">{}</span>', format_html_join("", "{}", zip(faces)))
