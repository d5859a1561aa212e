"""Cuts a page into partials, the containers that have an id, and finds those that changed."""

import re
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Set
from functools import cache
from hashlib import blake2b
from html import unescape
from typing import NamedTuple

_CONTAINERS = "article|aside|details|div|fieldset|footer|form|header|li|nav|ol|p|section|table|ul"
# Users' text cannot look like this, since templates escape its brackets and quotes.
_OPENING = re.compile(rf'<({_CONTAINERS})(?=\s)[^>]*?\sid="([^"]+)"([^>]*)>')
_KEPT = " data-kept"
# It differs at every drawing. The page's script fills it in when the form is sent.
_CSRF_TOKEN = re.compile(r'(name="csrfmiddlewaretoken") value="\w*"')


class Partial(NamedTuple):
    """What is remembered of a partial that a page holds: digests, and never its HTML."""

    tag: str
    #: Of its own markup, without what is inside its inner partials.
    shell: bytes
    whole: bytes
    inner: Mapping[str, "Partial"]

    def walk(self) -> Iterator[tuple[str, "Partial"]]:
        for name, partial in self.inner.items():
            yield name, partial
            yield from partial.walk()


# Most partials have none, and every open page remembers about a hundred.
_NO_INNER: Mapping[str, Partial] = {}


def stand_in(name: str, tag: str) -> str:
    """Tells the page to leave this element as it has it. `name` is already escaped."""
    return f'<{tag} id="{name}"{_KEPT}></{tag}>'


def repeated_ids(html: str) -> set[str]:
    counts = Counter(found[2] for found in _OPENING.finditer(html))
    return {name for name, count in counts.items() if count > 1}


@cache
def _tags(tag: str) -> re.Pattern[str]:
    return re.compile(rf"<(/?){tag}(?:\s[^>]*)?>")


def _end_of(html: str, opening: re.Match[str]) -> int:
    depth = 1
    for found in _tags(opening[1]).finditer(html, opening.end()):
        depth += -1 if found[1] else 1
        if not depth:
            return found.end()
    raise ValueError(f"The element with the id {opening[2]} is never closed.")


def _digest(data: bytes) -> bytes:
    return blake2b(data, digest_size=8).digest()


class Comparison:
    """A page's `#live` element against the partials that the page holds, by id."""

    def __init__(self, html: str, held: Mapping[str, Partial], repeated: Set[str]) -> None:
        self.html, self.held, self.repeated = _CSRF_TOKEN.sub(r"\1", html), held, repeated
        root = next(found for found in _OPENING.finditer(self.html) if found[2] == "live")
        self.root, _, changed = self._compare(root, _end_of(self.html, root))
        #: The smallest partials that hold every change, by id.
        self.changed = {unescape(name): markup for name, markup in changed.items()}

    def _compare(self, opening: re.Match[str], end: int) -> tuple[Partial, str, dict[str, str]]:
        """The partial, its markup for a parent that is sent, and what to send if that is not."""
        html, tag, name = self.html, opening[1], opening[2]
        before = self.held.get(name)
        if before and opening[3] == _KEPT:
            return before, stand_in(name, tag), {}
        inner: dict[str, Partial] = {}
        shell: list[str] = []
        markup: list[str] = []
        changed: dict[str, str] = {}
        done, position = opening.start(), opening.end()
        while found := _OPENING.search(html, position, end):
            position = found.end()
            if found[2] in self.repeated:
                continue
            position = _end_of(html, found)
            inner[sys.intern(found[2])], drawn, within = self._compare(found, position)
            between, done = html[done : found.start()], position
            shell += between, stand_in(found[2], found[1])
            markup += between, drawn
            changed |= within
        own = _digest("".join([*shell, html[done:end]]).encode())
        whole = _digest(own + b"".join(one.whole for one in inner.values())) if inner else own
        if before and before.whole == whole:
            return before, stand_in(name, tag), {}
        drawn = "".join([*markup, html[done:end]])
        if not before or before.shell != own:
            changed = {name: drawn}
        return Partial(sys.intern(tag), own, whole, inner or _NO_INNER), drawn, changed


def digest_of(html: str) -> str:
    return Comparison(html, {}, repeated_ids(html)).root.whole.hex()
