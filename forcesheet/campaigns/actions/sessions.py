"""Sessions and the clock. Starting, ending and advancing each close the open rolls first."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from django.db.models import Max
from django.utils import timezone
from pydantic import Field, create_model

from forcesheet.campaigns.blocks import assign
from forcesheet.campaigns.effects import end_effects
from forcesheet.campaigns.engine import clock
from forcesheet.campaigns.forms import MOST_CHARACTERS, CharacterIds, Form, Id, Shown, Whole
from forcesheet.campaigns.forms.from_models import definitions, editable, make_form
from forcesheet.campaigns.history.narration import listed
from forcesheet.campaigns.history.timeline import SessionNumber
from forcesheet.campaigns.models import Attendance, Audience, Campaign, Character, Member, Session
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import (
    Kind,
    Offer,
    Outcome,
    Who,
    campaign_action,
    character_action,
)
from forcesheet.campaigns.systems import all_systems, systems_of
from forcesheet.rules.effects import DAY
from forcesheet.rules.errors import NotAllowed, NotFound


def _combined(name: str, parts: Iterable[type[Form] | None], **fields: Any) -> Any:
    bases = tuple(part for part in parts if part) or (Form,)
    return create_model(name, __base__=bases, **fields)


StartForm = _combined(
    "SessionStart",
    (system.session_start_form for system in all_systems().values()),
    absent=(CharacterIds, Field([], title="Absent tonight")),
    **definitions(Session, ["title"], edit=False),
)
Closing = _combined("Closing", (system.session_end_form for system in all_systems().values()))
Closings = Annotated[dict[Id, Closing], Field(max_length=MOST_CHARACTERS)]  # type: ignore[valid-type]
EndForm = _combined(
    "SessionEnd",
    (),
    characters=(Closings, {}),
    everyone=(Closing, Closing()),
    **definitions(Session, ["title", "recap"], edit=False),
)


def _open_session(campaign: Campaign) -> Session:
    if campaign.session is None:
        raise NotAllowed("No session is open.")
    return Session.objects.get(campaign=campaign, number=campaign.session)


@campaign_action(
    "session.start", "Start the session", StartForm, Kind.CLOCK, outcome={"session": int}
)
def start(play: Play, campaign: Campaign, form: Any) -> Outcome:
    if campaign.session is not None:
        raise NotAllowed(f"Session {campaign.session} is still open. End it first.")
    absent = [play.character(pk) for pk in form.absent]
    clock.close_rolls(play)
    last = Session.objects.filter(campaign=campaign).aggregate(last=Max("number"))["last"]
    session = Session.objects.create(campaign=campaign, number=(last or 0) + 1, title=form.title)
    campaign.session = session.number
    campaign.save()
    for character in play.characters():
        character.absent = character in absent
        character.save()
    party = listed([character.name for character in play.characters() if character.present])
    title = f", “{session.title}”," if session.title else ""
    play.tell(f"{session}{title} begins{f' with {party}' if party else ''}.")
    for system in systems_of(campaign):
        with play.among(play.characters(system.key)):
            system.session_starts(play, form)
    return {"session": session.number}


def _closing_of(character: Character, given: Mapping[Character, Form], everyone: Form) -> Form:
    """What a present character's own entry leaves empty comes from the one for everyone."""
    own = given.get(character, Closing())
    filled = own.model_dump(exclude_unset=True, exclude_none=True)
    return everyone.model_copy(update=filled) if character.present else own


def _offer_ending(viewer: Member, campaign: Campaign, given: Mapping[str, Any]) -> Offer:
    written = Session.objects.filter(campaign=campaign, ended=None).values("title", "recap")
    return Offer(initial=written.first() or {})


