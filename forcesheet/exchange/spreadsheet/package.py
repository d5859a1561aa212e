"""A workbook's zip file, held to limits: openpyxl sets none on what it unpacks or builds."""

import re
from collections import Counter, defaultdict
from io import BytesIO
from typing import Any
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from openpyxl.utils import range_boundaries

from forcesheet.exchange import limits
from forcesheet.rules.errors import TooLarge

#: Of the parts that are read. Pictures are not.
MOST_UNPACKED = 10 * 2**20
MOST_FILES = 5_000
#: XML elements and attributes: of all parts, and of those that are in memory at once, which are
#: one row and whatever is in no row, such as styles and shared texts.
MOST_PARSED, MOST_HELD = 1_500_000, 100_000
#: Cells that openpyxl would build. About as many as fit in `MOST_UNPACKED` with values.
MOST_BUILT = 300_000
# A sheet is opened for its size and then for its cells.
_MOST_OPENINGS = 2
_DIRECTORY_ENTRY = b"PK\x01\x02"
_CROWDED_TAG = re.compile(rb"<(?:[^<=]*+=){40000}")
_EMPTY_CELLS = re.compile(rb"(?:<c(?: [^<>]*)?/>)++(</row>)?")


def _too_much(what: str) -> TooLarge:
    return TooLarge(f"The workbook {what}. Copy the party into a new one.")


class Package(ZipFile):
    def __init__(self, content: bytes) -> None:
        if content.count(_DIRECTORY_ENTRY) > MOST_FILES:
            raise _too_much(f"holds more than the limit of {MOST_FILES:,} files")
        super().__init__(BytesIO(content))
        #: Left, top, right and bottom of the merged cells, for each part that was opened.
        self.merges: defaultdict[str, list[Any]] = defaultdict(list)
        self._openings: Counter[str] = Counter()
        self._unpacked = self._parsed = self._held = self._built = 0
        self.has_formulas = False

    def open(self, name: Any, *args: Any, **options: Any) -> Any:
        return BytesIO(self._checked(name, streamed=True))

    def read(self, name: Any, pwd: bytes | None = None) -> bytes:
        return self._checked(name, streamed=False)

    def _checked(self, name: str, *, streamed: bool) -> bytes:
        part = self.getinfo(name)
        self._openings[name] += 1
        is_new = self._openings[name] == 1
        self._unpacked += part.file_size if is_new else 0
        if self._unpacked > MOST_UNPACKED:
            raise _too_much(f"unpacks to more than the limit of {MOST_UNPACKED // 2**20} MB")
        # zipfile unpacks other methods in one piece, whatever size the part claims.
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile(name)
        if self._openings[name] > _MOST_OPENINGS:
            raise BadZipFile(name)
        with super().open(name) as file:
            content = file.read(part.file_size)
        if streamed:
            # Formatting a whole sheet stores empty cells, which at a row's end say nothing.
            content = _EMPTY_CELLS.sub(lambda run: run[1] or run[0], content)
        if is_new:
            self._survey(name, content, streamed)
        return content

    def _survey(self, name: str, content: bytes, streamed: bool) -> None:
        """Counts what openpyxl would build, without building it."""
        path: list[str] = []
        in_row = 0

        def start(tag: str, attributes: dict[str, str]) -> None:
            nonlocal in_row
            path.append(tag.rpartition(" ")[2])
            size = 1 + len(attributes)
            self._parsed += size
            if streamed and path[:3] == ["worksheet", "sheetData", "row"]:
                in_row = size if path[3:4] == [] else in_row + size
            else:
                self._held += size
            if self._parsed > MOST_PARSED or self._held + in_row > MOST_HELD:
                raise _too_much("has more cells, styles or texts than the limit")
            if len(path) == 4 and path[2] == "row":
                self._built += 1
                if self._built > MOST_BUILT:
                    raise _too_much(f"stores more than the limit of {MOST_BUILT:,} cells")
            self.has_formulas |= path[-1] == "f"
            if path[-1] == "mergeCell":
                left, top, right, bottom = range_boundaries(attributes["ref"])
                if left and top and right and bottom:
                    self.merges[name].append((left, top, right, bottom))

        # One element's attributes are all built before they can be counted.
        if _CROWDED_TAG.search(content.replace(b"\0", b"")):
            raise BadZipFile(name)
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.StartElementHandler = start
        parser.EndElementHandler = lambda _tag: path.pop()
        parser.StartNamespaceDeclHandler = limits.require_short_namespace
        parser.StartDoctypeDeclHandler = _refuse_doctype
        parser.Parse(content, True)


def _refuse_doctype(*_declaration: object) -> None:
    raise BadZipFile("A workbook has no entities or defaults.")
