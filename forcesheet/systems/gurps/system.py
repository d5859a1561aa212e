from forcesheet.campaigns.blocks import Block, RowList
from forcesheet.campaigns.systems import CallableCheck, System
from forcesheet.systems.gurps import awards, faults, models, reading, reviews, upkeep, views
from forcesheet.systems.gurps.charts import CHARTS

SYSTEM = System(
    key=models.KEY,
    name="GURPS",
    short_name="GURPS",
    sheet=Block(
        models.GurpsSheet,
        {
            "abilities": RowList(
                models.Ability, "name", {"level": reading.level_of}, reading.offered_terms
            ),
            "skills": RowList(models.Skill),
            "spells": RowList(models.Spell),
            "traits": RowList(models.Trait),
            "gear": RowList(models.Gear),
        },
        derive=reading.derive,
        review=reviews.review_sheet,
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
        furnish=reviews.furnish_table,
        review=reviews.review_table,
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
            identify=lambda character, form: str(reading.skill_to_roll(character, form.skill)),
        ),
        "detect": CallableCheck("Detect", (), ("miles", "modifier", "secret")),
    },
    charts=CHARTS,
    present=views.SheetView,
    present_table=views.TableView,
    faults=faults.of_sheet,
    table_faults=faults.of_table,
    character_leaves=upkeep.character_leaves,
    time_passes=upkeep.time_passes,
    session_end_form=awards.ClosingForm,
    session_ends=awards.session_ends,
)
