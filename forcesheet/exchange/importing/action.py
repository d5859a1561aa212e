"""Makes and updates any number of characters in one event."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from django.db import transaction
from pydantic import AfterValidator, Field

from forcesheet.accounts.models import User
from forcesheet.campaigns import access, editing, portraits
from forcesheet.campaigns.forms import MOST_CHARACTERS, Form, Id, Name, Shown, parse
from forcesheet.campaigns.models import Audience, Campaign, Character
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import ACTIONS, Kind, Outcome, Who, campaign_action
from forcesheet.campaigns.systems import all_systems, require_system
from forcesheet.campaigns.tracking import recording
from forcesheet.exchange.importing.differences import differences
from forcesheet.exchange.importing.updating import ACTION, Update
from forcesheet.exchange.in_play import InPlay, give_to
from forcesheet.rules.errors import BadInput, Refusal

if TYPE_CHECKING:
    Sheet = Form
else:
    Sheet = editing.NewCharacter

MOST_TOLD = 6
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


class ImportForm(Form):
    characters: Annotated[list[Arrival], Shown("hidden")] = Field(
        min_length=1, max_length=MOST_CHARACTERS
    )


@dataclass(frozen=True)
class Report:
    """`changes` is None for a new character."""

    character: Character
    changes: list[str] | None
    kept: list[str]


@campaign_action(
    ACTION,
    "Import",
    ImportForm,
    Kind.EDIT,
    who=Who.MEMBER,
    help="Takes sheets that are read already. To send files, use the campaign’s imports route.",
)
def run(play: Play, campaign: Campaign, form: ImportForm) -> Outcome:
    reports = _bring_in(play, form)
    return {
        "characters": [report.character.pk for report in reports],
        "skipped": [
            f"{report.character}: {sentence}" if len(reports) > 1 else sentence
            for report, arrival in zip(reports, form.characters, strict=True)
            for sentence in arrival.skipped
        ],
        "kept": [line for report in reports for line in report.kept],
    }


def rehearse(user: User, campaign_id: int, form: ImportForm) -> list[Report]:
    """Imports and rolls back, so that a preview meets the same rules as the real thing."""
    with transaction.atomic(), recording() as recorder:
        member = access.membership(user, "campaign", campaign_id, lock=True)
        access.require_ready(member, ACTIONS[ACTION], member.campaign)
        reports = _bring_in(Play(member, recorder), form)
        transaction.set_rollback(True)
    return reports


def _bring_in(play: Play, form: ImportForm) -> list[Report]:
    updated = [one.character for one in form.characters if one.character]
    if len(set(updated)) < len(updated):
        raise BadInput("Two files would update the same character. Import one at a time.")
    if newcomers := len(form.characters) - len(updated):
        editing.require_room(play, newcomers)
    reports = []
    for arrival in form.characters:
        try:
            reports.append((_update if arrival.character else _create)(play, arrival))
        except Refusal as refusal:
            raise placed(refusal, arrival.places.get(refusal.field, arrival.place)) from None
    return reports


def placed(refusal: Refusal, place: str) -> Refusal:
    message = f"{place}: {refusal.message}" if place else refusal.message
    return type(refusal)(message, field=refusal.field)


def _create(play: Play, arrival: Arrival) -> Report:
    character = editing.create_character(play, arrival.sheet)
    give_to(play, character, arrival.in_play)
    _finish(play, character, arrival, Update(play, character, arrival.sheet, arrival.source))
    play.tell(f"{character} enters the story, imported from {arrival.source}.", character)
    return Report(character, None, [])


def _update(play: Play, arrival: Arrival) -> Report:
    character = play.character(arrival.character or 0)
    access.require_right(play.member, ACTIONS["character.edit"], character)
    for key in all_systems().keys() & arrival.sheet.given().keys():
        require_system(play.campaign, key)
    update = Update(play, character, arrival.sheet, arrival.source)
    editing.edit_character(play, character, parse(editing.CharacterEdit, update.edit))
    _finish(play, character, arrival, update)
    changes = play.recorder.changes()
    shown = differences(character, changes, secret=False)
    secret = differences(character, changes, secret=True)
    rest = shown[MOST_TOLD:]
    told = "; ".join([*shown[:MOST_TOLD], *([f"and {len(rest):,} more"] if rest else [])])
    text = f"{character} is updated from {arrival.source}. {told or 'Nothing changes'}."
    play.tell(text, character, notes=rest)
    if secret:
        play.tell(f"{'; '.join(secret)}.", character, to=Audience.GM)
    return Report(character, shown + secret if play.is_gm else shown, update.kept)


def _finish(play: Play, character: Character, arrival: Arrival, update: Update) -> None:
    if arrival.portrait and update.memory.is_news("portrait", arrival.portrait):
        character.portrait = portraits.store(play.campaign, arrival.portrait)
        character.save()
    update.remember()
