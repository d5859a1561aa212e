from forcesheet.systems.mutants_masterminds.actions import checks, jumps

__all__ = ["checks", "jumps"]
