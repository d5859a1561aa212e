"""The live socket, as a page would hold it."""

import json
import re
from urllib.parse import urlencode

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PATIENCE = 30


def listen(person, campaign, origin=None, query=""):
    address = f"{person.url.replace('http', 'ws')}/live/{campaign}{query}"
    return connect(
        address,
        origin=origin or person.url,
        additional_headers=person.cookie,
        proxy=None,
        open_timeout=PATIENCE,
    )


def subscription(html):
    """The query with which this page opens its socket."""
    page, digest = re.search(r'data-page="(.*?)"\s+data-digest="(.*?)"', html).groups()
    return "?" + urlencode({"page": page, "digest": digest})


def hear(socket, having="event"):
    """The next message that has this key."""
    while having not in (message := json.loads(socket.recv(PATIENCE))):
        pass
    return message


def last_words(socket):
    """The ids of the events that a socket is told before it closes, and its close code."""
    events = []
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        while True:
            events.append(hear(socket)["event"])
    return events, closed.value.rcvd.code
