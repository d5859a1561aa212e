"""How word of a change reaches every worker, if and only if its transaction commits."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import connection, transaction

from forcesheet.accounts.models import User
from forcesheet.campaigns.engine.announcing import News

CHANNEL = "forcesheet"
NOTIFY_BYTES = 7999
EVERYTHING = {"all": True}


@dataclass(frozen=True)
class Bulletin:
    campaign: int | None = None
    for_gms: dict[str, Any] | None = None
    for_players: dict[str, Any] | None = None
    # Before anything more is sent, re-read the rights of this campaign's or this user's sockets.
    recheck: bool = False
    user: int | None = None
    # Members just marked offline. A worker that still holds one of their pages marks them again.
    left: list[int] = field(default_factory=list)


# It is given None when bulletins may have been missed, and may be called from any thread.
Hearer = Callable[[Bulletin | None], object]

# On SQLite there is only one worker, so bulletins never leave the process.
_hearers_here: list[Hearer] = []


@asynccontextmanager
async def subscription(hear: Hearer) -> AsyncIterator[None]:
    if connection.vendor == "postgresql":
        # Imported late, because psycopg is an optional extra.
        from forcesheet.live.listener import Listener

        listener = Listener(CHANNEL, lambda payload: hear(decode(payload)))
        listener.start()
        await asyncio.to_thread(listener.listening.wait, 10)
        stop = listener.stopping.set
    else:
        _hearers_here.append(hear)
        stop = partial(_hearers_here.remove, hear)
    try:
        yield
    finally:
        stop()


def publish(bulletin: Bulletin) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, encode(bulletin)])
    else:
        for hear in _hearers_here:
            transaction.on_commit(partial(hear, bulletin))


def encode(bulletin: Bulletin) -> str:
    text = json.dumps(asdict(bulletin))
    if len(text) <= NOTIFY_BYTES:
        return text
    for_players = None if bulletin.for_players is None else EVERYTHING
    return json.dumps(
        asdict(replace(bulletin, for_gms=EVERYTHING, for_players=for_players, left=[]))
    )


def decode(payload: str) -> Bulletin | None:
    try:
        return Bulletin(**json.loads(payload))
    except (ValueError, TypeError):
        # A gap in the listening, or a worker of another version during an upgrade.
        return None


def on_news(news: News, **signal: Any) -> None:
    publish(Bulletin(news.campaign, news.for_gms, news.for_players, news.recheck))


def on_session_end(instance: Session, **signal: Any) -> None:
    if user := instance.get_decoded().get(SESSION_KEY):
        publish(Bulletin(user=int(user), recheck=True))


def on_account_change(instance: User, created: bool = False, **signal: Any) -> None:
    if not created:
        publish(Bulletin(user=instance.pk, recheck=True))
