from forcesheet.campaigns.blocks import Block, RowList, RowMap, RowSet
from forcesheet.campaigns.history.topics import file_under
from forcesheet.campaigns.registry import Kind
from forcesheet.campaigns.systems import FileUpdates, System
from forcesheet.systems.spycraft import models, settling
from forcesheet.systems.spycraft.display import identity
from forcesheet.systems.spycraft.display.charts import CHARTS
from forcesheet.systems.spycraft.display.views import SheetView
from forcesheet.systems.spycraft.hooks import clock, edits, revealing
from forcesheet.systems.spycraft.hooks.calls import CALLABLE_CHECKS
from forcesheet.systems.spycraft.hooks.faults import faults
from forcesheet.systems.spycraft.models.campaign import HOUSE_COLUMNS
from forcesheet.systems.spycraft.stats import derived
from forcesheet.systems.spycraft.stats.agents import open_roll_of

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
            "weapons": RowList(models.Weapon),
        },
        derive=derived.derive,
        derived=derived.DERIVED,
        review=edits.review_sheet,
    ),
    table=Block(
        models.SpycraftTable,
        {
            "checks": RowList(
                models.CustomCheck, "name", {"key": lambda check: check.key}, renames=True
            ),
            "presets": RowList(models.Preset, "name"),
            "targets": RowList(models.Target, "name"),
        },
        options=("secret_checks",),
        review=edits.review_campaign,
    ),
    tabs={"force": "Force", "skills": "Skills", "stats": "Stats", "gear": "Gear"},
    callable_checks=CALLABLE_CHECKS,
    charts=CHARTS,
    lean=identity.lean,
    calling=identity.calling,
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
    file_updates=FileUpdates(
        condition=frozenset({"vitality", "wounds", "subdual", "stress", "action_dice"}),
        counters=frozenset({"quantity"}),
    ),
)

# The changes that each of the history's filters finds, whichever action made them.
file_under(
    Kind.MORALITY, models.SpycraftSheet, "dark_side_rating", "light_side_rating", "force_balance"
)
file_under(Kind.HEALTH, models.SpycraftSheet, "vitality", "wounds", "subdual", "stress")
file_under(Kind.ADVANCEMENT, models.SpycraftSheet, "level", "force_ranks")
