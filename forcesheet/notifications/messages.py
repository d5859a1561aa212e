"""A delivery in words, read as the shared screen reads it."""

import textwrap
from collections.abc import Iterable, Iterator

from forcesheet.campaigns.models import Line, Member
from forcesheet.campaigns.visibility import as_onlooker, visible_events
from forcesheet.notifications.discord import MESSAGE_LENGTH, length, plain
from forcesheet.notifications.models import Delivery

# Escaped and marked as a quotation, a row of this many characters still fits in a message.
_ROW = MESSAGE_LENGTH // 2 - 10


def messages_for(delivery: Delivery) -> list[str]:
    campaign = delivery.webhook.campaign
    if delivery.event is None:
        return _packed(_rows(f"This is a test. forcesheet will post here for {campaign.name}."))
    return _packed(
        row
        for visible in visible_events(as_onlooker(Member(campaign=campaign)), [delivery.event])
        for line in visible.lines
        if line.pk in delivery.lines
        for row in _told(line)
    )


def _told(line: Line) -> Iterator[str]:
    yield from _rows(line.text)
    dice = line.detail.get("dice", [])
    # Symbols have no letters that a reader would know, and the sentence has their sum.
    shown = [f"{one['die']}: {one['face']}" for one in dice if str(one["face"]).isdecimal()]
    if any(one.get("typed") for one in dice):
        shown.append("physical dice")
    yield from _rows(", ".join(shown), "-# ")
    for note in line.detail.get("notes", ()):
        yield from _rows(note, "> ")


def _rows(text: str, mark: str = "") -> Iterator[str]:
    for paragraph in text.splitlines():
        for row in textwrap.wrap(paragraph, _ROW, break_on_hyphens=False):
            if row.strip():
                yield mark + plain(row)


def _packed(rows: Iterable[str]) -> list[str]:
    messages: list[str] = []
    for row in rows:
        if messages and length(joined := f"{messages[-1]}\n{row}") <= MESSAGE_LENGTH:
            messages[-1] = joined
        else:
            messages.append(row)
    return messages
