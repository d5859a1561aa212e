"""Each kind of request has threads of its own, so that no kind waits behind another."""

import asyncio
import re
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from django.conf import settings
from django.db import connection
from django.http import parse_cookie

T = TypeVar("T")

#: Seconds that a request has to itself, before the next in its lane starts beside it.
TURN = 0.05
#: A body of more bytes than this is an upload, whatever its type.
LARGE_BODY = 256 * 1024


class Lane:
    def __init__(self, name: str, *, threads: int, each_caller: int) -> None:
        self.threads = ThreadPoolExecutor(threads, name)
        self.each_caller = each_caller
        self.shares: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        # A database server can work for one request while Python works for another.
        self.turns = asyncio.Semaphore(1 if connection.vendor == "sqlite" else 2)

    async def run(self, caller: str, work: Callable[[], T]) -> T:
        """Quick requests go in order: side by side they only fight over the interpreter's lock."""
        share = self.shares.setdefault(caller, asyncio.Semaphore(self.each_caller))
        async with share:
            async with self.turns:
                answer = asyncio.get_running_loop().run_in_executor(self.threads, work)
                await asyncio.wait([answer], timeout=TURN)
            return await answer


class Lanes:
    def __init__(self) -> None:
        self.health = Lane("health", threads=1, each_caller=1)
        self.reads = Lane("reads", threads=6, each_caller=2)
        self.writes = Lane("writes", threads=8, each_caller=2)
        # Files take hundreds of megabytes to read or write, so these two bound a worker's memory.
        self.uploads = Lane("uploads", threads=2, each_caller=1)
        self.downloads = Lane("downloads", threads=2, each_caller=1)

    def choose(self, scope: Mapping[str, Any], body_bytes: int) -> Lane:
        if scope["path"] == "/healthz":
            return self.health
        has_file = re.search(settings.FORCESHEET_FILE_PATHS, scope["path"])
        if scope["method"] in ("GET", "HEAD"):
            return self.downloads if has_file else self.reads
        if has_file or body_bytes > LARGE_BODY:
            return self.uploads
        return self.reads if "/odds/" in scope["path"] else self.writes


def caller_of(scope: Mapping[str, Any]) -> str:
    """Who the request says it is from. It is not checked, since it only shares out threads."""
    headers = {name: value.decode("latin1") for name, value in scope["headers"]}
    session = parse_cookie(headers.get(b"cookie", "")).get(settings.SESSION_COOKIE_NAME)
    address, _ = scope.get("client") or ("", 0)
    return str(headers.get(b"authorization") or session or address)
