"""Walks another tool's JSON or XML. What is missing is empty; a wrong value names its place."""

import base64
import math
import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element

from forcesheet.exchange.limits import require_short
from forcesheet.rules.errors import BadInput

_LARGEST = 10**15
# Longer than any text of a sheet. Tidying a whole file's worth would take many times its size.
_LONGEST = 50_000
_NUMBER = re.compile(r"[+-]?([0-9]+|[0-9]{1,3}(,[0-9]{3})+)(\.[0-9]+)?")


@dataclass(frozen=True)
class Node:
    """A value of a JSON document, or an XML element. A path reads "Description/CharName"."""

    value: Any
    path: str = ""

    def __bool__(self) -> bool:
        return self.value is not None

    def __getitem__(self, path: str) -> "Node":
        node = self
        for name in path.split("/"):
            node = Node(node._child(name), f"{node.path}/{name}".lstrip("/"))
        return node

    def _child(self, name: str) -> Any:
        if isinstance(self.value, Element):
            return self.value.find(name)
        if isinstance(self.value, dict):
            return self.value.get(name)
        if self.value in (None, "", []):
            return None
        if isinstance(self.value, list) and len(self.value) == 1:
            return Node(self.value[0], self.path)._child(name)
        raise self.wrong("an object")

    def each(self, path: str = "", tag: str = "") -> list["Node"]:
        """A list's entries, or an element's children. A lone JSON object is a list of one.

        JSON that was made from XML may keep the entries under their `tag`.
        """
        node = self[path] if path else self
        if isinstance(node.value, dict) and tag in node.value:
            node = node[tag]
        if node.value in (None, "", {}):
            return []
        entries = node.value if isinstance(node.value, list | Element) else [node.value]
        require_short(len(entries))
        return [Node(one, f"{node.path}/{place}") for place, one in enumerate(entries, 1)]

    @property
    def children(self) -> dict[str, "Node"]:
        if isinstance(self.value, Element):
            found = {child.tag: child for child in self.value}
        else:
            found = self.value if isinstance(self.value, dict) else {}
        require_short(len(found))
        return {Node(name).text: Node(one, f"{self.path}/{name}") for name, one in found.items()}

    @property
    def texts(self) -> list[str]:
        """Every value in it, however deep, that is not empty, zero or false."""
        is_list = isinstance(self.value, list | Element)
        if parts := self.each() if is_list else self.children.values():
            return [text for part in parts for text in part.texts]
        return [self.text] if self._plain and self.key not in ("0", "FALSE") else []

    @property
    def holds_something(self) -> bool:
        return bool(self.texts)

    def besides(self, known: Collection[str]) -> list[str]:
        """The names of its other parts that hold something."""
        return [
            name for name, one in self.children.items() if name not in known and one.holds_something
        ]

    @property
    def _plain(self) -> Any:
        value = self.value.text if isinstance(self.value, Element) else self.value
        return value.strip() or None if isinstance(value, str) else value

    @property
    def text(self) -> str:
        value = self._plain
        if isinstance(value, list | dict):
            raise self.wrong("text")
        text = "" if value is None else str(value)[:_LONGEST].replace("\0", "").strip()
        # JSON can spell half of a character, which nothing can store.
        return unicodedata.normalize("NFC", text.encode(errors="replace").decode())

    @property
    def key(self) -> str:
        return self.text.upper()

    @property
    def flag(self) -> bool:
        if self.key not in ("", "TRUE", "FALSE", "1", "0"):
            raise self.wrong("true or false")
        return self.key in ("TRUE", "1")

    @property
    def number(self) -> float | None:
        value = self._plain
        if value is None:
            return None
        if isinstance(value, str) and _NUMBER.fullmatch(value):
            value = float(value.replace(",", ""))
        if type(value) not in (int, float) or not abs(value) < _LARGEST:
            raise self.wrong("a number")
        return float(value)

    @property
    def floor(self) -> int | None:
        return None if self.number is None else math.floor(self.number)

    @property
    def whole(self) -> int | None:
        if self.number != self.floor:
            raise self.wrong("a whole number")
        return self.floor

    def image(self, skipped: list[str]) -> bytes | None:
        try:
            return base64.b64decode(self._plain or "") or None
        except (TypeError, ValueError):
            skipped.append("The portrait is damaged, so it was left out.")
            return None

    def wrong(self, wanted: str) -> BadInput:
        found = "" if isinstance(self._plain, list | dict) else f", not “{self.text[:40]}”"
        return BadInput(f"The file’s {self.path[-200:]} must be {wanted}{found}.")
