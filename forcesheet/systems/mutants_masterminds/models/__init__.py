from forcesheet.systems.mutants_masterminds.models.campaign import HeroTable
from forcesheet.systems.mutants_masterminds.models.sheet import (
    KEY,
    MOST_RANKS,
    Feat,
    HeroSheet,
    OtherSkill,
    Power,
    SkillRanks,
    Trip,
)

__all__ = [
    "KEY",
    "MOST_RANKS",
    "Feat",
    "HeroSheet",
    "HeroTable",
    "OtherSkill",
    "Power",
    "SkillRanks",
    "Trip",
]
