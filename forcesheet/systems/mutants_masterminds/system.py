from forcesheet.campaigns.blocks import Block, RowList, RowMap
from forcesheet.campaigns.history.topics import file_under
from forcesheet.campaigns.registry import Kind
from forcesheet.campaigns.systems import CallableCheck, FileUpdates, System
from forcesheet.systems.mutants_masterminds import display, hooks, models, stats

_TRACK = ("bruises", "injuries", "staggered", "disabled", "unconscious", "dying")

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
            "weapons": RowList(models.Weapon),
        },
        derive=stats.derive,
        derived=stats.DERIVED,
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
    faults=hooks.faults,
    calling=display.calling,
    present=stats.Hero,
    present_table=display.trips,
    file_updates=FileUpdates(
        condition=frozenset({"hero_points", *_TRACK}),
        totals=frozenset({"earned_points"}),
    ),
)

# The changes that each of the history's filters finds, whichever action made them.
file_under(Kind.ADVANCEMENT, models.HeroSheet, "power_level", "earned_points")
file_under(Kind.HEALTH, models.HeroSheet, *_TRACK)
