"""`{% load catalogue %}`: an entry's figures, and its text with the dice and symbols drawn."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from django.template import Library
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from forcesheet.campaigns.models import Campaign
from forcesheet.catalogue.kinds import Kind
from forcesheet.rules.force_and_destiny import entries
from forcesheet.systems.force_and_destiny import catalogue
from forcesheet.systems.force_and_destiny.display.entries import facts, gift_line, skill_names
from forcesheet.systems.force_and_destiny.templatetags.force_and_destiny import symbol

register = Library()
register.filter(facts)
register.filter(gift_line)
register.filter(skill_names)

_DICE = {
    name: name for name in ["boost", "setback", "ability", "difficulty", "proficiency", "challenge"]
}
_DICE["force die"] = "force"
_SYMBOLS = {
    name: [name] for name in ["success", "advantage", "triumph", "failure", "threat", "despair"]
}
_SYMBOLS |= {"light pip": ["light"], "dark pip": ["dark"], "force point": ["light", "dark"]}
_MARK = re.compile(rf"\[({'|'.join([*_DICE, *_SYMBOLS])})\]", re.IGNORECASE)


def _drawn(mark: re.Match[str]) -> str:
    name = mark[1].lower()
    if name in _DICE:
        shape: str = format_html('<i class="fd-die--{}"></i>', _DICE[name])
    else:
        shape = "".join(map(symbol, _SYMBOLS.get(name, ())))
    return f'<span class="fd-pool" role="img" aria-label="{name}" title="{name}">{shape}</span>'


@register.filter
def described(text: str) -> SafeString:
    """Everything but a mark such as `[boost]` stays text."""
    return mark_safe("<br>".join(_MARK.sub(_drawn, escape(text)).splitlines()))


def _references(entry: entries.Entry) -> tuple[Kind[Any], list[tuple[str, Sequence[str]]]]:
    if isinstance(entry, entries.Power | entries.Specialization):
        rows = groupby(entry.tree, lambda box: box.row)
        kind = catalogue.UPGRADES if isinstance(entry, entries.Power) else catalogue.TALENTS
        return kind, [(f"Row {row}", [box.key for box in boxes]) for row, boxes in rows]
    if isinstance(entry, entries.Career):
        return catalogue.SPECIALIZATIONS, [("Specializations", entry.specializations)]
    return catalogue.TALENTS, [("Talents", getattr(entry, "talents", ()))]


@register.simple_tag
def named_in(entry: entries.Entry, campaign: Campaign) -> list[tuple[str, str]]:
    """The other entries that it lists by key, by their names."""
    if isinstance(entry, entries.Adversary):
        return []
    kind, lists = _references(entry)
    known = kind.many(campaign, (key for _, keys in lists for key in keys))
    return [
        (label, ", ".join(known[key].name if key in known else key for key in keys))
        for label, keys in lists
        if keys
    ]
