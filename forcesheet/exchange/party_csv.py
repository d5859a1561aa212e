"""The party as a spreadsheet, under the headers that the spreadsheet import reads."""

from collections.abc import Container
from decimal import Decimal
from typing import Any

from forcesheet.campaigns.blocks import RowMap
from forcesheet.campaigns.forms.spellings import spellings_of
from forcesheet.campaigns.models import Member
from forcesheet.campaigns.systems import systems_of
from forcesheet.campaigns.visibility import characters_for
from forcesheet.exchange.character_json import fields_of
from forcesheet.exchange.download import Download
from forcesheet.exchange.safe_csv import as_csv
from forcesheet.exchange.spreadsheet.columns import Column, columns_for
from forcesheet.exchange.versions import versions_of
from forcesheet.rules.wording import single_spaced


def export_party(viewer: Member) -> Download:
    columns = columns_for(*(system.key for system in systems_of(viewer.campaign)))
    # A map goes in one cell, which also has room for the keys that no column names.
    shown = [one for one in columns.all if len(one.path) < 3 and (viewer.is_gm or not one.gm_only)]
    shown += columns.exported
    characters = characters_for(viewer)
    versions = versions_of(viewer, characters)
    sheets = [fields_of(viewer, one) | {"version": versions[one.pk]} for one in characters]
    rows = [[_cell(column, fields) for column in shown] for fields in sheets]
    return as_csv(f"{viewer.campaign} party", [map(columns.header, shown), *rows])


def _cell(column: Column, value: Any) -> Any:
    if column.system and column.system.key not in value["systems"]:
        return ""
    for name in column.path:
        value = value[name]
    item = column.spec.item
    if item is None:
        return "none" if value is None else _spelled(column, column.spec.choices, value)
    if isinstance(value, dict):
        rows = column.system and column.system.sheet.collections[column.path[-1]]
        usual = rows.usual_keys if isinstance(rows, RowMap) else {}
        keys = {key: column.spellings.header(column.path[-1], key) for key in usual}
        entries = [
            f"{keys.get(key, key)}: {_text(_spelled(column, item.choices, one))}"
            for key, one in value.items()
        ]
    elif item.fields:
        entries = [_entry(one, column.counted) for one in value]
    else:
        entries = [_spelled(column, item.choices, key) for key in value]
    text = "; ".join(single_spaced(entry.replace(";", ",")) for entry in entries)
    # With no semicolon in the cell, its commas would be read as separating entries.
    return f"{text};" if len(entries) == 1 and "," in text else text


def _spelled(column: Column, choices: Container[str], value: Any) -> Any:
    if value not in choices:
        return value
    return (spellings_of(value) if column.path == ("systems",) else column.spellings).cell(value)


def _entry(entry: dict[str, Any], counted: str) -> str:
    name = str(entry["name"])
    if entry.get("specialization"):
        name = f"{name} ({entry['specialization']})"
    if not counted or entry[counted] is None:
        return name
    return f"{name}{' ×' if counted == 'quantity' else ': '}{_text(entry[counted])}"


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{Decimal(repr(value)).normalize():f}" if isinstance(value, float) else str(value)
