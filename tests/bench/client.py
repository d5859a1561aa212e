"""The requests that a page makes, from a client light enough not to blur the ratios."""

import asyncio
import gzip
import secrets
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from time import perf_counter
from urllib.parse import urlencode

from tests.servers import SESSION_COOKIE

CSRF = "x" * 32
HTMX = {"HX-Request": "true"}
# Seconds. The server closes an idle connection after 75, and a browser then opens another.
LONGEST_IDLE = 70


@dataclass(frozen=True)
class Reply:
    seconds: float
    headers: dict
    body: bytes
    status: int

    @property
    def text(self):
        packed = self.headers.get("content-encoding") == "gzip"
        return (gzip.decompress(self.body) if packed else self.body).decode()


class Client:
    """One signed-in, kept-alive connection. An unexpected status ends the benchmark."""

    def __init__(self, port, session):
        self.port, self.streams, self.used = port, None, 0
        self.cookie = f"{SESSION_COOKIE}={session}; csrftoken={CSRF}"

    async def request(self, method, path, headers, body=b"", statuses=(200,)):
        if perf_counter() - self.used > LONGEST_IDLE and self.streams:
            self.streams[1].close()
            self.streams = None
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        self.used = perf_counter()
        reader, writer = self.streams
        headers = headers | {
            "Host": f"127.0.0.1:{self.port}",
            "Cookie": self.cookie,
            "Accept-Encoding": "gzip",
            "Content-Length": len(body),
        }
        lines = [f"{method} {path} HTTP/1.1", *(f"{key}: {one}" for key, one in headers.items())]
        began = perf_counter()
        writer.write("\r\n".join([*lines, "", ""]).encode() + body)
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        answered = {key.lower(): one for key, one in (line.split(": ", 1) for line in lines)}
        content = await reader.readexactly(int(answered["content-length"]))
        seconds = perf_counter() - began
        code = int(status.split()[1])
        assert code in statuses, f"{method} {path}: {status} {content[:300]}"
        return Reply(seconds, answered, content, code)

    def get(self, path, headers=None):
        return self.request("GET", path, headers or {})

    def post(self, path, fields, statuses=(200,)):
        """As `deliver` in outbox.js sends it."""
        headers = HTMX | {
            "Content-Type": "application/x-www-form-urlencoded",
            "X-CSRFToken": CSRF,
            "Idempotency-Key": secrets.token_hex(14),
        }
        return self.request("POST", path, headers, urlencode(fields).encode(), statuses)

    def upload(self, path, name, content, field="file", statuses=(200,), **fields):
        boundary = secrets.token_hex(16)
        parts = [(f'name="{key}"', value.encode()) for key, value in fields.items()]
        parts.append((f'name="{field}"; filename="{name}"', content))
        body = b"".join(
            f"--{boundary}\r\nContent-Disposition: form-data; {label}\r\n\r\n".encode()
            + value
            + b"\r\n"
            for label, value in parts
        )
        headers = {"Content-Type": f"multipart/form-data; boundary={boundary}", "X-CSRFToken": CSRF}
        return self.request("POST", path, headers, body + f"--{boundary}--\r\n".encode(), statuses)

    def baseline(self):
        return self.post("/baseline", {"step": 1})


class Player(Client):
    def __init__(self, table, seat=0):
        session, self.character = table.players[seat]
        super().__init__(table.port, session)
        self.table, self.path = table, f"/characters/{self.character}"
        self.steps = cycle((1, -1))

    def tap(self):
        """The tracker's + and − in turn."""
        book = self.table.playbook
        fields = {book.counter: next(self.steps)}
        return self.post(f"{self.path}/actions/{book.tap}", fields)

    async def roll(self):
        """From its dialog. The GM then undoes it, untimed, so that each starts alike."""
        book = self.table.playbook
        reply = await self.post(f"{self.path}/actions/{book.roll}", book.roll_fields)
        undo = f"/campaigns/{self.table.campaign}/actions/event.undo"
        await self.gm.post(undo, {"event": reply.headers["x-event"]})
        return reply

    @cached_property
    def gm(self):
        return Client(self.table.port, self.table.gm)
