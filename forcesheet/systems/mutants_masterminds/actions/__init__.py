from forcesheet.systems.mutants_masterminds.actions import checks, jumps, odds_labels

__all__ = ["checks", "jumps", "odds_labels"]
