from forcesheet.campaigns.blocks import Block, RowList
from forcesheet.campaigns.history.topics import file_under
from forcesheet.campaigns.registry import Kind
from forcesheet.campaigns.systems import CallableCheck, FileUpdates, System
from forcesheet.systems.gurps import awards, models, stats, upkeep
from forcesheet.systems.gurps.display import identity, views
from forcesheet.systems.gurps.display.charts import CHARTS
from forcesheet.systems.gurps.hooks import edits, faults

SYSTEM = System(
    key=models.KEY,
    name="GURPS",
    short_name="GURPS",
    sheet=Block(
        models.GurpsSheet,
        {
            "abilities": RowList(
                models.Ability, "name", {"level": stats.level_of}, stats.offered_terms, renames=True
            ),
            "skills": RowList(models.Skill),
            "spells": RowList(models.Spell),
            "traits": RowList(models.Trait),
            "weapons": RowList(models.Weapon),
            "gear": RowList(models.Gear),
        },
        derive=stats.derive,
        derived=stats.DERIVED,
        review=edits.review_sheet,
    ),
    table=Block(
        models.GurpsTable,
        {
            "dark_side_table": RowList(models.Threshold),
            "offered_abilities": RowList(models.OfferedAbility, "name"),
        },
        options=(
            "detect_force",
            "force_attuned_cost",
            "force_power_cost",
            "minimum_ability_points",
        ),
        furnish=edits.furnish_campaign,
        review=edits.review_campaign,
    ),
    tabs={
        "force": "Force",
        "dark-side": "Dark Side",
        "skills": "Skills",
        "stats": "Stats",
        "gear": "Gear",
    },
    callable_checks={
        "attribute": CallableCheck("Attribute", ("attribute",), ("modifier", "secret")),
        "skill": CallableCheck(
            "Skill",
            ("skill",),
            ("modifier", "secret"),
            identify=lambda character, form: str(stats.skill_to_roll(character, form.skill)),
        ),
        "detect": CallableCheck("Detect", (), ("miles", "modifier", "secret")),
    },
    charts=CHARTS,
    lean=identity.lean,
    calling=identity.calling,
    present=views.SheetView,
    present_table=views.TableView,
    faults=faults.of_sheet,
    table_faults=faults.of_campaign,
    character_leaves=upkeep.character_leaves,
    time_passes=upkeep.time_passes,
    session_end_form=awards.ClosingForm,
    session_ends=awards.session_ends,
    file_updates=FileUpdates(
        condition=frozenset({"hp", "fp", "force_fp", "dark_side_points", "wound_state"}),
        counters=frozenset({"quantity"}),
        totals=frozenset({"points_total"}),
        name_parts=frozenset({"specialization"}),
    ),
)

# The changes that each of the history's filters finds, whichever action made them.
file_under(Kind.MORALITY, models.GurpsSheet, "dark_side_points")
file_under(Kind.MORALITY, models.Disadvantage)
file_under(Kind.HEALTH, models.GurpsSheet, "hp", "fp", "wound_state")
file_under(Kind.ADVANCEMENT, models.GurpsSheet, "points_total")
file_under(Kind.FORCE, models.GurpsSheet, "force_fp")
file_under(Kind.FORCE, models.Running)
file_under(Kind.FORCE, models.Hold)
