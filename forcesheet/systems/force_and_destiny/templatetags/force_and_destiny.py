"""`{% load force_and_destiny %}`: dice, tokens and the Morality gauge."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from django.http import HttpRequest
from django.template import Library
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from forcesheet.campaigns.forms import parse
from forcesheet.campaigns.models import Character
from forcesheet.rules.dice import TypedDice
from forcesheet.rules.errors import BadInput
from forcesheet.rules.force_and_destiny import morality
from forcesheet.rules.force_and_destiny.checks import Pool
from forcesheet.rules.force_and_destiny.dice import SYMBOL_NAMES
from forcesheet.rules.force_and_destiny.odds import MoralityOdds
from forcesheet.systems.force_and_destiny.display.advancing import next_rank_cost
from forcesheet.systems.force_and_destiny.hooks import sessions
from forcesheet.systems.force_and_destiny.models import ForceSheet
from forcesheet.systems.force_and_destiny.stats import outlook

register = Library()
register.filter(next_rank_cost)

SHAPES = {"boost": "d6", "setback": "d6", "ability": "d8", "difficulty": "d8"}
#: Where one symbol sits on a face, and where two do: x, y and size.
PLACES = {0: (), 1: ((11, 11.5, 18),), 2: ((7, 14.5, 12.5), (20.5, 14.5, 12.5))}
MOST_TOKENS = 6


@cache
def _sprite() -> str:
    return static("force_and_destiny/symbols.svg")


def _die(name: str, face: str, attributes: str) -> SafeString:
    symbols = format_html_join(
        "",
        '<use href="{0}#{1}" class="fd-{1}" x="{2}" y="{3}" width="{4}" height="{4}"/>',
        (
            (_sprite(), SYMBOL_NAMES[letter], *place)
            for letter, place in zip(face, PLACES[len(face)], strict=True)
        ),
    )
    return format_html(
        '<svg class="fd-die fd-die--{}" viewBox="0 0 40 40" {}><use href="{}#{}"/>{}</svg>',
        name,
        attributes,
        _sprite(),
        SHAPES.get(name, "d12"),
        symbols,
    )


@register.simple_tag
@lru_cache(maxsize=200)
def narrative_die(name: str, face: str) -> SafeString:
    # A restored history is not trusted to hold real faces.
    face = "".join(letter for letter in str(face) if letter in SYMBOL_NAMES)[:2]
    shows = " and ".join(SYMBOL_NAMES[letter] for letter in face) or "blank"
    label = format_html('role="img" aria-label="{} die: {}"', name.capitalize(), shows)
    return _die(name, face, label)


@register.simple_tag
@lru_cache(maxsize=200)
def pool(dice: Pool) -> SafeString:
    """A sheet has over a hundred of these dice, so the stylesheet draws them."""
    return format_html(
        '<span class="fd-pool" role="img" aria-label="{}">{}</span>',
        dice,
        format_html_join("", '<i class="fd-die--{}"></i>', ((die.name,) for die in dice.dice())),
    )


@register.simple_tag
def symbol(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', _sprite(), name
    )


@register.simple_tag
@lru_cache(maxsize=200)
def tokens(kind: str, count: int, label: str) -> SafeString:
    """A row of `light`, `dark`, `free` or `committed` tokens; a long one becomes a number."""
    if not count:
        return SafeString()
    mark = symbol(kind) if kind in ("light", "dark") else ""
    token = format_html('<span class="fd-token fd-token--{}">{}</span>', kind, mark)
    return format_html(
        '<span class="fd-tokens" role="img" aria-label="{} {}">{}</span>',
        count,
        label,
        format_html_join("", "{}", [(token,)] * count)
        if count <= MOST_TOKENS
        else format_html("{}<b>×{}</b>", token, count),
    )


@register.simple_tag
@lru_cache(maxsize=1000)
def gauge(score: int, reach: MoralityOdds | None = None) -> SafeString:
    figures = {
        "score": score,
        "reach": reach,
        "span": reach.highest - reach.lowest if reach else 0,
        "dark_below": morality.DARK_BELOW,
        "paragon_above": morality.PARAGON_ABOVE,
        "paragon_span": morality.HIGHEST - morality.PARAGON_ABOVE,
        "marks": sorted(
            (
                *morality.DARK_STEPS_BELOW,
                morality.DARK_BELOW,
                morality.PARAGON_ABOVE,
                *morality.PARAGON_STEPS_ABOVE,
            )
        ),
    }
    return render_to_string("force_and_destiny/pieces/gauge.html", figures)


@register.filter
def decimal(number: Fraction) -> str:
    return f"{round(float(number), 1):g}"


@register.filter
def typing_symbols(request: HttpRequest) -> bool:
    """The check's dialog sends symbols only while its box for physical dice is ticked."""
    return "_physical" in request.GET


@register.simple_tag
def closing_preview(character: Character, given: Mapping[str, Any]) -> dict[str, Any]:
    """What a character's entry in the closing dialog would do, as filled in so far."""
    own = {name: given[name] for name in sessions.ClosingForm.model_fields if name in given}
    try:
        closing = parse(sessions.ClosingForm, own)
    except BadInput as mistake:
        return {"mistake": mistake.message}
    if closing.skip or sessions.why_no_roll(character):
        return {"skipped": True}
    reach = outlook.tonight(character, triggered=closing.triggered)
    if closing.die is None:
        return {"reach": reach, "turns": outlook.labelled_turns(reach).items()}
    dice = TypedDice([closing.die])
    roll = sessions.morality_roll(character.one(ForceSheet), dice, triggered=closing.triggered)
    return {"reach": reach, "roll": roll, "points": sessions.turning_points(roll)}
