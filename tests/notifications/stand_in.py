"""A stand-in for Discord on loopback, which answers as it is told to."""

import json
import time
from collections import deque
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from types import SimpleNamespace

TOKEN = "kyber-Crystal_77"
# Only ever stored: requests go to the stand-in's address.
ADDRESS = f"https://discord.com/api/webhooks/123456789012345678/{TOKEN}"
HANG = "hang"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        discord = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        answer = discord.answers.popleft() if discord.answers else (200, {}, {"id": "1"})
        discord.requests.append(
            SimpleNamespace(path=self.path, headers=self.headers, body=body, at=time.monotonic())
        )
        if answer == HANG:
            discord.released.wait(120)
            return
        status, headers, reply = answer
        if status == 200:
            discord.posted.append(body["content"])
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *arguments):
        pass


@contextmanager
def stand_in():
    """Add `(status, headers, body)` or HANG to its `answers`. Past those, it accepts."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as discord:
        discord.answers, discord.requests, discord.posted = deque(), [], []
        discord.released, discord.api = Event(), f"http://127.0.0.1:{discord.server_port}/api"
        Thread(target=discord.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield discord
        finally:
            discord.released.set()
            discord.shutdown()