@campaign_action(
    "session.end",
    "End the session",
    EndForm,
    Kind.CLOCK,
    offer=_offer_ending,
    outcome={"session": int},
)
def end(play: Play, campaign: Campaign, form: Any) -> Outcome:
    session = _open_session(campaign)
    given = {play.character(pk): closing for pk, closing in form.characters.items()}
    clock.close_rolls(play)
    # Quoted even if unchanged: the end that first saved them may have been undone.
    play.tell(f"{session} ends.", notes=[text for text in (form.title, form.recap) if text])
    clock.end_scene(play)
    closings = {
        character: _closing_of(character, given, form.everyone) for character in play.characters()
    }
    for system in systems_of(campaign):
        with play.among(players := play.characters(system.key)):
            system.session_ends(play, {character: closings[character] for character in players})
    ending = [effect for effect in clock.running_effects(play) if effect.ends_with_session]
    end_effects(play, ending, "the session ended")
    for character in play.on_the_clock():
        if character.present:
            Attendance.objects.create(character=character, session=session.number)
        character.absent = False
        character.save()
    session.title, session.recap = form.title or session.title, form.recap or session.recap
    session.ended = timezone.now()
    session.save()
    campaign.session = None
    campaign.save()
    return {"session": session.number}


class AttendanceForm(Form):
    absent: bool


@character_action("session.attendance", "Attendance", AttendanceForm, Kind.CLOCK, who=Who.GM)
def attendance(play: Play, character: Character, form: AttendanceForm) -> None:
    session = _open_session(play.campaign)
    character.absent = form.absent
    character.save()
    play.tell(
        f"{character} {'misses' if form.absent else 'joins'} session {session.number}.", character
    )
    for system in systems_of(character):
        with play.among(play.characters(system.key)):
            system.attendance_changes(play, character)


SessionEdit = make_form(
    "session_edit",
    {"number": (Annotated[SessionNumber, Shown("hidden")], ...)}
    | definitions(Session, editable(Session), edit=True),
    edit=True,
)


@campaign_action("session.edit", "Edit a session", SessionEdit, Kind.JOURNAL)
def edit(play: Play, campaign: Campaign, form: Form) -> None:
    values = form.given()
    session = Session.objects.filter(campaign=campaign, number=values.pop("number")).first()
    if session is None:
        raise NotFound("There is no such session.")
    assign(play, session, values)
    session.save()
    if "title" in values:
        play.tell(f"{session} is {f'called “{session.title}”' if session.title else 'untitled'}.")
    if "recap" in values:
        play.tell(f"{session} has a new recap.", notes=[session.recap] if session.recap else [])
    if not play.lines or "gm_notes" in values:
        play.tell(f"The GM notes of session {session.number} are saved.", to=Audience.GM)


@campaign_action("scene.end", "End the scene", Form, Kind.CLOCK)
def end_scene(play: Play, campaign: Campaign, form: Form) -> None:
    clock.close_rolls(play)
    play.tell("The scene ends.")
    clock.end_scene(play)


@campaign_action(
    "mission.end",
    "End the mission",
    Form,
    Kind.CLOCK,
    help="This also ends the scene, and everything that lasts for the mission.",
)
def end_mission(play: Play, campaign: Campaign, form: Form) -> None:
    clock.close_rolls(play)
    play.tell(f"Mission {campaign.mission} ends.")
    clock.end_scene(play)
    ending = [effect for effect in clock.running_effects(play) if effect.ends_with_mission]
    end_effects(play, ending, "the mission ended")
    campaign.mission += 1
    campaign.save()


class AdvanceForm(Form):
    """The parts add up."""

    days: Whole = Field(0, ge=0, le=clock.LONGEST_ADVANCE // DAY)
    hours: Whole = Field(0, ge=0, le=clock.LONGEST_ADVANCE // 3_600)
    minutes: Whole = Field(0, ge=0, le=clock.LONGEST_ADVANCE // 60)
    seconds: Whole = Field(0, ge=0, le=clock.LONGEST_ADVANCE)


@campaign_action(
    "time.advance",
    "Advance the clock",
    AdvanceForm,
    Kind.CLOCK,
    help="Upkeep is paid, timed effects run out, and open rolls are closed.",
    outcome={"clock": int},
)
def advance(play: Play, campaign: Campaign, form: AdvanceForm) -> Outcome:
    clock.advance(play, ((form.days * 24 + form.hours) * 60 + form.minutes) * 60 + form.seconds)
    return {"clock": campaign.clock}
