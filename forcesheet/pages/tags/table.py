"""What a page shows of the rest of the table: its rolls and its turning points."""

from typing import Any

from django.template import Context, Library

from forcesheet.campaigns.history.rolls import open_rolls
from forcesheet.campaigns.models import Character, Line
from forcesheet.campaigns.visibility import is_onlooker, without_the_hidden

register = Library()
FEED_LENGTH = 6


def _watched(context: Context) -> list[Character]:
    """A sheet's own character, everyone on the shared screen, and elsewhere the viewer's own."""
    if character := context.get("character"):
        return [character]
    viewer, characters = context["viewer"], context["characters"]
    if is_onlooker(viewer):
        return list(characters)
    return [one for one in characters if one.owner_id == viewer.pk and not one.npc]


@register.simple_tag(takes_context=True)
def read_table(context: Context) -> dict[str, Any]:
    """The latest rolls, and the latest turning point of each character that the page watches."""
    watched: dict[int | None, Character] = {one.pk: one for one in _watched(context)}
    viewer = context["viewer"]
    unattended = is_onlooker(viewer)
    rolls = open_rolls(campaign=viewer.campaign_id) if watched or unattended else []
    if unattended:
        rolls = without_the_hidden(viewer, rolls)
    moments: dict[int | None, Line] = {}
    for line in rolls:
        if "moment" in line.detail and line.character_id in watched:
            moments.setdefault(line.character_id, line)
    latest = rolls[0].event_id if rolls else 0
    return {
        "rolls": [(line, line in moments.values()) for line in rolls[:FEED_LENGTH]],
        "moments": [(watched[pk], line) for pk, line in reversed(moments.items())],
        "latest": latest,
        # An action's own roll comes before those that answer it.
        "leading": next((line for line in reversed(rolls) if line.event_id == latest), None),
        "unattended": unattended,
    }
