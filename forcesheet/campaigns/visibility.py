"""What one member may know. Everything that leaves the server is read through here."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from forcesheet.accounts.models import User
from forcesheet.campaigns.engine.access import membership
from forcesheet.campaigns.models import (
    Audience,
    Change,
    Character,
    Event,
    Line,
    Member,
    Owner,
    Portrait,
)
from forcesheet.campaigns.models.character import SPENT
from forcesheet.campaigns.prepared import PREPARED, M, Value, compiled_once, prepared
from forcesheet.rules.errors import NotFound

Seen = TypeVar("Seen", bound=Owner)
_ONLOOKER = 0


def prepared_for_viewer(build: Callable[..., QuerySet[M]]) -> Callable[..., list[M]]:
    """`prepared`, once for each role. `build` may read only the viewer's role and ids."""

    @compiled_once
    def for_role(
        is_gm: bool, *choices: Hashable, member: int, user: int, campaign: int, **values: Value
    ) -> QuerySet[M]:
        anyone = Member(pk=member, user_id=user, campaign_id=campaign, is_gm=is_gm)
        return build(anyone, *choices, **values)

    def run(viewer: Member, *choices: Hashable, **values: Value) -> list[M]:
        ids = {"member": viewer.pk, "user": viewer.user_id, "campaign": viewer.campaign_id}
        return for_role(viewer.is_gm, *choices, **ids, **values)

    PREPARED[build] = run
    return run


def as_seen_by(viewer: Member, owner: Seen) -> Seen:
    if not viewer.is_gm:
        owner.conceal()
    return owner


def view_campaign(user: User, pk: int, through: str = "campaign") -> Member:
    """The viewer, whose `campaign` holds only what they may know."""
    viewer = membership(user, through, pk)
    as_seen_by(viewer, viewer.campaign)
    return viewer


def view_character(user: User, pk: int) -> tuple[Member, Character]:
    viewer = view_campaign(user, pk, through="character")
    if character := character_for(viewer, pk):
        return viewer, character
    raise NotFound("There is no such character.")


def character_for(viewer: Member, pk: int) -> Character | None:
    return next(iter(_loaded(viewer, _character(viewer, pk=pk))), None)


def characters_for(viewer: Member, *, archived: bool | None = False) -> list[Character]:
    """Oldest first. None includes archived characters with the rest."""
    return _loaded(viewer, _party(viewer, archived))


def unspent_for(viewer: Member, *, also: int | None = None) -> list[Character]:
    """Archived or not, but of the spent only the one with this id."""
    return _loaded(viewer, _characters(viewer).filter(~SPENT | Q(pk=also)).order_by("pk"))


def spent_for(viewer: Member, name: str, most: int) -> list[Character]:
    """The newest whose names have this text."""
    found = _characters(viewer).filter(SPENT, name__icontains=name).order_by("-pk")
    return _loaded(viewer, found[:most])


@prepared_for_viewer
def _character(viewer: Member, *, pk: int) -> QuerySet[Character]:
    return _characters(viewer).filter(pk=pk)


@prepared_for_viewer
def _party(viewer: Member, archived: bool | None) -> QuerySet[Character]:
    characters = _characters(viewer).select_related("owner__user").order_by("pk")
    return characters if archived is None else characters.filter(archived=archived)


def _characters(viewer: Member) -> QuerySet[Character]:
    characters = Character.objects.filter(campaign=viewer.campaign_id)
    return characters if viewer.is_gm else characters.filter(Q(npc=False) | Q(revealed=True))


def _loaded(viewer: Member, found: Iterable[Character]) -> list[Character]:
    characters = [as_seen_by(viewer, character) for character in found]
    for character in characters:
        character.campaign = viewer.campaign
    Character.load_together(characters)
    return characters


def lines_for(viewer: Member) -> QuerySet[Line]:
    """Narrow it to some events: it is not limited to the viewer's campaign."""
    own = Q(audience=Audience.AUTHOR, event__actor=viewer.user_id)
    if viewer.is_gm:
        return Line.objects.filter(~Q(audience=Audience.AUTHOR) | own)
    played = Q(audience=Audience.OWNER, character__owner=viewer.pk)
    return Line.objects.filter(Q(audience=Audience.PARTY) | played | own)


def may_read(viewer: Member, line: Line) -> bool:
    """`lines_for`, for a line that is at hand."""
    if line.audience == Audience.AUTHOR:
        return line.event.actor_id == viewer.user_id
    if line.audience == Audience.OWNER and line.character:
        return viewer.is_gm or line.character.owner_id == viewer.pk
    return viewer.is_gm or line.audience == Audience.PARTY


