from forcesheet.systems.force_and_destiny.models.campaign import ConflictPreset, ForceTable
from forcesheet.systems.force_and_destiny.models.equipment import Armor, Gear, Weapon
from forcesheet.systems.force_and_destiny.models.sheet import (
    CriticalInjury,
    ForceSheet,
    MoralityRecord,
    OpenRoll,
)
from forcesheet.systems.force_and_destiny.models.training import (
    CareerSkill,
    ForcePower,
    SkillCharacteristic,
    SkillRanks,
    Talent,
    XpEntry,
)

__all__ = [
    "Armor",
    "CareerSkill",
    "ConflictPreset",
    "CriticalInjury",
    "ForcePower",
    "ForceSheet",
    "ForceTable",
    "Gear",
    "MoralityRecord",
    "OpenRoll",
    "SkillCharacteristic",
    "SkillRanks",
    "Talent",
    "Weapon",
    "XpEntry",
]
