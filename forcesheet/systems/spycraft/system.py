from forcesheet.campaigns.blocks import Block, RowList, RowMap, RowSet
from forcesheet.campaigns.systems import System
from forcesheet.systems.spycraft import clock, models, reading, revealing, reviews, settling
from forcesheet.systems.spycraft.agents import open_roll_of
from forcesheet.systems.spycraft.calling import CALLABLE_CHECKS
from forcesheet.systems.spycraft.charts import CHARTS
from forcesheet.systems.spycraft.faults import faults
from forcesheet.systems.spycraft.models.table import HOUSE_COLUMNS
from forcesheet.systems.spycraft.view import SheetView

SYSTEM = System(
    key=models.KEY,
    name="Spycraft 2.0",
    short_name="Spycraft",
    sheet=Block(
        models.SpycraftSheet,
        {
            "focuses": RowSet(models.Focus, "key"),
            "skills": RowMap(models.Skill, "key", "ranks"),
            "feats": RowList(models.Feat),
            "gear": RowList(models.Gear),
        },
        derive=reading.derive,
        review=reviews.review_sheet,
    ),
    table=Block(
        models.SpycraftTable,
        {
            "checks": RowList(models.CustomCheck, "name", {"key": lambda check: check.key}),
            "presets": RowList(models.Preset, "name"),
            "targets": RowList(models.Target, "name"),
        },
        options=("secret_checks",),
        review=reviews.review_table,
    ),
    tabs={"force": "Force", "skills": "Skills", "stats": "Stats", "gear": "Gear"},
    callable_checks=CALLABLE_CHECKS,
    charts=CHARTS,
    present=SheetView,
    present_table=lambda campaign, characters: {"jumps": HOUSE_COLUMNS},
    has_open_roll=lambda character: open_roll_of(character) is not None,
    close_roll=settling.close_as_it_stands,
    open_roll=models.OpenRoll,
    settle_openly=settling.close_openly,
    roll_revealed=revealing.roll_revealed,
    faults=faults,
    character_leaves=clock.character_leaves,
    time_passes=clock.time_passes,
    session_starts=clock.session_starts,
)
