from forcesheet.systems.spycraft.models.open_roll import OpenRoll
from forcesheet.systems.spycraft.models.sheet import (
    Attitude,
    Feat,
    Focus,
    Gear,
    Skill,
    SpycraftSheet,
)
from forcesheet.systems.spycraft.models.table import CustomCheck, Preset, SpycraftTable, Target

KEY = "spycraft"

__all__ = [
    "KEY",
    "Attitude",
    "CustomCheck",
    "Feat",
    "Focus",
    "Gear",
    "OpenRoll",
    "Preset",
    "Skill",
    "SpycraftSheet",
    "SpycraftTable",
    "Target",
]
