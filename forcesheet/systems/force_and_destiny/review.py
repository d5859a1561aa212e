"""Only until the importer stops asking."""

from forcesheet.systems.force_and_destiny.stats.derived import morality_in_play

__all__ = ["morality_in_play"]
