"""Tells open pages that something changed, and never what it changed to."""

from dataclasses import dataclass, field
from typing import Any

from django.dispatch import Signal


@dataclass(frozen=True)
class News:
    """A message for each role in a campaign, or word that someone's rights changed."""

    campaign: int | None = None
    for_gms: dict[str, Any] | None = None
    for_players: dict[str, Any] | None = None
    #: Before anything more is sent, re-read the rights of this campaign's or this user's sockets.
    recheck: bool = False
    user: int | None = None
    #: Members just marked offline. A worker that still holds one of their pages marks them again.
    left: list[int] = field(default_factory=list)


#: Sent inside the transaction, with `news`; a receiver waits for the commit.
published = Signal()


def publish(news: News) -> None:
    published.send(None, news=news)
