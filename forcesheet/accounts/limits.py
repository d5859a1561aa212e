"""Rate limits: so many tries in a window that opens with the first."""

import ipaddress
import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone

from forcesheet.accounts.models import Tally
from forcesheet.accounts.tokens import digest
from forcesheet.rules.errors import Refusal, TooFast
from forcesheet.rules.wording import counted

_tallies: dict[tuple[str, str], tuple[int, float]] = {}
_tallies_lock = threading.Lock()
_TALLIES_BEFORE_SWEEP = 10_000


def throttle(scope: str, key: str, limit: int, seconds: int) -> None:
    """Count one try, for all workers. Call it outside any transaction that may roll back."""
    now = timezone.now()
    with transaction.atomic():
        tally, is_new = Tally.objects.select_for_update().get_or_create(
            digest=digest(f"{scope}\n{key}"), defaults={"count": 0, "resets": now}
        )
        if tally.resets <= now:
            tally.count, tally.resets = 0, now + timedelta(seconds=seconds)
        if tally.count >= limit:
            raise _too_fast(limit, seconds, (tally.resets - now).total_seconds())
        tally.count += 1
        tally.save()
    if is_new:
        Tally.objects.filter(resets__lt=now).delete()


@contextmanager
def throttle_failures(scope: str, key: str, limit: int, seconds: int) -> Iterator[None]:
    """Count the block only if it raises. It is counted up front, so parallel guesses gain none."""
    throttle(scope, key, limit, seconds)
    yield
    Tally.objects.filter(digest=digest(f"{scope}\n{key}"), count__gt=0).update(count=F("count") - 1)


@contextmanager
def throttle_misses(scope: str, key: str, limit: int, seconds: int) -> Iterator[None]:
    """Count the block only if it is refused. Success writes nothing, so it waits for no writer."""
    now = timezone.now()
    tallies = Tally.objects.filter(digest=digest(f"{scope}\n{key}"))
    if full := tallies.filter(count__gte=limit, resets__gt=now).first():
        raise _too_fast(limit, seconds, (full.resets - now).total_seconds())
    try:
        yield
    except Refusal:
        throttle(scope, key, limit, seconds)
        raise


def throttle_in_memory(scope: str, key: str, limit: int, seconds: int) -> None:
    """Count one try for this worker alone, at no cost in queries."""
    now = time.monotonic()
    with _tallies_lock:
        count, resets = _tallies.get((scope, key), (0, now))
        if resets <= now:
            count, resets = 0, now + seconds
            if len(_tallies) > _TALLIES_BEFORE_SWEEP:
                for stale in [name for name, tally in _tallies.items() if tally[1] <= now]:
                    del _tallies[stale]
        if count >= limit:
            raise _too_fast(limit, seconds, resets - now)
        _tallies[scope, key] = count + 1, resets


def visitor(request: HttpRequest) -> str:
    """Whose tries these are: an IPv4 address, or the /64 that one IPv6 household is given."""
    given: str = request.META.get("REMOTE_ADDR", "")
    try:
        address = ipaddress.IPv6Address(given)
    except ValueError:
        return given
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


def _too_fast(limit: int, seconds: int, wait: float) -> TooFast:
    return TooFast(
        f"That is past the limit of {limit:,} tries in {_span(seconds)}. "
        f"Try again in {_span(wait)}."
    )


def _span(seconds: float) -> str:
    count, unit = (seconds, "second") if seconds < 60 else (seconds / 60, "minute")
    return counted(math.ceil(count), unit)
