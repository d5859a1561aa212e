from forcesheet.systems.spycraft.actions import checks, health, odds_labels, table

__all__ = ["checks", "health", "odds_labels", "table"]
