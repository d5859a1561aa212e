from forcesheet.systems.mutants_masterminds.models.campaign import HeroTable
from forcesheet.systems.mutants_masterminds.models.sheet import (
    KEY,
    MOST_MARKS,
    MOST_RANKS,
    Aftermath,
    D20Roll,
    Feat,
    HeroSheet,
    OtherSkill,
    Power,
    SkillRanks,
    Trip,
    Weapon,
)

__all__ = [
    "KEY",
    "MOST_MARKS",
    "MOST_RANKS",
    "Aftermath",
    "D20Roll",
    "Feat",
    "HeroSheet",
    "HeroTable",
    "OtherSkill",
    "Power",
    "SkillRanks",
    "Trip",
    "Weapon",
]
