"""The history as a spreadsheet: a row for each line that the viewer may read, oldest first."""

from collections.abc import Iterator, Sequence
from typing import Any

from forcesheet.campaigns.forms.spellings import spellings_of
from forcesheet.campaigns.models import Audience, Member
from forcesheet.campaigns.visibility import characters_for, lines_for
from forcesheet.exchange.download import Download
from forcesheet.exchange.safe_csv import as_csv

# Programs read these headers and audiences: never reword them.
HEADERS = (
    *("Event", "Time (UTC)", "Session", "Game seconds", "By", "Kind", "Character", "Text"),
    *("Dice", "Physical dice", "Arithmetic", "Notes", "Seen by", "Undone"),
)
_SEEN_BY = {
    Audience.PARTY.value: "Everyone",
    Audience.OWNER.value: "GMs and the player",
    Audience.GM.value: "GMs",
    Audience.AUTHOR.value: "Its author",
}
_OF_THE_EVENT = ("id", "at", "session", "game_time", "actor_name", "kind", "undone")


def export_history(viewer: Member) -> Download:
    return as_csv(f"{viewer.campaign} history", _rows(viewer))


def _rows(viewer: Member) -> Iterator[Sequence[Any]]:
    yield HEADERS
    names = {one.pk: one.name for one in characters_for(viewer, archived=None)}
    spelled = spellings_of().cell
    lines = lines_for(viewer).filter(event__campaign=viewer.campaign_id).order_by("event", "pk")
    wanted = [f"event__{name}" for name in _OF_THE_EVENT]
    # Counted here, since the gaps between ids would count secret events.
    number, previous = 0, None
    for values in lines.values_list(*wanted, "character", "text", "detail", "audience").iterator():
        pk, at, session, clock, actor, kind, undone, character, text, detail, audience = values
        number, previous = number + (pk != previous), pk
        dice = detail.get("dice", ())
        yield (
            *(number, f"{at:%Y-%m-%d %H:%M:%S}", session, clock, actor, kind and spelled(kind)),
            names.get(character),
            text,
            ", ".join(f"{one['die']}: {one['face']}" for one in dice),
            any(one["typed"] for one in dice) if dice else None,
            ", ".join(f"{one['label']} {one['amount']:+}" for one in detail.get("working", ())),
            "\n".join(detail.get("notes", ())),
            _SEEN_BY[audience],
            undone,
        )
