from forcesheet.systems.spycraft.models.campaign import CustomCheck, Preset, SpycraftTable, Target
from forcesheet.systems.spycraft.models.open_roll import OpenRoll
from forcesheet.systems.spycraft.models.sheet import (
    Attitude,
    Feat,
    Focus,
    Gear,
    Skill,
    SpycraftSheet,
    Weapon,
)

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
    "Weapon",
]
