"""Names and figures for the usual keys."""

import csv
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from forcesheet.exchange.fitting import some_of
from forcesheet.rules.force_and_destiny.skills import skill_key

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
    """For kinds whose unlisted keys are mostly words already."""
    return names()[kind].get(key) or key.replace("_", " ").capitalize()


def skill_of(key: str, name: str = "") -> str:
    """The sheet's key. Names are translated in some data sets, so the key comes first."""
    return skill_key(names()["skills"].get(key) or name or key)


@dataclass
class Namer:
    """Looks keys up, and remembers the ones that it could only pass on."""

    unknown: list[str] = field(default_factory=list)

    def name(self, kind: str, key: str) -> str:
        if key and key not in names()[kind]:
            self.unknown.append(key)
        return name_of(kind, key)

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
        if not self.unknown:
            return []
        keys = some_of([key.capitalize() for key in self.unknown])
        return [f"The file has only a short code for these, so rename them on the sheet: {keys}."]
