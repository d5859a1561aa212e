"""Tells open pages that something changed, and never what it changed to."""

from dataclasses import dataclass
from typing import Any

from django.dispatch import Signal


@dataclass(frozen=True)
class News:
    """A message for each role. `recheck` means that someone's membership changed."""

    campaign: int
    for_gms: dict[str, Any]
    for_players: dict[str, Any] | None
    recheck: bool = False


#: Sent inside the transaction, with `news`; a receiver waits for the commit.
published = Signal()


def publish(news: News) -> None:
    published.send(None, news=news)
