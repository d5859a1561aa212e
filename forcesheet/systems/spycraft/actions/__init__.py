from forcesheet.systems.spycraft.actions import campaign, checks, health, odds_labels

__all__ = ["campaign", "checks", "health", "odds_labels"]
