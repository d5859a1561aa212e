"""What a file's keys stand for: the campaign's catalogue says, or else the tables here."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from forcesheet.campaigns.models import Campaign
from forcesheet.catalogue.kinds import E, Kind
from forcesheet.exchange import leftovers
from forcesheet.exchange.nodes import Node
from forcesheet.rules.force_and_destiny.skills import CHARACTERISTICS, skill_key
from forcesheet.systems.force_and_destiny import catalogue

CHARACTERISTIC_KEYS = dict(
    zip(("BR", "AG", "INT", "CUN", "WIL", "PR"), CHARACTERISTICS, strict=True)
)
_HERE = Path(__file__).parent
_LISTED: dict[str, Kind[Any]] = {
    "species": catalogue.SPECIES,
    "careers": catalogue.CAREERS,
    "specializations": catalogue.SPECIALIZATIONS,
    "talents": catalogue.TALENTS,
    "powers": catalogue.POWERS,
    "upgrades": catalogue.UPGRADES,
    "emotions": catalogue.EMOTIONS,
    "items": catalogue.GEAR,
}
_GRADES = {"IMP": "Improved", "SUP": "Supreme"}


@cache
def names() -> dict[str, dict[str, str]]:
    return tomllib.loads((_HERE / "names.toml").read_text("utf-8"))


@cache
def other_books() -> dict[str, dict[str, dict[str, Any]]]:
    return tomllib.loads((_HERE / "other_books.toml").read_text("utf-8"))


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
    #: Without one, only the built-in entries are known.
    campaign: Campaign | None = None
    _own_keys: dict[str, set[str]] = field(default_factory=dict)

    def entry(self, kind: Kind[E], key: str) -> E | None:
        if self.campaign and kind.key not in self._own_keys:
            own = kind.additions(self.campaign).values_list("key", flat=True)
            self._own_keys[kind.key] = set(own)
        if self.campaign and key in self._own_keys[kind.key]:
            return kind.get(self.campaign, key)
        return kind.built_in.get(key)

    def stock(self, kind: Kind[E], key: str) -> E | None:
        other = other_books().get(kind.key, {}).get(key)
        return self.entry(kind, key) or (kind.checked(other | {"key": key}) if other else None)

    def name(self, kind: str, key: str) -> str:
        """The tables' spelling comes first: an update finds a sheet's rows by their names."""
        listed = kind in _LISTED and key not in names().get(kind, {})
        if listed and (entry := self.entry(_LISTED[kind], key)):
            return str(entry.name)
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
            if entry := self.entry(catalogue.TALENTS, stem):
                return entry.name + suffix, entry.force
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
