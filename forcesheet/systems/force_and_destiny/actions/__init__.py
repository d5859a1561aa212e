from forcesheet.systems.force_and_destiny.actions import (
    advancement,
    checks,
    conflict,
    destiny,
    fighting,
    force,
    harm,
    odds_labels,
)

__all__ = [
    "advancement",
    "checks",
    "conflict",
    "destiny",
    "fighting",
    "force",
    "harm",
    "odds_labels",
]
