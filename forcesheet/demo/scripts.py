"""The shape of the demo's files. fixtures/README.md describes them."""

import tomllib
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict


class Step(BaseModel):
    """One action. Any further keys are its parameters."""

    model_config = ConfigDict(extra="allow")

    do: str
    #: The character that it is taken for or, in a campaign's action, whose player takes it.
    who: str = ""
    #: The account, when it is not that character's player.
    by: str = ""
    #: What later steps call the character that this one makes.
    makes: str = ""


class Evening(BaseModel, extra="forbid"):
    days_ago: int
    steps: list[Step]


class Script(BaseModel, extra="forbid"):
    campaign: dict[str, Any]
    #: Each character's file name, with the account that plays them.
    cast: dict[str, str] = {}
    evenings: list[Evening]

    @property
    def accounts(self) -> list[str]:
        named = (step.by for evening in self.evenings for step in evening.steps if step.by)
        return [*self.cast.values(), *named]


def read_scripts(folder: Path) -> list[Script]:
    return [Script(**_read(path)) for path in sorted(folder.glob("campaigns/*.toml"))]


def read_sheet(folder: Path, name: str) -> dict[str, Any]:
    return _read(folder / "characters" / f"{name}.toml")


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))
