"""Reads an uploaded data set or adversary collection, then stores it in one go."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from io import SEEK_END, BytesIO
from typing import IO, Any
from xml.etree.ElementTree import ParseError

from defusedxml.ElementTree import iterparse

from forcesheet.accounts.limits import throttle_in_memory
from forcesheet.campaigns.models import Campaign, Member
from forcesheet.campaigns.systems import require_system
from forcesheet.catalogue import storing
from forcesheet.catalogue.kinds import Kind
from forcesheet.exchange import leftovers, limits
from forcesheet.exchange.data_sets import adversaries, oggdude
from forcesheet.exchange.data_sets.packed import Packed, path_of
from forcesheet.exchange.nodes import Node
from forcesheet.rules.errors import BadInput, Refusal, TooLarge
from forcesheet.systems.force_and_destiny import catalogue
from forcesheet.systems.force_and_destiny.models.sheet import KEY

MOST_BYTES = 100 * 2**20
UPLOADS_A_MINUTE = 60
MOST_SKIPPED = 50
#: A file's root element starts within this many bytes.
_HEAD = 4096
_BEFORE_THE_TEXT = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"
_NOTHING = (
    "This is not a zip of an OggDude data set or of the Star Wars: Adversaries collection, nor "
    "one of the collection’s JSON files. For a data set, zip the generator’s DataCustom folder."
)


@dataclass(frozen=True)
class Report:
    #: The upload's distinct entries, by kind.
    counts: dict[str, int]
    #: A sentence for each file or entry that did not come in.
    skipped: list[str]
    #: What else a GM should know of those that did.
    notes: list[str]


def upload(member: Member, file: IO[bytes], name: str) -> Report:
    storing.require_changeable(member)
    require_system(member.campaign, KEY)
    throttle_in_memory("catalogues", str(member.user_id), UPLOADS_A_MINUTE, 60)
    if file.seek(0, SEEK_END) > MOST_BYTES:
        raise TooLarge(
            f"An upload can be at most {MOST_BYTES // 2**20} MB. The pictures are not used, so "
            "leave their folders out of the zip."
        )
    file.seek(0)
    start = file.read(_HEAD)
    file.seek(0)
    reading = _Reading(member.campaign)
    if start.startswith(b"PK"):
        reading.zip(Packed(file))
    else:
        reading.one_file(file, start, name[:100])
    if not reading.batch.rows:
        why = reading.skipped[:3]
        raise BadInput(" ".join(["Nothing could be read.", *why]) if why else _NOTHING)
    report = reading.report()
    storing.store(member, reading.batch)
    return report


def _root_of(start: bytes) -> str | None:
    """None if the file is too damaged to say."""
    with suppress(ParseError, ValueError, LookupError):
        for _, element in iterparse(BytesIO(start), ["start"], forbid_dtd=True):
            return str(element.tag)
    return None


class _Reading:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.batch = storing.Batch()
        self.skipped: list[str] = []
        self._faults = 0
        self._repeated: list[str] = []
        self._unarmed: list[str] = []
        self._garbled: list[str] = []
        self._in_trees: dict[Kind[Any], set[str]] = {}
        self._namesakes = Counter[str]()

    def zip(self, packed: Packed) -> None:
        for file in packed.files(".xml"):
            root = _root_of(packed.start_of(file, _HEAD))
            if root is None or root in oggdude.READERS or root in oggdude.LISTS:
                self._xml(packed.whole(file), path_of(file).name)
        lists = packed.files(".json")
        stock = [file for file in lists if path_of(file).name.lower() == "weapons.json"]
        armoury = self._armoury() if lists else {}
        for file in stock:
            for node in self._listed(packed.whole(file), path_of(file).name):
                if adversaries.is_weapon(node.value):
                    with self._skipping(path_of(file).name):
                        weapon = catalogue.WEAPONS.checked(adversaries.read_weapon(node))
                        armoury[adversaries.weapon_name(weapon.name)] = weapon
        for file in lists:
            if file not in stock and packed.start_of(file, _HEAD).lstrip(_BEFORE_THE_TEXT):
                self._json(packed.whole(file), path_of(file).name, armoury)

    def one_file(self, file: IO[bytes], start: bytes, name: str) -> None:
        first = start.lstrip(_BEFORE_THE_TEXT)[:1]
        if first not in (b"<", b"[", b"{"):
            return
        content = file.read(limits.MOST_BYTES + 1)
        if len(content) > limits.MOST_BYTES:
            raise TooLarge(f"A file outside a zip can be at most {limits.MOST_BYTES // 2**20} MB.")
        if first == b"<":
            self._xml(content, name)
        else:
            self._json(content, name, self._armoury())

    def _skip(self, where: str, refusal: Refusal) -> None:
        self._faults += 1
        if self._faults <= MOST_SKIPPED:
            self.skipped.append(f"{Node(where).text[:170]}: {refusal.message}")
        if self._faults > storing.MOST_ENTRIES:
            raise TooLarge(f"More than {storing.MOST_ENTRIES:,} entries cannot be read.")

    @contextmanager
    def _skipping(self, where: str) -> Iterator[None]:
        try:
            yield
        except BadInput as refusal:
            self._skip(where, refusal)

    def _xml(self, content: bytes, name: str) -> None:
        try:
            root = limits.load_xml(content)
        except Refusal as refusal:
            self._skip(name, refusal)
            return
        for element in root if root.tag in oggdude.LISTS else [root]:
            if element.tag in oggdude.READERS:
                kind, read = oggdude.READERS[element.tag]
                node = Node(element)
                called = node["Name"].text or node["Key"].text
                with self._skipping(name if element is root else f"{name}, {called}"):
                    self._add(kind, oggdude.completed(kind, kind.checked(read(node))))

    def _add(self, kind: Kind[Any], entry: Any) -> None:
        if (kind.key, entry.key) in self.batch.rows:
            self._repeated.append(entry.name)
            if len(self._repeated) > storing.MOST_ENTRIES:
                raise TooLarge(f"More than {storing.MOST_ENTRIES:,} entries repeat a key.")
        self.batch.add(kind, entry)
        if boxes := getattr(entry, "tree", ()):
            of = catalogue.UPGRADES if kind is catalogue.POWERS else catalogue.TALENTS
            self._in_trees.setdefault(of, set()).update(box.key for box in boxes)

    def _armoury(self) -> dict[str, Any]:
        """One of the collection's files comes without its list of weapons."""
        return {
            adversaries.weapon_name(one.name): replace(one, description="")
            for one in catalogue.WEAPONS.all(self.campaign)
        }

    def _listed(self, content: bytes, name: str) -> list[Node]:
        text = content.decode(json.detect_encoding(content), "replace")
        try:
            nodes = Node(limits.load_json(text.encode())).each()
        except Refusal as refusal:
            self._skip(name, refusal)
            return []
        if "\N{REPLACEMENT CHARACTER}" in text:
            self._garbled.append(Node(name).text)
        return [Node(one.value) for one in nodes]

    def _json(self, content: bytes, name: str, armoury: dict[str, Any]) -> None:
        kind = catalogue.ADVERSARIES
        for node in self._listed(content, name):
            if adversaries.is_adversary(node.value):
                with self._skipping(f"{name}, {node.value.get('name', 'one with no name')}"):
                    entry = kind.checked(adversaries.read_adversary(node, armoury, self._unarmed))
                    # The collection has no keys, and several books may each have a "Pirate".
                    self._namesakes[entry.key] += 1
                    if (place := self._namesakes[entry.key]) > 1:
                        entry = replace(entry, key=f"{entry.key}-{place}")
                    self._add(kind, entry)

    def report(self) -> Report:
        missing = []
        for kind, keys in self._in_trees.items():
            held = {*kind.built_in, *kind.additions(self.campaign).values_list("key", flat=True)}
            missing += sorted(key for key in keys - held if (kind.key, key) not in self.batch.rows)
        notes = {
            "These repeat a key, so the last of each was kept": self._repeated,
            "Trees use these keys, which the catalogue does not have yet": missing,
            "These weapons have no figures in the upload, and are listed as gear": self._unarmed,
            "These files are not UTF-8, so some of their letters were lost": self._garbled,
        }
        rest = self._faults - len(self.skipped)
        more = [f"There are {rest:,} more."] if rest else []
        return Report(self.batch.counts, self.skipped + more, leftovers.sentences(notes))
