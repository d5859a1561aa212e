"""Opens an archive's zip within the limits, and hands out its manifest, lines and portraits."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import SEEK_END, BufferedReader
from pathlib import PurePosixPath
from typing import IO, Any, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pydantic_core import from_json

from forcesheet.campaigns.editing import portraits
from forcesheet.campaigns.editing.edits import MOST_WITH_SPENT
from forcesheet.campaigns.forms import parse
from forcesheet.campaigns.models import Campaign, Character, Portrait
from forcesheet.exchange.archive import layout
from forcesheet.exchange.archive.layout import Manifest, Model, damaged, label_of
from forcesheet.rules.errors import BadInput, TooLarge

# What `zipfile` raises for bytes that are not a sound, unencrypted zip.
_UNSOUND = (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError)
_DIRECTORY_ENTRY = b"PK\x01\x02"
_NOT_AN_ARCHIVE = (
    "This is not a campaign archive. Use the .zip file from a campaign’s Downloads page. "
    "A single character is imported from inside a campaign."
)


class Package:
    def __init__(self, file: IO[bytes]) -> None:
        self.zip = _opened(file)
        self.files = _files(self.zip)
        self.manifest = self._manifest()
        self._check_contents()

    def lines(self, model: Model) -> Iterator[bytes]:
        return self._lines(layout.table_file(model), self.manifest.rows.get(label_of(model), 0))

    def additions(self) -> Iterator[bytes]:
        return self._lines(layout.CATALOGUE, self.manifest.additions)

    def _lines(self, name: str, expected: int) -> Iterator[bytes]:
        count = 0
        if expected or name in self.files:
            with self._open(name) as file:
                while count <= expected and (line := file.readline(layout.MOST_LINE_BYTES + 1)):
                    require_small(line, name)
                    if (count := count + 1) <= expected:
                        yield line
        if count != expected:
            raise damaged(f"{name} does not have the {expected:,} rows that the manifest lists")

    def portrait(self, number: int) -> bytes:
        name = layout.portrait_file(number)
        image = self._whole(name, portraits.MOST_DRAWN_BYTES)
        if not portraits.is_drawn(image):
            raise damaged(f"{name} is not a whole WebP image of at most {portraits.SIDE} px a side")
        return image

    @contextmanager
    def _open(self, name: str) -> Iterator[IO[bytes]]:
        if name not in self.files:
            raise damaged(f"{name} is missing")
        try:
            with BufferedReader(cast(Any, self.zip.open(self.files[name])), 2**16) as file:
                yield file
        except _UNSOUND:
            raise damaged(f"{name} cannot be unpacked") from None

    def _whole(self, name: str, most: int) -> bytes:
        with self._open(name) as file:
            data = file.read(most + 1)
        if len(data) > most:
            raise _too_large(name, most)
        return data

    def _manifest(self) -> Manifest:
        try:
            text = self._whole(layout.MANIFEST, layout.MOST_STRUCTURE_BYTES).decode("utf-8-sig")
            fields = from_json(text)
        except ValueError:
            raise damaged(f"{layout.MANIFEST} is not JSON") from None
        if not isinstance(fields, dict) or fields.get("format") != layout.FORMAT:
            raise BadInput(_NOT_AN_ARCHIVE)
        version = fields.get("version")
        if type(version) is not int or version < 1:
            raise damaged("it does not say which version it is")
        if version > layout.VERSION:
            raise BadInput(
                f"This archive is from a newer forcesheet (format {str(version)[:9]}; this one "
                f"reads up to {layout.VERSION}). Upgrade this installation, then restore it."
            )
        try:
            return parse(Manifest, fields)
        except BadInput as refusal:
            raise damaged(f"in {layout.MANIFEST}, {refusal.message.rstrip('.')}") from None

    def _check_contents(self) -> None:
        ids, rows, tables = self.manifest.ids, self.manifest.rows, layout.tables()
        packed = {PurePosixPath(name).stem for name in self.files if name.startswith("tables/")}
        unknown = ((rows.keys() | packed) - tables.keys()) | (ids.keys() - layout.numbered().keys())
        if unknown:
            raise BadInput(
                f"This archive holds “{min(unknown)[:60]}”, which this installation does not know. "
                "It may be from a newer forcesheet, or one with another rule system."
            )
        for count, most, noun in (
            (max(sum(rows.values()), sum(ids.values())), layout.MOST_ROWS, "rows"),
            (ids.get(label_of(Portrait), 0), layout.MOST_PORTRAITS, "portraits"),
            (ids.get(label_of(Character), 0), MOST_WITH_SPENT, "characters"),
        ):
            if count > most:
                raise TooLarge(f"An archive can hold at most {most:,} {noun}.")
        if ids.get(label_of(Campaign)) != 1:
            raise damaged("it must hold exactly one campaign")


def require_small(line: bytes, name: str) -> None:
    if len(line) <= layout.MOST_STRUCTURE_BYTES:
        return
    if len(line) > layout.MOST_LINE_BYTES:
        raise _too_large(f"A row in {name}", layout.MOST_LINE_BYTES)
    # With the escapes gone, every second piece between quotation marks is text.
    bare = line.replace(b"\\\\", b"").replace(b'\\"', b"")
    room = layout.MOST_STRUCTURE_BYTES - bare.count(b'"')
    if room < 0 or sum(map(len, bare.split(b'"')[::2])) > room:
        raise _too_large(f"Apart from its text, a row in {name}", layout.MOST_STRUCTURE_BYTES)


def count_entries(file: IO[bytes]) -> int:
    count, tail = 0, b""
    while piece := file.read(2**20):
        count += (tail + piece).count(_DIRECTORY_ENTRY)
        tail = piece[1 - len(_DIRECTORY_ENTRY) :]
    return count


def _opened(file: IO[bytes]) -> ZipFile:
    if file.seek(0, SEEK_END) > layout.MOST_BYTES:
        raise _too_large("An archive", layout.MOST_BYTES)
    file.seek(0)
    if file.read(2) != b"PK":
        raise BadInput(_NOT_AN_ARCHIVE)
    # Counted before opening, which would make an object of every entry.
    if count_entries(file) > layout.MOST_FILES:
        raise TooLarge(f"An archive can hold at most {layout.MOST_FILES:,} files.")
    try:
        opened = ZipFile(file)
    except _UNSOUND:
        raise damaged("the file is cut short or is not a zip") from None
    # `zipfile` stops at an entry's declared size, but unpacks only these two a piece at a time.
    if any(one.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for one in opened.infolist()):
        raise damaged("it is packed with something other than Deflate")
    if sum(one.file_size for one in opened.infolist()) > layout.MOST_UNPACKED_BYTES:
        raise _too_large("An unpacked archive", layout.MOST_UNPACKED_BYTES)
    return opened


def _files(opened: ZipFile) -> dict[str, str]:
    """Entries by their path from the manifest: one that was unzipped and zipped gains a folder."""
    paths = {name: PurePosixPath(name.replace("\\", "/")) for name in opened.namelist()}
    roots = {path.parent for path in paths.values() if path.name == layout.MANIFEST}
    if len(roots) != 1:
        raise BadInput(_NOT_AN_ARCHIVE)
    [root] = roots
    return {
        str(path.relative_to(root)): name
        for name, path in paths.items()
        if path.is_relative_to(root) and path.suffix in (".json", ".jsonl", ".webp")
        if not path.name.startswith(".")
    }


def _too_large(what: str, most: int) -> TooLarge:
    return TooLarge(f"{what} can be at most {most // 2**20} MB.")
