"""Names and figures for the usual keys."""

import csv
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from forcesheet.exchange import leftovers
from forcesheet.exchange.nodes import Node
from forcesheet.rules.force_and_destiny.skills import CHARACTERISTICS, skill_key

CHARACTERISTIC_KEYS = dict(
    zip(("BR", "AG", "INT", "CUN", "WIL", "PR"), CHARACTERISTICS, strict=True)
)
_HERE = Path(__file__).parent
_GRADES = {"IMP": "Improved", "SUP": "Supreme"}


@cache
def names() -> dict[str, dict[str, str]]:
    return tomllib.loads((_HERE / "names.toml").read_text("utf-8"))


@cache
def profiles(kind: str) -> dict[str, dict[str, str]]:
    """The stock "weapons" or "armor". An empty encumbrance marks a partial profile."""
    lines = (_HERE / f"{kind}.csv").read_text("utf-8").splitlines()
    return {row["key"]: row for row in csv.DictReader(lines)}


def name_of(kind: str, key: str) -> str:
    """A key that is not listed stands for itself. `Namer` also reports those."""
    return names().get(kind, {}).get(key) or key.replace("_", " ").capitalize()


def skill_of(key: str, name: str = "") -> str:
    """The sheet's key. Names are translated in some data sets, so the key comes first."""
    return skill_key(names()["skills"].get(key) or name or key)


@dataclass
class Namer:
    """Looks keys up, and remembers the ones that it could only pass on."""

    unknown: list[str] = field(default_factory=list)
    #: Weapons whose skill is none of the standard ones.
    unskilled: list[str] = field(default_factory=list)
    #: The file's own wording for items' effects, by key.
    given: dict[str, str] = field(default_factory=dict)

    def name(self, kind: str, key: str) -> str:
        if key and key not in names().get(kind, {}):
            self.unknown.append(key)
        return name_of(kind, key)

    def called(self, node: Node, kind: str, key: str = "Key") -> str:
        """The name that the file gives it, or else its key's."""
        return node["Name"].text or self.name(kind, node[key].key)

    def talent(self, key: str) -> tuple[str, bool]:
        """Its name, and whether it is a Force talent."""
        grade = _GRADES.get(key[-3:])
        for stem, suffix in [(key, ""), *([(key[:-3], f" ({grade})")] if grade else [])]:
            for kind in ("talents", "force_talents"):
                if stem in names()[kind]:
                    return names()[kind][stem] + suffix, kind == "force_talents"
        return self.name("talents", key), False

    @property
    def sentences(self) -> list[str]:
        codes = [name_of("", key) for key in self.unknown]
        return leftovers.sentences(
            {
                "The file has only a short code for these, so rename them on the sheet": codes,
                "These weapons use no standard skill, so choose one on the sheet": self.unskilled,
            }
        )
