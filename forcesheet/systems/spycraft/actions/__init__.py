from forcesheet.systems.spycraft.actions import campaign, checks, fighting, health, odds_labels

__all__ = ["campaign", "checks", "fighting", "health", "odds_labels"]
