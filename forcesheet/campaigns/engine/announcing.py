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
    event: int = 0
    actor: int | None = None
    #: Dice were rolled in the open, which every sheet may show.
    rolled: bool = False
    #: Only columns that a system calls `tracker_only` changed.
    slight: bool = False
    #: The same without the secrets, which must not even decide when a player is sent a tab.
    slight_for_players: bool = False


@dataclass
class Due:
    """The news that one open page has yet to show."""

    characters: set[int] = field(default_factory=set)
    events: list[int] = field(default_factory=list)
    #: More than those characters may have changed.
    everything: bool = False
    #: Hidden tabs are drawn too.
    thorough: bool = False
    slight: bool = True
    rolled: bool = False
    #: The latest of the events that the viewer caused.
    own: int = 0


#: Sent inside the transaction, with `news`; a receiver waits for the commit.
published = Signal()


def publish(news: News) -> None:
    published.send(None, news=news)
