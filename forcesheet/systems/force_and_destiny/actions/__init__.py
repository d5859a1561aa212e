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
]
