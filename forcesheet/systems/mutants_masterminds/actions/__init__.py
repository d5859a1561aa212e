from forcesheet.systems.mutants_masterminds.actions import (
    checks,
    damage,
    fighting,
    jumps,
    odds_labels,
    rerolling,
)

__all__ = ["checks", "damage", "fighting", "jumps", "odds_labels", "rerolling"]
