"""How much an import takes, and parsers that hold a file to it."""

import json
import re
from itertools import islice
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
_LONGEST_NAMESPACE = 120
# All that comes before the next value in a list or object: a comma, or a bracket that is not empty.
_UP_TO_A_VALUE = re.compile(
    r"""(?: "(?:[^"\\]++|\\.?)*+"? | [\[{]\s*+[\]}] | [^",\[{]++ )*+ (?:[,\[{]|\Z)""", re.VERBOSE
)


def require_size(size: int) -> None:
    if size > MOST_BYTES:
        raise TooLarge(f"A character file can be at most {MOST_BYTES // 2**20} MB.")


def require_short(entries: int) -> None:
    if entries > MOST_ENTRIES:
        raise TooLarge(f"A list in the file has more than the limit of {MOST_ENTRIES:,} entries.")


def _too_deep() -> TooLarge:
    return TooLarge(f"The file nests deeper than the limit of {MOST_DEPTH} levels.")


def _too_many() -> TooLarge:
    return TooLarge(f"The file holds more than the limit of {MOST_PARTS:,} values.")


def _counted(content: bytes) -> str:
    """Parsed values take up to 30 times their text, so they are counted first."""
    text = content.decode(json.detect_encoding(content), "surrogatepass")
    if sum(map(text.count, ",[{")) > MOST_PARTS:
        beyond = next(islice(_UP_TO_A_VALUE.finditer(text), MOST_PARTS, None), None)
        if beyond and beyond.end() < len(text):
            raise _too_many()
    return text


def load_json(content: bytes) -> Any:
    try:
        document = json.loads(_counted(content), parse_constant=_refuse_constant)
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
    level = [document]
    for _ in range(MOST_DEPTH):
        holders = [one for one in level if isinstance(one, dict | list)]
        level = [
            part for one in holders for part in (one.values() if isinstance(one, dict) else one)
        ]
        if not level:
            return document
    raise _too_deep()


def _refuse_constant(name: str) -> None:
    raise ValueError(name)


def require_short_namespace(_prefix: str | None, address: str | None) -> None:
    """A parser copies the address into every name."""
    if len(address or "") > _LONGEST_NAMESPACE:
        raise TooLarge(f"An XML namespace is past the limit of {_LONGEST_NAMESPACE} characters.")


def _refuse_defaults(*_declaration: object) -> None:
    """A parser copies a default into every element."""
    raise BadInput("The file declares XML attributes, which no character file does.")


class _CountingBuilder(TreeBuilder):
    depth = parts = 0

    def start(self, tag: Any, attrs: Any, /) -> Element:
        self.depth += 1
        self.parts += 1 + len(attrs)
        if self.depth > MOST_DEPTH:
            raise _too_deep()
        if self.parts > MOST_PARTS:
            raise _too_many()
        return super().start(tag, attrs)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag)


def load_xml(content: bytes) -> Element:
    # One element's attributes are all built before the builder can count them.
    if content.count(b"=") > MOST_PARTS or content.count(b"<") > 2 * MOST_PARTS + MOST_DEPTH:
        raise _too_many()
    parser = DefusedXMLParser(target=_CountingBuilder())
    parser.parser.StartNamespaceDeclHandler = require_short_namespace
    parser.parser.AttlistDeclHandler = _refuse_defaults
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
