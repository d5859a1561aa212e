"""Turns a cell into the value that its field's form expects. The form does the checking."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import islice
from typing import Any

from forcesheet.campaigns.forms.schemas import FieldSpec
from forcesheet.exchange.limits import MOST_ENTRIES
from forcesheet.exchange.spreadsheet.columns import Column, squeezed
from forcesheet.exchange.spreadsheet.grid import Cell, Unreadable
from forcesheet.exchange.spreadsheet.headers import quoted
from forcesheet.rules.errors import BadInput
from forcesheet.rules.wording import single_spaced

LONGEST_ENTRY = 1_000

_DASHES = ("-", "–", "—")
_TICKS = ("x", "✓", "✔")
_NUMBER = r"([-+−]?\d+(?:[.,]\d+)?)"
# "Parry 2", "Parry: 2" and "Parry (2)". A quantity needs its sign, as many items end in a number.
_RANKED = re.compile(rf"(.*?\S)(?:\s*[:=]\s*{_NUMBER}|\s*\({_NUMBER}\)|\s+{_NUMBER})")
_SEVERAL = re.compile(rf"(.*?\S)(?:\s+x|\s*×)\s*{_NUMBER}")
# Brackets keep their commas, and so do decimals.
_BETWEEN_COMMAS = re.compile(r"(?:\([^()]*\)|(?<=\d),(?=\d)|[^,])++")
_BETWEEN_SEMICOLONS = re.compile(r"[^;\r\n]+")
_SPECIALIZED = re.compile(r"(.*\S)\s*\(((?:[^()]|\([^()]*\))++)\)")


def says_nothing(cell: Cell, spec: FieldSpec) -> bool:
    return cell == "" or (cell in _DASHES and spec.type != "string")


def value_of(cell: Cell, column: Column) -> Any:
    if isinstance(cell, Unreadable):
        raise BadInput(cell.reason)
    spec = column.spec
    if spec.item is None:
        return _plain(cell, spec)
    entries = _entries(_text(cell))
    if spec.type == "object":
        return _map(entries, spec.item)
    if spec.item.fields:
        return [_specialized(_listed(entry, column.counted), spec.item) for entry in entries]
    return entries


def joined(parts: Sequence[Cell], spec: FieldSpec) -> Cell:
    """One character's cells from the several rows that their name is merged over."""
    first, *others = list(dict.fromkeys(parts)) or [""]
    if not others:
        return first
    if unreadable := [part for part in parts if isinstance(part, Unreadable)]:
        return unreadable[0]
    texts = [_text(part) for part in (first, *others) if not isinstance(part, Unreadable)]
    if spec.item:
        return "".join(f"{entry};" for text in texts for entry in _entries(text))
    if spec.widget == "prose":
        return "\n".join(texts)
    return Unreadable("The name is merged over several cells, and these give different values.")


def _text(cell: str | float) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _plain(cell: str | float, spec: FieldSpec) -> Any:
    is_free_text = spec.type == "string" and not spec.choices
    if spec.optional and not is_free_text and _text(cell).casefold() == "none":
        return None
    if spec.type == "string":
        # A name that was wrapped by hand to fit its column is still one line.
        return _text(cell) if spec.widget == "prose" else single_spaced(_text(cell))
    if not isinstance(cell, str):
        return cell
    cell = unicodedata.normalize("NFKC", cell)
    if spec.type == "boolean":
        return cell.casefold() in _TICKS or cell
    # A whole number in a column that is formatted with decimals.
    return re.sub(r"(?<=\d)[.,]00?$", "", cell) if spec.type == "integer" else cell


def _entries(text: str) -> list[str]:
    has_stronger = re.search(r"[;\r\n]", text)
    parts = (_BETWEEN_SEMICOLONS if has_stronger else _BETWEEN_COMMAS).finditer(text)
    filled = (single_spaced(part[0]) for part in parts if part[0].strip())
    entries = list(islice(filled, MOST_ENTRIES + 1))
    if len(entries) > MOST_ENTRIES or any(len(entry) > LONGEST_ENTRY for entry in entries):
        raise BadInput(
            f"A list holds at most {MOST_ENTRIES:,} entries of {LONGEST_ENTRY:,} characters, with "
            "semicolons between them."
        )
    return entries


def _split(entry: str, pattern: re.Pattern[str]) -> tuple[str, str]:
    found = pattern.fullmatch(entry)
    return (found[1], found[found.lastindex or 0]) if found else (entry, "")


def _listed(entry: str, counted: str) -> dict[str, str]:
    name, number = _split(entry, _SEVERAL if counted == "quantity" else _RANKED)
    return {"name": name, counted: number} if counted and number else {"name": entry}


def _specialized(entry: dict[str, str], spec: FieldSpec) -> dict[str, str]:
    found = "specialization" in spec.fields and _SPECIALIZED.fullmatch(entry["name"])
    return entry | {"name": found[1], "specialization": found[2].strip()} if found else entry


def _map(entries: list[str], spec: FieldSpec) -> dict[str, Any]:
    values: dict[str, Any] = {}
    seen = set()
    for entry in entries:
        if spec.type in ("integer", "number"):
            key, value = _split(entry, _RANKED)
        else:
            key, _, value = (part.strip() for part in entry.partition(":"))
        if not value and spec.type != "boolean":
            example = next(iter(spec.choices.values()), "2")
            raise BadInput(f"{quoted(entry)} needs its value, as in “{key[:40]}: {example}”.")
        if squeezed(key) in seen:
            raise BadInput(f"{quoted(key)} is listed twice.")
        seen.add(squeezed(key))
        values[key] = _plain(value or True, spec)
    return values
