"""Text that programs send and read, kept apart from the labels that it once matched.

The core and each system may have a `spellings.toml`. Its entries are API: add, but never reword.
"""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

from django.conf import settings

_CORE = "forcesheet.campaigns"


@dataclass(frozen=True)
class Spellings:
    #: Before a system's headers, in a spreadsheet of several systems. Without one, its key.
    prefix: str = ""
    #: What else a choice's key is accepted as.
    choices: Mapping[str, list[str]] = field(default_factory=dict)
    #: A spreadsheet's headers, by their field's path within the block.
    headers: Mapping[str, str] = field(default_factory=dict)
    #: Fields whose plain header already meant another system's, and still does.
    yielding: Sequence[str] = ()
    #: How a spreadsheet's cell writes a choice's key.
    cells: Mapping[str, str] = field(default_factory=dict)

    def header(self, *path: str) -> str:
        return self.headers.get(".".join(path)) or _as_words(path[-1])

    def cell(self, key: str) -> str:
        return self.cells.get(key) or _as_words(key)


def _as_words(key: str) -> str:
    return key.replace("_", " ").capitalize()


@cache
def _read(package: str) -> Spellings:
    file = files(package) / "spellings.toml"
    return Spellings(**tomllib.loads(file.read_text("utf-8"))) if file.is_file() else Spellings()


@cache
def spellings_of(system_key: str = "") -> Spellings:
    """A system's, or with no key the core's."""
    packages = {one.rpartition(".")[2]: one for one in settings.FORCESHEET_SYSTEMS}
    return _read(packages.get(system_key, _CORE))


@cache
def accepted_for(key: str) -> tuple[str, ...]:
    packages = (_CORE, *settings.FORCESHEET_SYSTEMS)
    return tuple(text for one in packages for text in _read(one).choices.get(key, ()))
