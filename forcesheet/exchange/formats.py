"""Tells character files apart by their content, never by their name.

A reader returns None for a file that is not its own, and refuses one that is but cannot be used.
"""

from collections.abc import Callable
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

from forcesheet.campaigns.models import Campaign
from forcesheet.exchange import character_json, limits
from forcesheet.exchange.gcs import reader as gcs
from forcesheet.exchange.hyperdrive import reader as hyperdrive
from forcesheet.exchange.incoming import Incoming
from forcesheet.exchange.oggdude import reader as oggdude
from forcesheet.exchange.spreadsheet import party
from forcesheet.rules.errors import BadInput

Found = list[Incoming] | None


def _json_readers(campaign: Campaign | None) -> list[Callable[[dict[str, Any]], Found]]:
    return [character_json.read, partial(hyperdrive.read, campaign=campaign), gcs.read]


def _xml_readers(campaign: Campaign | None) -> list[Callable[[Element], Found]]:
    return [partial(oggdude.read, campaign=campaign), gcs.refuse_xml]


#: For whatever is neither JSON nor XML. They also get the keys of the campaign's rule systems.
OTHER_READERS: list[Callable[[bytes, list[str]], Found]] = [party.read]

# Byte order marks, white space, and the zero bytes of UTF-16.
_BEFORE_THE_TEXT = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"


def read_characters(
    content: bytes, systems: list[str], campaign: Campaign | None = None
) -> list[Incoming]:
    """Keys are looked up in the `campaign`'s catalogue."""
    limits.require_size(len(content))
    first = content.lstrip(_BEFORE_THE_TEXT)[:1]
    if not first:
        raise BadInput("The file is empty.")
    if content.lstrip(_BEFORE_THE_TEXT).startswith((b"```", b"//", b"/*")):
        raise BadInput("The file starts with a comment or a code fence. Remove that line.")
    if first == b"<":
        root = limits.load_xml(content)
        answers = (read(root) for read in _xml_readers(campaign))
    elif first == b"{":
        document = limits.load_json(content)
        answers = (read(document) for read in _json_readers(campaign))
    else:
        answers = (read(content, systems) for read in OTHER_READERS)
    for characters in answers:
        if characters:
            return characters
    raise BadInput(
        "This is not a character from OggDude’s generator, Hyperdrive, GCS or forcesheet, "
        "nor a spreadsheet with a Name column."
    )
