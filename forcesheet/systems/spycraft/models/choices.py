"""Columns that hold one of the rules' keys."""

from collections.abc import Iterable, Mapping
from typing import Any

from forcesheet.campaigns import columns
from forcesheet.rules.spycraft.tables import title

KEY_LENGTH = 40


def titled(keys: Iterable[str]) -> dict[str, str]:
    return {key: title(key) for key in keys}


def one_of(label: str, labels: Mapping[str, str], default: str, **more: Any) -> columns.Text:
    """With an empty default, the column may be left empty."""
    return columns.Text(
        label, choices=labels, default=default, blank=not default, max_length=KEY_LENGTH, **more
    )
