"""What a rule system tells the core about itself."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from django.conf import settings

from forcesheet.campaigns.blocks import Block
from forcesheet.campaigns.charts import Chart
from forcesheet.campaigns.forms import Form
from forcesheet.campaigns.models import Campaign, Character, CharacterRow
from forcesheet.rules.errors import NotAllowed

if TYPE_CHECKING:
    from forcesheet.campaigns.play import Play


def _nothing(*_: Any) -> None:
    return None


def _no_faults(_: Any) -> Iterable[str]:
    return ()


class Lean(IntEnum):
    """A character's standing, which colours their pages. Of several systems', the highest shows."""

    NEUTRAL = 0
    LIGHT = 1
    TEMPTED = 2
    DARK = 3


@dataclass(frozen=True)
class CallableCheck:
    """How the GM calls for one of a system's rolls. The rest of its form is the player's."""

    label: str
    #: The fields that say which check it is. A roll answers the call if these match.
    named_by: tuple[str, ...]
    difficulty: tuple[str, ...]
    #: Actions that can still change the roll's result.
    continued_by: tuple[str, ...] = ()
    #: A call that sets one of these fields also decides the others, even by leaving them empty.
    settles: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    #: Says which check a form is for, where `named_by` can spell one in several ways.
    identify: Callable[[Character, Any], object] | None = None

    @property
    def fields(self) -> tuple[str, ...]:
        return (*self.named_by, *self.difficulty)


@dataclass(frozen=True)
class Budget:
    """The columns for what is `left` of a `total` that is earned here and spent anywhere."""

    left: str
    total: str
    #: What release 1.0.0 called the difference, in its record of a file.
    spent: str


@dataclass(frozen=True)
class FileUpdates:
    """How an update from a file treats a sheet's columns and lists, and its entries' columns."""

    #: How the character is doing, which no file knows better than the table. So is `gm_sets`.
    condition: frozenset[str] = frozenset()
    #: Columns that become part of `condition` once this says so.
    settled: Mapping[str, Callable[[Character], bool]] = field(default_factory=dict)
    #: What is earned and spent in both places, so that both places' changes count.
    counters: frozenset[str] = frozenset()
    #: What only grows, and is often copied into the file from the sheet.
    totals: frozenset[str] = frozenset()
    #: What follows other edits by itself. A file that states one has counted them already.
    following: frozenset[str] = frozenset()
    budget: Budget | None = None
    #: Parts of an entry's name that a file may run together with it.
    name_parts: frozenset[str] = frozenset()
    #: For some of `following`, the column that counts its modifiers. If those have changed here
    #: and the file's total has too, it goes on following them.
    counted_in: Mapping[str, str] = field(default_factory=dict)
    #: Texts that list purchases. Each function joins the sheet's and the file's, if both changed.
    joined: Mapping[str, Callable[[str, str], str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Page:
    """A page of a system's own. It only reads; its buttons take actions."""

    #: What its address may ask for.
    query: type[Form]
    #: Makes the template's `page`, from the character or campaign and that form.
    present: Callable[[Any, Any], Any]


