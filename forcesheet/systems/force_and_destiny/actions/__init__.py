from forcesheet.systems.force_and_destiny.actions import (
    advancement,
    checks,
    conflict,
    creation,
    destiny,
    fighting,
    force,
    harm,
    odds_labels,
    purchases,
    trading,
    tray,
)

__all__ = [
    "advancement",
    "checks",
    "conflict",
    "creation",
    "destiny",
    "fighting",
    "force",
    "harm",
    "odds_labels",
    "purchases",
    "trading",
    "tray",
]
