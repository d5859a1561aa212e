from forcesheet.systems.force_and_destiny.models.campaign import ConflictPreset, ForceTable
from forcesheet.systems.force_and_destiny.models.equipment import Armor, Gear, Held, Item, Weapon
from forcesheet.systems.force_and_destiny.models.results import LastCheck
from forcesheet.systems.force_and_destiny.models.sheet import (
    CriticalInjury,
    ForceSheet,
    MoralityRecord,
    OpenRoll,
)
from forcesheet.systems.force_and_destiny.models.training import (
    Ability,
    CareerSkill,
    ForcePower,
    SkillCharacteristic,
    SkillRanks,
    Specialization,
    Talent,
    XpEntry,
)

__all__ = [
    "Ability",
    "Armor",
    "CareerSkill",
    "ConflictPreset",
    "CriticalInjury",
    "ForcePower",
    "ForceSheet",
    "ForceTable",
    "Gear",
    "Held",
    "Item",
    "LastCheck",
    "MoralityRecord",
    "OpenRoll",
    "SkillCharacteristic",
    "SkillRanks",
    "Specialization",
    "Talent",
    "Weapon",
    "XpEntry",
]
