"""How much an import takes, and parsers that hold a file to it."""

import json
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from forcesheet.rules.errors import BadInput, TooLarge

MOST_BYTES = 20 * 2**20
MOST_FILES = 30
MOST_DEPTH = 100
#: Elements of an XML file, or values of a JSON one.
MOST_PARTS = 300_000
#: Of one list in another tool's file, with whatever its containers hold.
MOST_ENTRIES = 5_000


def require_size(size: int) -> None:
    if size > MOST_BYTES:
        raise TooLarge(f"A character file can be at most {MOST_BYTES // 2**20} MB.")


def require_short(entries: int) -> None:
    if entries > MOST_ENTRIES:
        raise TooLarge(f"A list in the file has more than the limit of {MOST_ENTRIES:,} entries.")


def _too_deep() -> TooLarge:
    return TooLarge(f"The file nests deeper than the limit of {MOST_DEPTH} levels.")


def _too_many(most: int) -> TooLarge:
    return TooLarge(f"The file holds more than the limit of {most:,} values.")


def load_json(content: bytes, most_parts: int = MOST_PARTS) -> Any:
    try:
        document = json.loads(content, parse_constant=_refuse_constant)
    except RecursionError:
        raise _too_deep() from None
    except json.JSONDecodeError as error:
        raise BadInput(
            f"The file’s JSON is damaged or cut short at line {error.lineno:,} ({error.msg}). "
            "Export it again."
        ) from None
    except UnicodeDecodeError:
        raise BadInput("The file is not UTF-8 text. Export it again, or save it so.") from None
    except ValueError:
        raise BadInput("The file holds NaN, Infinity or a number that is far too long.") from None
    level, parts = [document], 0
    for _ in range(MOST_DEPTH):
        holders = [one for one in level if isinstance(one, dict | list)]
        parts += sum(map(len, holders))
        if parts > most_parts:
            raise _too_many(most_parts)
        level = [
            part for one in holders for part in (one.values() if isinstance(one, dict) else one)
        ]
        if not level:
            return document
    raise _too_deep()


def _refuse_constant(name: str) -> None:
    raise ValueError(name)


class _CountingBuilder(TreeBuilder):
    depth = parts = 0

    def start(self, tag: Any, attrs: Any, /) -> Element:
        self.depth += 1
        self.parts += 1
        if self.depth > MOST_DEPTH:
            raise _too_deep()
        if self.parts > MOST_PARTS:
            raise _too_many(MOST_PARTS)
        return super().start(tag, attrs)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag)


def load_xml(content: bytes) -> Element:
    parser = DefusedXMLParser(target=_CountingBuilder())
    try:
        parser.feed(content)
        root: Element = parser.close()
    except ParseError as error:
        raise BadInput(
            f"The file’s XML is damaged or cut short ({error}). Export it again."
        ) from None
    except DefusedXmlException:
        raise BadInput("The file defines XML entities, which no character file does.") from None
    except (LookupError, ValueError):
        raise BadInput("The file’s XML names an encoding that cannot be read.") from None
    return root
