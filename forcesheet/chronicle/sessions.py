"""Sessions as a viewer may know them, and what each is remembered for."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import OuterRef, QuerySet, Subquery

from forcesheet.campaigns.history.past import end_of_session
from forcesheet.campaigns.models import Attendance, Character, Event, Line, Member, Session
from forcesheet.campaigns.visibility import lines_for, unspent_for
from forcesheet.chronicle.journal import entries_for
from forcesheet.chronicle.models import JournalEntry
from forcesheet.chronicle.presence import Presence
from forcesheet.rules.errors import NotFound

#: The tags of the lines that a session's page lists, under their headings.
HEADINGS = {
    "fall": "Falls and redemptions",
    "redemption": "Falls and redemptions",
    "morality": "Morality",
    "conflict": "Conflict",
    "dark_side": "Dark Side points",
    "encounter": "Fights",
    "critical": "Criticals",
    "xp": "Experience",
}


def _sessions(viewer: Member) -> QuerySet[Session]:
    return Session.objects.filter(campaign=viewer.campaign).order_by("-number")


def _as_seen(viewer: Member, sessions: Iterable[Session]) -> list[Session]:
    found = list(sessions)
    for session in found:
        session.campaign = viewer.campaign
        if not viewer.is_gm:
            session.gm_notes = ""
    return found


def sessions_numbered(viewer: Member, numbers: Iterable[int]) -> dict[int, Session]:
    found = _as_seen(viewer, _sessions(viewer).filter(number__in=numbers))
    return {session.number: session for session in found}


def sessions_until(viewer: Member, last: int | None, count: int) -> list[Session]:
    """Newest first."""
    sessions = _sessions(viewer).filter(number__lte=last) if last else _sessions(viewer)
    return _as_seen(viewer, sessions[:count])


def session_titles(viewer: Member) -> list[tuple[int, str]]:
    return list(_sessions(viewer).values_list("number", "title"))


def find_session(viewer: Member, number: int) -> Session:
    for session in _as_seen(viewer, _sessions(viewer).filter(number=number)):
        return session
    raise NotFound("There is no such session.")


def last_ended(viewer: Member) -> Session | None:
    return next(iter(_as_seen(viewer, _sessions(viewer).exclude(ended=None)[:1])), None)


@dataclass(frozen=True)
class Span:
    """A session's place in the history."""

    number: int
    first_event: int
    last_event: int
    is_open: bool


def spans_until(viewer: Member, last: int | None, count: int) -> list[Span]:
    """Oldest first."""
    events = Event.objects.filter(campaign=viewer.campaign, session=OuterRef("number")).values("pk")
    sessions = _sessions(viewer).filter(number__lte=last) if last else _sessions(viewer)
    # A start that was undone left its events under the number that the next start took.
    starts = events.filter(action="session.start", undone=False)
    found = sessions.annotate(
        first=Subquery(starts.order_by("pk")[:1]), final=Subquery(events.order_by("-pk")[:1])
    ).values_list("number", "first", "final", "ended")[:count]
    spans = [
        Span(number, first, final, not ended) for number, first, final, ended in found if first
    ]
    return spans[::-1]


@dataclass(frozen=True)
class Account:
    """One session, told without what was undone."""

    session: Session
    attendance: list[Character]
    highlights: list[tuple[str, list[Line]]]
    entries: list[JournalEntry]


def account_of(viewer: Member, session: Session) -> Account:
    characters = unspent_for(viewer)
    if session.ended:
        came = Attendance.objects.filter(session=session.number, character__in=characters)
        ids = set(came.values_list("character", flat=True))
        attendance = [character for character in characters if character.pk in ids]
    else:
        attendance = [character for character in characters if character.present]
    events = Event.objects.filter(campaign=viewer.campaign, session=session.number, undone=False)
    lines = defaultdict(list)
    for line in lines_for(viewer).filter(event__in=events, tag__in=HEADINGS).order_by("pk"):
        lines[HEADINGS[line.tag]].append(line)
    return Account(
        session,
        attendance,
        [(name, lines[name]) for name in dict.fromkeys(HEADINGS.values()) if name in lines],
        list(entries_for(viewer).filter(session=session.number).reverse()),
    )


def characters_at_end(viewer: Member, session: Session) -> list[Character]:
    """Those whose sheets the viewer can read as the session left them, but for the spent."""
    characters = unspent_for(viewer)
    presence = Presence(viewer, characters)
    end = end_of_session(viewer.campaign, session.number)
    return [character for character in characters if presence.known(character.pk, end.pk)]
