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
from forcesheet.systems.mutants_masterminds.models.table import HeroTable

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
