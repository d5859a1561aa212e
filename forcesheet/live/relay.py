"""How word of a change reaches every worker, if and only if its transaction commits."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import asdict, replace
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


# It is given None when news may have been missed, and may be called from any thread.
Hearer = Callable[[News | None], object]

# On SQLite there is only one worker, so news never leaves the process.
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


def publish(news: News) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, encode(news)])
    else:
        for hear in _hearers_here:
            transaction.on_commit(partial(hear, news))


def encode(news: News) -> str:
    text = json.dumps(asdict(news))
    if len(text) <= NOTIFY_BYTES:
        return text
    for_players = None if news.for_players is None else EVERYTHING
    return json.dumps(asdict(replace(news, for_gms=EVERYTHING, for_players=for_players, left=[])))


def decode(payload: str) -> News | None:
    try:
        return News(**json.loads(payload))
    except (ValueError, TypeError):
        # A gap in the listening, or a worker of another version during an upgrade.
        return None


def on_news(news: News, **signal: Any) -> None:
    publish(news)


def on_session_end(instance: Session, **signal: Any) -> None:
    if user := instance.get_decoded().get(SESSION_KEY):
        publish(News(user=int(user), recheck=True))


def on_account_change(instance: User, created: bool = False, **signal: Any) -> None:
    if not created:
        publish(News(user=instance.pk, recheck=True))
