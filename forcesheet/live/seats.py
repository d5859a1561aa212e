"""Who may hear a campaign's news, as the database has it now."""

import asyncio
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import close_old_connections
from django.http import HttpRequest
from django.utils import timezone

from forcesheet.accounts.models import User
from forcesheet.campaigns.models import Member

T = TypeVar("T")

# Apart from the request threads, so that a slow page never holds up the news.
_threads = ThreadPoolExecutor(2, "live")


@dataclass(frozen=True)
class Ticket:
    """What a socket showed at its handshake."""

    campaign: int
    user: int
    session: str
    # Django ends a user's sessions when this changes, though their rows remain.
    password_hash: str


@dataclass(frozen=True)
class Seat:
    member: int
    is_gm: bool


async def ask_database(question: Callable[[], T]) -> T:
    def on_a_sound_connection() -> T:
        close_old_connections()
        return question()

    return await asyncio.get_running_loop().run_in_executor(_threads, on_a_sound_connection)


def ticket_for(campaign: int, session: str) -> Ticket | None:
    request = HttpRequest()
    request.session = SessionStore(session)
    user = get_user(request)
    return Ticket(campaign, user.pk, session, user.password) if isinstance(user, User) else None


def seats_for(tickets: Collection[Ticket]) -> dict[Ticket, Seat]:
    """The tickets that are still good, in two queries however many there are."""
    sessions = Session.objects.filter(
        pk__in={ticket.session for ticket in tickets}, expire_date__gt=timezone.now()
    )
    alive = set(sessions.values_list("pk", flat=True))
    members = Member.objects.filter(
        campaign__in={ticket.campaign for ticket in tickets},
        user__in={ticket.user for ticket in tickets},
        user__is_active=True,
    ).values_list("campaign", "user", "user__password", "pk", "is_gm")
    seats = {row[:3]: Seat(*row[3:]) for row in members}
    return {
        ticket: seat
        for ticket in tickets
        if ticket.session in alive
        and (seat := seats.get((ticket.campaign, ticket.user, ticket.password_hash)))
    }
