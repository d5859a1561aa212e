from forcesheet.campaigns.blocks import Block, RowList, RowMap
from forcesheet.campaigns.systems import CallableCheck, System
from forcesheet.systems.mutants_masterminds import models, reading

SYSTEM = System(
    key=models.KEY,
    name="Mutants & Masterminds 2E",
    short_name="M&M",
    sheet=Block(
        models.HeroSheet,
        {
            "skills": RowMap(models.SkillRanks, "key", "ranks"),
            "other_skills": RowList(models.OtherSkill, "name"),
            "feats": RowList(models.Feat),
            "powers": RowList(models.Power),
        },
        derive=reading.derive,
    ),
    table=Block(
        models.HeroTable,
        options=("take_10", "ranks_above_level", "delay_percent", "mishap_margin"),
    ),
    tabs={"skills": "Skills", "stats": "Stats", "powers": "Powers"},
    callable_checks={
        "check": CallableCheck(
            "Check or save", ("check",), ("dc", "modifier", "secret"), settles={"check": ("dc",)}
        ),
        "knowledge": CallableCheck(
            "Knowledge", ("skill",), ("dc", "modifier", "secret"), settles={"skill": ("dc",)}
        ),
    },
    faults=reading.faults,
    present=reading.Hero,
    present_table=reading.trips,
)
