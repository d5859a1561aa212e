"""A page of the history, cut into chapters where the session changes."""

from dataclasses import dataclass
from itertools import groupby

from forcesheet.campaigns.models import Member, Session
from forcesheet.campaigns.visibility import VisibleEvent
from forcesheet.chronicle.sessions import sessions_numbered


@dataclass(frozen=True)
class Chapter:
    #: None between sessions, and for a session whose start was undone.
    session: Session | None
    events: list[VisibleEvent]


def chapters_of(viewer: Member, events: list[VisibleEvent]) -> list[Chapter]:
    sessions = sessions_numbered(viewer, {visible.event.session or 0 for visible in events})
    runs = groupby(events, lambda visible: sessions.get(visible.event.session or 0))
    return [Chapter(session, list(run)) for session, run in runs]