@dataclass(frozen=True, eq=False)
class System:
    """Found as `SYSTEM` in the `system` module of each package in FORCESHEET_SYSTEMS."""

    key: str
    name: str
    short_name: str
    sheet: Block
    #: The system's part of a campaign. The core reads it as `campaign_block`.
    table: Block
    #: The sheet's tabs, by slug; each has a template `KEY/tabs/SLUG.html`.
    tabs: Mapping[str, str] = field(default_factory=dict)
    #: Sheet columns that no tab depends on. A tap that changes only these draws no tab again.
    tracker_only: frozenset[str] = frozenset()
    #: Makes the `view` that the system's character templates read.
    present: Callable[[Character], Any] = _nothing
    #: Makes the `view` of its campaign templates, from the characters that the viewer sees.
    present_table: Callable[[Campaign, list[Character]], Any] = _nothing

    #: The rolls that a GM can call for, by their actions' names within the system.
    callable_checks: Mapping[str, CallableCheck] = field(default_factory=dict)
    charts: Sequence[Chart] = ()

    # In the clock's hooks, `play.characters()` is everyone with a sheet of this system, archived
    # or not, and the hooks run even while the system is turned off.
    has_open_roll: Callable[[Character], bool | None] = _nothing
    #: The clock is about to move, and this character has an open roll.
    close_roll: Callable[["Play", Character], None] = _nothing
    #: The clock is going from `play.campaign.clock` to the given time; effects expire afterwards.
    time_passes: Callable[["Play", int], None] = _nothing
    scene_ends: Callable[["Play"], None] = _nothing

    # In a session's hooks, `play.characters()` is those in play who play this system.
    #: Fields that this system adds to `session.start`.
    session_start_form: type[Form] | None = None
    session_starts: Callable[["Play", Any], None] = _nothing
    attendance_changes: Callable[["Play", Character], None] = _nothing
    #: Fields that it adds to each character's entry in `session.end`.
    session_end_form: type[Form] | None = None
    #: Gets those characters, each with its entry.
    session_ends: Callable[["Play", Mapping[Character, Any]], None] = _nothing

    #: A sentence for each way in which a sheet is one that play and edits could not have left.
    #: An undo that would add one is refused. Players read them, so they tell no secret.
    faults: Callable[[Character], Iterable[str]] = _no_faults
    table_faults: Callable[[Campaign], Iterable[str]] = _no_faults
    #: The character has been archived, or no longer plays this system: release what they hold.
    character_leaves: Callable[["Play", Character], None] = _nothing

    #: The row that holds a roll until it is settled, if a secret one spans several events.
    open_roll: type[CharacterRow] | None = None
    #: Settles that row's roll as it stands, for all to see.
    settle_openly: Callable[["Play", Character], object] = _nothing
    #: A secret roll has been revealed, and with it these rows that it left.
    roll_revealed: Callable[["Play", Character, list[Any]], None] = _nothing

    file_updates: FileUpdates = field(default_factory=FileUpdates)
    #: Options with choices that tables differ on, so that beginning a campaign asks.
    asked_first: tuple[str, ...] = ()

    lean: Callable[[Character], Lean] = lambda _: Lean.NEUTRAL
    #: A few words under the character's name, such as their species and career.
    calling: Callable[[Character], str | None] = _nothing
    #: Tabs in place of `tabs`, for a kind of character that has its own.
    own_tabs: Callable[[Character], Mapping[str, str] | None] = _nothing

    # These two are dotted paths to a `Page`, which may use the actions that import this system.
    #: Live pages about one character, by slug; each has a template `KEY/pages/SLUG.html`.
    pages: Mapping[str, str] = field(default_factory=dict)
    #: For `KEY/pages/builder.html`, which drafts a character for the action `KEY.build`.
    builder: str = ""

    @property
    def campaign_block(self) -> Block:
        return self.table

    def block_for(self, owner_model: type) -> Block:
        return self.sheet if owner_model is Character else self.campaign_block


@cache
def all_systems() -> dict[str, System]:
    modules = [import_module(f"{package}.system") for package in settings.FORCESHEET_SYSTEMS]
    return {module.SYSTEM.key: module.SYSTEM for module in modules}


def systems_of(campaign: Campaign | Character) -> list[System]:
    """Those that a campaign has turned on, or those of them that a character plays."""
    return [system for system in all_systems().values() if campaign.plays(system.key)]


def kept_systems(owner: Campaign | Character) -> list[System]:
    """Those whose sheets it has, whether or not it plays them now."""
    if isinstance(owner, Character):
        return [one for one in kept_systems(owner.campaign) if owner.rows(one.sheet.model)]
    return [one for one in all_systems().values() if owner.rows(one.campaign_block.model)]


def require_system(campaign: Campaign, key: str) -> System:
    system = all_systems()[key]
    if not campaign.plays(key):
        raise NotAllowed(f"{system.name} is not turned on in this campaign.")
    return system
