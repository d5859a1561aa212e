from forcesheet.systems.spycraft.actions import checks, health, table

__all__ = ["checks", "health", "table"]
