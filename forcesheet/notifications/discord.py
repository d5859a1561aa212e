"""Discord's side: its webhooks' addresses, its Markdown, and one request to its API."""

import json
import math
import re
import ssl
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from importlib.metadata import version
from urllib.parse import parse_qs, urlsplit

from django.conf import settings

from forcesheet.rules.errors import BadInput

MESSAGE_LENGTH = 2_000
TIMEOUT = 10
_LONGEST_WAIT = 24 * 60 * 60
_LONGEST_REPLY = 64 * 1024
_NO_LINK_PREVIEWS = 1 << 2

_ADDRESS = re.compile(
    r"(?i:https://(?:(?:ptb|canary|www)\.)?discord(?:app)?\.com)(?::443)?/api(?:/v\d{1,2})?"
    r"/webhooks/(?P<secret>\d{1,20}/[\w-]{1,200})/?(?:\?(?P<query>[\w=&]*))?",
    re.ASCII,
)
# Marks that count anywhere, those of links and emoji, and those that count at a line's start.
_MARKDOWN = re.compile(r"[\\*_~`|\[\]<@]|:(?=\S)|^[>#+-]")
_NUMBERED = re.compile(r"^(\d+)\.(?= )")


def read_address(url: str) -> tuple[str, str]:
    """The webhook's secret, and the thread to post in, if any. A refusal never quotes it."""
    if found := _ADDRESS.fullmatch(url):
        thread = parse_qs(found["query"] or "").get("thread_id", [""])[0]
        if re.fullmatch(r"\d{0,20}", thread):
            return found["secret"], thread
    raise BadInput(
        "That is not the address of a Discord webhook, which starts with "
        "https://discord.com/api/webhooks/. Use Copy Webhook URL in Discord.",
        field="url",
    )


def plain(line: str) -> str:
    """One line of text that Discord shows as it is written. It at most doubles in length."""
    return _NUMBERED.sub(r"\1\\.", _MARKDOWN.sub(r"\\\g<0>", line.strip()))


def length(text: str) -> int:
    """An emoji counts twice, which is safe however Discord counts it."""
    return len(text.encode("utf-16-le", errors="replace")) // 2


@dataclass(frozen=True)
class Answer:
    #: None if there was no answer.
    status: int | None
    #: Seconds for which Discord wants to be left alone.
    wait: float = 0
    untrusted: bool = False


def post(secret: str, thread: str, content: str) -> Answer:
    """`http.client` follows no redirect, and so takes the secret nowhere else."""
    api = urlsplit(settings.FORCESHEET_DISCORD_API)
    path = f"{api.path}/webhooks/{secret}?wait=true" + (f"&thread_id={thread}" if thread else "")
    body = {"content": content, "allowed_mentions": {"parse": []}, "flags": _NO_LINK_PREVIEWS}
    home = settings.FORCESHEET_URL or "http://localhost"
    headers = {
        "Content-Type": "application/json",
        "User-Agent": f"DiscordBot ({home}, {version('forcesheet')})",
    }
    connect = HTTPSConnection if api.scheme == "https" else HTTPConnection
    try:
        with closing(connect(api.netloc, timeout=TIMEOUT)) as connection:
            connection.request("POST", path, json.dumps(body).encode(), headers)
            reply = connection.getresponse()
            return Answer(reply.status, _wait(reply, reply.read(_LONGEST_REPLY)))
    except (OSError, HTTPException) as error:
        return Answer(None, untrusted=isinstance(error, ssl.SSLCertVerificationError))


def _wait(reply: HTTPResponse, body: bytes) -> float:
    if reply.status == 429:
        try:
            return _seconds(json.loads(body)["retry_after"])
        except (ValueError, KeyError, TypeError):
            # A limit set in front of Discord comes as a web page.
            return _seconds(reply.getheader("Retry-After"))
    spent = reply.getheader("X-RateLimit-Remaining") == "0"
    return _seconds(reply.getheader("X-RateLimit-Reset-After")) if spent else 0


def _seconds(given: str | float | None) -> float:
    try:
        seconds = float(given or 0)
    except ValueError:
        return 0
    return min(max(seconds, 0), _LONGEST_WAIT) if math.isfinite(seconds) else 0
