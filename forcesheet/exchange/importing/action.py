"""Makes and updates any number of characters in one event."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Annotated

from pydantic import AfterValidator, Field

from forcesheet.campaigns.columns import NAME_LENGTH
from forcesheet.campaigns.editing import edits, portraits
from forcesheet.campaigns.engine import access
from forcesheet.campaigns.engine.slow_forms import SlowForm
from forcesheet.campaigns.forms import MOST_CHARACTERS, Form, Id, Name, Shown
from forcesheet.campaigns.models import Audience, Campaign, Character, Member, Row
from forcesheet.campaigns.models.tracking import recording
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import ACTIONS, Kind, Outcome, Who, campaign_action
from forcesheet.campaigns.systems import require_system
from forcesheet.exchange.importing.differences import differences
from forcesheet.exchange.importing.marks import Marks, Memory, Statement, stated
from forcesheet.exchange.importing.played import ACTION, Standing, standings
from forcesheet.exchange.importing.updating import Update
from forcesheet.exchange.in_play import InPlay, give_to
from forcesheet.exchange.models import LastImport
from forcesheet.rules.errors import BadInput, Refusal, TooLarge

if TYPE_CHECKING:
    Sheet = Form
else:
    Sheet = edits.NewCharacter

MOST_TOLD = 6
MOST_NOTED = 200
#: Bounds the time that an import holds the write lock. The fullest possible character fits.
MOST_ENTRIES = 12_500
#: Sheets’ own exports may come in instalments, and this bounds their memory.
MOST_EXPORTED = 100_000
#: A change costs several times what a newcomer’s entry does, as the history stores it too.
MOST_CHANGES = 4_000
MOST_CHANGES_TO_SEVERAL = 1_500
LineKeys = Annotated[list[Name], Field(max_length=10 * MOST_ENTRIES), Shown("hidden")]
Sentence = Annotated[str, Field(max_length=2_000)]


class Arrival(Form):
    sheet: Sheet
    character: Id | None = Field(
        None, description="The character to update. Leave out to make one."
    )
    source: Name = Field("a file", description="The format. Updates compare with its last import.")
    portrait: Annotated[portraits.Encoded, AfterValidator(portraits.redraw)] | None = None
    skipped: list[Sentence] = Field([], max_length=1_000)
    in_play: InPlay = Field({}, description="From an exported file. Only for a new character.")
    place: Sentence = Field("", description="Starts any refusal of this character.")
    places: dict[Name, Sentence] = Field(
        {}, max_length=1_000, description="Finer places, by the name of the field that is refused."
    )
    sparse: bool = Field(False, description="A skill that is left out is not thereby removed.")
    version: str = Field("", max_length=40, description="Of the sheet that was exported.")

    #: The marks of that version, if it is one of the character to update.
    _exported: Marks | None = None
    _planned: tuple[Standing, Update] | None = None

    @cached_property
    def statement(self) -> Statement:
        return Statement(stated(self.sheet), self.portrait)

    @property
    def entries(self) -> int:
        return self.statement.entries + sum(map(len, self.in_play.values()))

    @property
    def is_planned(self) -> bool:
        return self._planned is not None

    def placed(self, refusal: Refusal) -> Refusal:
        return placed(refusal, self.places.get(refusal.field, self.place))

    def compare_with(self, exported: Marks) -> None:
        self._exported = exported

    def update_of(self, play: Play, standing: Standing, form: "ImportForm") -> Update:
        """Comparing is most of the work, so an earlier one serves while nothing has moved."""
        character, file = play.character(self.character or 0), self.statement
        access.require_right(play.member, ACTIONS["character.edit"], character)
        for key in file.blocks:
            require_system(play.campaign, key)
        if self._planned is None or self._planned[0] != standing:
            memory = self.memory_of(character)
            choices = {"decline": set(form.decline), "accept": set(form.accept)}
            self._planned = (
                standing,
                Update(play, character, file, memory, sparse=self.sparse, **choices),
            )
        return self._planned[1]

    def memory_of(self, character: Character) -> Memory:
        # Each export is a file of its own, with its own edits.
        source = self.source if self._exported is None else f"{self.version} {self.source}"
        copy = self.version if self.statement.is_copy else None
        return Memory(character, source[:NAME_LENGTH], self._exported, copy)


class ImportForm(SlowForm):
    characters: Annotated[list[Arrival], Shown("hidden")] = Field(
        min_length=1, max_length=MOST_CHARACTERS
    )
    decline: LineKeys = Field([], description="The keys of a preview’s lines to leave out.")
    accept: LineKeys = Field([], description="The keys of lines to take, where the sheet won.")

    def work_ahead(self, viewer: Member) -> None:
        # The action meets any refusal again, once it knows that the request is no repeat.
        if any(one.character and not one.is_planned for one in self.characters):
            with suppress(Refusal):
                rehearse(viewer, self)


@dataclass(frozen=True)
class Report:
    """`update` is None for a new character. Only a rehearsal outlives a `refusal`."""

    character: Character
    update: Update | None = None
    refusal: Refusal | None = None


@campaign_action(
    ACTION,
    "Import",
    ImportForm,
    Kind.EDIT,
    who=Who.MEMBER,
    help="Takes sheets that are read already. To send files, use the campaign’s imports route.",
    outcome={"characters": [int], "skipped": [str], "kept": [str]},
)
def run(play: Play, campaign: Campaign, form: ImportForm) -> Outcome:
    return outcome_of(form, _bring_in(play, form))


def outcome_of(form: ImportForm, reports: list[Report]) -> Outcome:
    def named(report: Report, sentences: list[str]) -> list[str]:
        return [f"{report.character}: {one}" if len(reports) > 1 else one for one in sentences]

    pairs = list(zip(reports, form.characters, strict=True))
    return {
        "characters": [report.character.pk for report in reports],
        "skipped": [one for report, arrival in pairs for one in named(report, arrival.skipped)],
        "kept": _at_most(
            [one for each in reports if each.update for one in named(each, each.update.kept)]
        ),
    }


def rehearse(viewer: Member, form: ImportForm) -> list[Report]:
    """Imports in memory, so that a preview meets the same rules and holds up nobody."""
    member = access.membership(viewer.user, "campaign", viewer.campaign_id)
    access.require_ready(member, ACTIONS[ACTION], member.campaign)
    with recording(rehearsal=True) as recorder:
        return _bring_in(Play(member, recorder), form)


def require_few(entries: int, most: int) -> None:
    if entries > most:
        raise TooLarge(
            f"One import takes {most:,} skills, items and other list entries, and this "
            "is more. Import fewer characters at a time."
        )


def _bring_in(play: Play, form: ImportForm) -> list[Report]:
    updated = [one.character for one in form.characters if one.character]
    if len(set(updated)) < len(updated):
        raise BadInput("Two files would update the same character. Import one at a time.")
    standing = standings(play.member, updated)
    # A rehearsal holds no lock, and may stand for several instalments.
    is_locked = not play.recorder.rehearsal
    most_entries = MOST_ENTRIES if is_locked else MOST_EXPORTED
    require_few(sum(arrival.entries for arrival in form.characters), most_entries)
    if newcomers := len(form.characters) - len(updated):
        edits.require_room(play, newcomers)
    Character.load_together([one for one in play.everyone() if one.pk in updated])
    most = MOST_CHANGES_TO_SEVERAL if is_locked and len(form.characters) > 1 else MOST_CHANGES
    reports, compared, changed = [], 0, 0
    for arrival in form.characters:
        try:
            if not arrival.character:
                reports.append(Report(_create(play, arrival)))
                continue
            character = play.character(arrival.character)
            update = arrival.update_of(play, standing[character.pk], form)
        except Refusal as refusal:
            raise arrival.placed(refusal) from None
        require_few(compared := compared + update.entries, most_entries)
        changed += update.changes
        if (changed if is_locked else update.changes) > most:
            raise TooLarge(
                f"This import would make more than {most:,} changes to characters who are here "
                "already. Update fewer at a time, or import them as new characters."
            )
        try:
            with play.recorder.apart():
                _apply(play, character, arrival, update)
            reports.append(Report(character, update))
        except Refusal as refusal:
            if is_locked:
                raise arrival.placed(refusal) from None
            # The preview still lists the lines, since declining one may mend it.
            reports.append(Report(character, update, arrival.placed(refusal)))
    return reports


def placed(refusal: Refusal, place: str) -> Refusal:
    message = f"{place}: {refusal.message}" if place else refusal.message
    return type(refusal)(message, field=refusal.field)


def _create(play: Play, arrival: Arrival) -> Character:
    sheet, file = arrival.sheet, arrival.statement
    if file.blocks and "systems" not in file.own:
        sheet = sheet.model_copy(update={"systems": list(file.blocks)})
    with _without_entries(play):
        character = edits.create_character(play, sheet)
        character.hold(LastImport, [])
        arrival.memory_of(character).revised(file.marks).store(character)
    give_to(play, character, arrival.in_play)
    _give_portrait(play, character, arrival.portrait)
    play.tell(f"{character} enters the story, imported from {arrival.source}.", character)
    return character


@contextmanager
def _without_entries(play: Play) -> Iterator[None]:
    """The history needs no copy of a newcomer's lists.

    Undo archives the character whole, and a past sheet is wound back from today's.
    """
    outer = play.recorder
    if outer.rehearsal:
        with outer.apart():
            yield
        return
    with recording() as play.recorder:
        yield
    inner, play.recorder = play.recorder, outer
    for change in inner.changes():
        if not isinstance(change.row, Row | LastImport):
            outer.note(change.row, change.before, change.after)


def _apply(play: Play, character: Character, arrival: Arrival, update: Update) -> None:
    edits.edit_character(play, character, update.edit)
    if update.takes_portrait:
        _give_portrait(play, character, arrival.portrait)
    update.revision.store(character)
    changes = play.recorder.changes()
    shown = differences(character, changes, secret=False)
    secret = differences(character, changes, secret=True)
    rest = shown[MOST_TOLD:]
    told = "; ".join([*shown[:MOST_TOLD], *([f"and {len(rest):,} more"] if rest else [])])
    text = f"{character} is updated from {arrival.source}. {told or 'Nothing changes'}."
    play.tell(text, character, notes=_at_most(rest))
    if secret:
        play.tell(f"{'; '.join(secret)}.", character, to=Audience.GM)


def _at_most(sentences: list[str]) -> list[str]:
    rest = len(sentences) - MOST_NOTED
    return [*sentences[:MOST_NOTED], f"There are {rest:,} more."] if rest > 1 else sentences


def _give_portrait(play: Play, character: Character, image: bytes | None) -> None:
    if image and not play.recorder.rehearsal:
        character.portrait = portraits.store(play.campaign, image)
        character.save()
