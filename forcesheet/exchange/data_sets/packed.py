"""Opens an uploaded zip within the limits, and hands out the files that may hold entries."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from forcesheet.exchange import limits
from forcesheet.exchange.archive.unpacking import count_entries
from forcesheet.rules.errors import BadInput, TooLarge

MOST_FILES = 20_000
MOST_UNPACKED_BYTES = 1024 * 2**20
#: Of the files that are read whole. Pictures, vehicles and characters do not count.
MOST_READ_BYTES = 60 * 2**20
#: Of the marks that start an element or a value in those files: each takes time to parse.
MOST_MARKS = 2_000_000
_ENCRYPTED = 0x1
_UNSOUND = (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError, OSError)


def path_of(file: ZipInfo) -> PurePosixPath:
    return PurePosixPath(file.filename.replace("\\", "/"))


@contextmanager
def _unpacking(cause: str) -> Iterator[None]:
    try:
        yield
    except _UNSOUND:
        raise BadInput(f"The zip is damaged, so nothing was added: {cause}.") from None


def _too_large(what: str, most: int) -> TooLarge:
    return TooLarge(f"{what} can be at most {most // 2**20:,} MB, so nothing was added.")


class Packed:
    def __init__(self, upload: IO[bytes]) -> None:
        # Counted before opening, which would make an object of every entry.
        if count_entries(upload) > MOST_FILES:
            raise TooLarge(f"The zip can hold at most {MOST_FILES:,} files, so nothing was added.")
        with _unpacking("it is cut short. Zip the folder again"):
            self._zip = ZipFile(upload)
        if sum(one.file_size for one in self._zip.infolist()) > MOST_UNPACKED_BYTES:
            raise _too_large("Unpacked, the zip", MOST_UNPACKED_BYTES)
        self._bytes = self._marks = 0

    def files(self, suffix: str) -> list[ZipInfo]:
        """The generator lays `DataCustom` over `Data`, so its files come last."""
        found = [
            one
            for one in self._zip.infolist()
            if path_of(one).suffix.lower() == suffix and not one.is_dir()
            if not path_of(one).name.startswith(".")
        ]
        if any(one.flag_bits & _ENCRYPTED for one in found):
            raise BadInput("The zip has a password. Zip the folder again without one.")
        # `zipfile` unpacks only these two a piece at a time.
        if any(one.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for one in found):
            raise BadInput("The zip is not packed with Deflate. Zip the folder again with that.")
        return sorted(found, key=lambda one: ("datacustom" in one.filename.lower(), one.filename))

    def start_of(self, file: ZipInfo, size: int) -> bytes:
        with (
            _unpacking(f"{path_of(file).name[:100]} cannot be unpacked"),
            self._zip.open(file) as f,
        ):
            return f.read(size)

    def whole(self, file: ZipInfo) -> bytes:
        if file.file_size > limits.MOST_BYTES:
            raise _too_large(f"Unpacked, {path_of(file).name[:100]}", limits.MOST_BYTES)
        self._bytes += file.file_size
        if self._bytes > MOST_READ_BYTES:
            raise _too_large("Unpacked, the zip’s lists", MOST_READ_BYTES)
        content = self.start_of(file, file.file_size + 1)
        self._marks += sum(map(content.count, b"<{[,"))
        if self._marks > MOST_MARKS:
            raise TooLarge(f"The zip’s lists are past the limit of {MOST_MARKS:,} values.")
        return content
