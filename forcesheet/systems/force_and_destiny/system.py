from forcesheet.campaigns.blocks import Block, RowList, RowMap
from forcesheet.campaigns.history.topics import file_under
from forcesheet.campaigns.models import Character
from forcesheet.campaigns.registry import Kind
from forcesheet.campaigns.systems import Budget, CallableCheck, FileUpdates, System
from forcesheet.rules.force_and_destiny.skills import CHARACTERISTICS, SKILLS, skill_key
from forcesheet.rules.force_and_destiny.trees import places_of_both
from forcesheet.rules.force_and_destiny.upgrades import upgrades_of_both
from forcesheet.systems.force_and_destiny import commitments, destiny, models, open_roll
from forcesheet.systems.force_and_destiny.display import identity, stat_block
from forcesheet.systems.force_and_destiny.display.charts import CHARTS
from forcesheet.systems.force_and_destiny.display.views import SheetView, TableView
from forcesheet.systems.force_and_destiny.hooks import edits, sessions, talents, totals
from forcesheet.systems.force_and_destiny.models.sheet import KEY
from forcesheet.systems.force_and_destiny.stats import derived
from forcesheet.systems.force_and_destiny.stats.modifiers import TOTALS
from forcesheet.systems.force_and_destiny.stats.skills import skill_checked

_SKILL_NAMES = {key: skill.name for key, skill in SKILLS.items()}
_OF_A_TALENT = ("modifiers", "conflict", "once_per", "used", "chosen", "choices_due", "key")
_OF_AN_ITEM = ("held", "price", "modifiers", "key")


def _morality_is_settled(character: Character) -> bool:
    has_score = character.one(models.ForceSheet).morality is not None
    return has_score and derived.morality_in_play(character)


def _faults(character: Character) -> list[str]:
    return [*commitments.faults(character), *totals.faults(character)]


SYSTEM = System(
    key=KEY,
    name="Force and Destiny",
    short_name="F&D",
    sheet=Block(
        models.ForceSheet,
        {
            "skills": RowMap(models.SkillRanks, "key", "ranks", skill_key, _SKILL_NAMES),
            "skill_characteristics": RowMap(
                models.SkillCharacteristic, "key", "characteristic", skill_key
            ),
            "career_skills": RowMap(models.CareerSkill, "key", "career", skill_key),
            "talents": RowList(models.Talent, kept=_OF_A_TALENT),
            "force_powers": RowList(models.ForcePower, kept=("modifiers", "key", "boxes", "tree")),
            "weapons": RowList(models.Weapon, kept=_OF_AN_ITEM),
            "armor": RowList(models.Armor, kept=_OF_AN_ITEM),
            "gear": RowList(models.Gear, kept=_OF_AN_ITEM),
            "critical_injuries": RowList(models.CriticalInjury, kept=("modifiers", "until")),
            "xp_log": RowList(models.XpEntry),
            "talent_trees": RowList(models.Specialization, kept=("key", "boxes", "tree")),
            "abilities": RowList(models.Ability, kept=("modifiers", "key")),
        },
        derive=derived.derive,
        derived=derived.DERIVED,
        review=edits.review,
    ),
    table=Block(
        models.ForceTable,
        {
            "conflict_presets": RowList(
                models.ConflictPreset,
                unique="name",
                derived={"house": models.ConflictPreset.is_house_default},
            )
        },
        options=(
            "destiny_cost",
            "redemption",
            "morality_needs_conflict",
            "triggered_multiplier",
            "knight_level",
        ),
        furnish=edits.furnish_campaign,
    ),
    tabs={
        "skills": "Skills",
        "force": "Force",
        "gear": "Gear",
        "talents": "Talents",
        "story": "Story",
    },
    own_tabs=stat_block.tabs_of,
    asked_first=("destiny_cost",),
    tracker_only=frozenset({"wounds", "strain"}),
    callable_checks={
        "check": CallableCheck(
            "Skill",
            ("skill",),
            ("difficulty", "boost", "setback", "upgrades", "difficulty_upgrades", "secret"),
            settles={"skill": ("difficulty", "difficulty_upgrades", "opponent", "opposing_skill")},
            identify=skill_checked,
        ),
        "fear": CallableCheck(
            "Fear",
            (),
            ("difficulty", "boost", "setback", "difficulty_upgrades"),
            settles={"difficulty": ("difficulty_upgrades",)},
        ),
    },
    charts=CHARTS,
    pages={
        slug: f"{__package__}.display.advancing.{slug.upper()}"
        for slug in ("talents", "powers", "skills", "shop")
    },
    builder=f"{__package__}.display.builder.BUILDER",
    lean=identity.lean,
    calling=identity.calling,
    faults=_faults,
    character_leaves=destiny.party_changes,
    present=SheetView,
    present_table=TableView,
    has_open_roll=open_roll.has_open_roll,
    close_roll=open_roll.close_roll,
    scene_ends=talents.scene_ends,
    session_start_form=sessions.OpeningForm,
    session_starts=sessions.session_starts,
    attendance_changes=destiny.party_changes,
    session_end_form=sessions.ClosingForm,
    session_ends=sessions.session_ends,
    file_updates=FileUpdates(
        condition=frozenset(
            {"wounds", "strain", "conflict", "triggered", "critical_injuries", "xp_log"}
        ),
        settled={"morality": _morality_is_settled},
        counters=frozenset({"credits", "xp", "quantity"}),
        totals=frozenset({"xp_total"}),
        following=frozenset(TOTALS),
        # A file's Dedication brings no modifier for a characteristic to follow.
        counted_in={name: f"counted_{name}" for name in TOTALS if name not in CHARACTERISTICS},
        joined={"boxes": places_of_both, "upgrades": upgrades_of_both},
        budget=Budget("xp", "xp_total", "xp_spent"),
    ),
)

# The changes that each of the history's filters finds, whichever action made them.
file_under(Kind.MORALITY, models.ForceSheet, "morality", "fallen", "conflict")
file_under(Kind.HEALTH, models.ForceSheet, "wounds", "strain")
file_under(Kind.HEALTH, models.CriticalInjury)
file_under(Kind.ADVANCEMENT, models.ForceSheet, "xp", "xp_total", "force_rating")
file_under(Kind.FORCE, models.ForceTable, "destiny_light", "destiny_dark")