def events_for(viewer: Member, *, character: int | None = None, text: str = "") -> QuerySet[Event]:
    """Newest first. The character and the text are sought in the viewer's own lines only."""
    events = Event.objects.filter(campaign=viewer.campaign_id).order_by("-pk")
    lines = lines_for(viewer).filter(event=OuterRef("pk"))
    if character is not None:
        events = events.filter(Exists(lines.filter(character=character)))
    for word in Line.search_form(text).split():
        events = events.filter(Exists(lines.filter(folded__contains=word)))
    # For an EXISTS under an OR, PostgreSQL may read every line on the server.
    events = events.alias(readable=Subquery(lines.values("pk")[:1]))
    return events.filter(Q(public=True) | Q(readable__isnull=False))


@dataclass(frozen=True)
class VisibleEvent:
    """An event in the words that one viewer may read."""

    event: Event
    lines: list[Line]

    @property
    def summary(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def withheld(self) -> bool:
        """Part of it is kept from the players."""
        return any(line.audience == Audience.GM for line in self.lines)


@prepared_for_viewer
def _lines_of(viewer: Member, *, events: list[int]) -> QuerySet[Line]:
    return lines_for(viewer).filter(event__in=events).order_by("pk")


def visible_events(viewer: Member, events: Iterable[Event]) -> list[VisibleEvent]:
    events = list(events)
    lines = defaultdict(list)
    found = _lines_of(viewer, events=[event.pk for event in events])
    for line in without_the_hidden(viewer, found) if is_onlooker(viewer) else found:
        lines[line.event_id].append(line)
    return [VisibleEvent(event, lines[event.pk]) for event in events if lines[event.pk]]


@prepared
def _hidden_again(*, campaign: int) -> QuerySet[Character]:
    """Only those once shown: a gap left for any other name would tell that it is someone's."""
    told = Line.objects.filter(character=OuterRef("pk"), audience=Audience.PARTY)
    # An adversary who was only seen in an encounter has been told of, but never hidden again.
    hid = Change.objects.filter(
        row=OuterRef("pk"), model=Character._meta.label_lower, field__in=["npc", "revealed"]
    )
    hidden = Character.objects.filter(campaign=campaign, npc=True, revealed=False)
    return hidden.filter(Exists(hid), Exists(told))


def without_the_hidden(viewer: Member, lines: list[Line]) -> list[Line]:
    """Players keep what they were told, but a screen stops showing someone who is hidden again."""
    for one in _hidden_again(campaign=viewer.campaign_id):
        name = re.compile(rf"(?<!\w){re.escape(Line.search_form(one.name))}(?!\w)")
        lines = [
            line for line in lines if line.character_id != one.pk and not name.search(line.folded)
        ]
    return lines


def find_event(viewer: Member, pk: int) -> VisibleEvent:
    for told in visible_events(viewer, Event.objects.filter(campaign=viewer.campaign, pk=pk)):
        return told
    raise NotFound("There is no such event.")


def changes_known_to(viewer: Member) -> Q:
    """Which changes of a visible event the viewer sees, once GM-only columns are taken out."""
    if viewer.is_gm:
        return Q(secret__in=(True, False))
    return Q(secret=False) & (Q(character=None) | Q(character__in=_characters(viewer)))


def changes_for(viewer: Member, event: Event) -> list[Change]:
    """Of an event that the viewer can see."""
    changes = event.changes.select_related("character").order_by("pk")
    if viewer.is_gm:
        return list(changes)
    seen = list(changes.filter(changes_known_to(viewer)))
    for change in seen:
        for image in () if change.field else filter(None, (change.before, change.after)):
            for name in change.tracked_model.gm_only:
                image.pop(name, None)
    return seen


def as_onlooker(viewer: Member) -> Member:
    """Someone who knows only what the whole party does, for a screen that everyone can see."""
    onlooker = Member(pk=_ONLOOKER, user_id=0, campaign=viewer.campaign)
    as_seen_by(onlooker, onlooker.campaign)
    return onlooker


def is_onlooker(viewer: Member) -> bool:
    return viewer.pk == _ONLOOKER


def find_portrait(character: Character, pk: int) -> Portrait:
    """One that this character has or once had, and no one else's."""
    worn = Change.objects.filter(
        row=character.pk, model=Character._meta.label_lower, field="portrait_id"
    )
    if pk == character.portrait_id or pk in worn.values_list("before", flat=True):
        return Portrait.objects.get(pk=pk)
    raise NotFound("There is no such portrait.")


# The older public names.
Told = VisibleEvent
told_to = visible_events
