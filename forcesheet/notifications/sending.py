"""Posts the stored deliveries, away from any request: each webhook's in order, one at a time."""

import logging
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import timedelta
from threading import Event, Thread
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.models import F, Min
from django.utils import timezone

from forcesheet.campaigns.engine.announcing import News, publish
from forcesheet.notifications import discord
from forcesheet.notifications.messages import messages_for
from forcesheet.notifications.models import Delivery, Webhook

AT_ONCE = 3
KEPT_FOR = timedelta(days=1)
LONGEST_PAUSE = 60
# How soon a worker finds what another left behind as it died.
_LOOK_EVERY = 30
_LOCK_SPACE = 0x44495343

_log = logging.getLogger(__name__)
_woken = Event()


def wake() -> None:
    _woken.set()


@contextmanager
def running() -> Iterator[None]:
    """For as long as a worker serves. Its threads never hold up the server's exit."""
    stopping = Event()
    if settings.FORCESHEET_DISCORD_API:
        Thread(target=_dispatch, args=[stopping], name="discord", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
        wake()


def _dispatch(stopping: Event) -> None:
    busy: set[int] = set()
    while not stopping.is_set():
        _woken.clear()
        try:
            with closing(connection):
                pause = _start_those_due(busy)
        except DatabaseError:
            pause = 5
        _woken.wait(pause)


def _start_those_due(busy: set[int]) -> float:
    """Returns the seconds until it is worth looking again."""
    waiting = Delivery.objects.values_list("webhook", "webhook__not_before")
    for pk, not_before, _ in waiting.annotate(first=Min("pk")).order_by("webhook__not_before"):
        if (pause := (not_before - timezone.now()).total_seconds()) > 0:
            return float(min(pause, _LOOK_EVERY))
        if pk not in busy and len(busy) < AT_ONCE:
            busy.add(pk)
            Thread(target=_take_turn, args=[pk, busy], daemon=True).start()
    return _LOOK_EVERY


def _take_turn(pk: int, busy: set[int]) -> None:
    try:
        with closing(connection):
            if _lock(pk):
                send_next(pk)
            else:
                time.sleep(0.5)
    except Exception:
        _log.exception("A message for Discord is held up.")
        time.sleep(5)
    finally:
        busy.discard(pk)
        wake()


def _lock(pk: int) -> bool:
    """Held until the connection closes, even by a crash. SQLite has only the one worker."""
    if connection.vendor != "postgresql":
        return True
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s, %s)", [_LOCK_SPACE, pk % 2**31])
        return bool(cursor.fetchone()[0])


def send_next(pk: int) -> None:
    """One message of this webhook's, if one is due. No transaction is open while Discord thinks."""
    due = Delivery.objects.filter(webhook=pk, webhook__not_before__lte=timezone.now())
    delivery = due.select_related("webhook__campaign", "event").order_by("pk").first()
    if delivery is None:
        return
    webhook, stale = delivery.webhook, timezone.now() - KEPT_FOR
    if delivery.queued < stale:
        webhook.deliveries.filter(queued__lt=stale).delete()
    elif messages := messages_for(delivery)[delivery.messages_sent :]:
        answer = discord.post(webhook.secret, webhook.thread, messages[0])
        _record(delivery, answer, is_last=len(messages) == 1)
    else:
        delivery.delete()


@transaction.atomic
def _record(delivery: Delivery, answer: discord.Answer, *, is_last: bool) -> None:
    webhook, status, wait = delivery.webhook, answer.status or 0, answer.wait
    state: dict[str, Any] = {"trouble": _trouble(answer), "failures": 0}
    is_posted, is_refused = 200 <= status < 300, status in (400, 413)
    if is_posted:
        state["posted"] = F("posted") + 1
    elif status in (401, 404):
        state["stopped"] = True
    elif not is_refused:
        state["failures"] = webhook.failures + 1
        wait = wait or min(2**webhook.failures, LONGEST_PAUSE)
    state["not_before"] = timezone.now() + timedelta(seconds=wait)
    # Meanwhile, a GM may have disconnected, or pasted another address.
    same = Webhook.objects.filter(pk=webhook.pk, secret=webhook.secret, thread=webhook.thread)
    if not same.update(**state):
        return
    row = Delivery.objects.filter(pk=delivery.pk)
    if state.get("stopped"):
        webhook.deliveries.all().delete()
    elif is_refused or (is_posted and is_last):
        row.delete()
    elif is_posted:
        row.update(messages_sent=F("messages_sent") + 1)
    if state["trouble"] != webhook.trouble or delivery.event is None:
        publish(News(webhook.campaign_id, for_gms={"all": True}))


def _trouble(answer: discord.Answer) -> str:
    status = answer.status
    if answer.untrusted:
        return "Discord’s certificate cannot be checked: this server lacks root certificates."
    if status is None:
        return "Discord cannot be reached. Messages wait, and are tried again."
    if 200 <= status < 300 or status == 429:
        return ""
    if status in (401, 404):
        return "Discord no longer accepts this webhook, so nothing is posted. Paste a new address."
    if status in (400, 413):
        return (
            f"Discord refused a message (error {status}), which was left out. "
            "For a forum channel, the address must end in ?thread_id= and a post’s number."
        )
    return f"Discord answered with error {status}. Messages wait, and are tried again."
