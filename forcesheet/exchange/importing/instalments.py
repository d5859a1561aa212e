"""An import too large for one hold of the write lock comes in as several events.

All of it is rehearsed first, so that a refusal comes before anything is stored.
"""

import hashlib
import time
from dataclasses import dataclass

from forcesheet.campaigns.models import Event, Member
from forcesheet.campaigns.perform import perform, require_plain_key
from forcesheet.campaigns.registry import ACTIONS, Outcome
from forcesheet.exchange.importing import action
from forcesheet.exchange.importing.action import Arrival, ImportForm
from forcesheet.exchange.importing.played import ACTION
from forcesheet.rules.errors import NotAllowed

#: Seconds between instalments. A writer that waits for SQLite's lock looks every tenth of one.
PAUSE = 0.2
#: About 50 taps' worth of the write lock. One character is never divided.
ENTRIES_AT_ONCE = 3_000


@dataclass(frozen=True)
class Imported:
    events: list[Event]
    is_repeat: bool

    @property
    def outcome(self) -> Outcome:
        return {
            name: [one for event in self.events for one in event.outcome[name]]
            for name in self.events[-1].outcome
        }


def import_all(viewer: Member, form: ImportForm, key: str) -> Imported:
    """The last instalment has the request's own key, so a repeat finishes what was cut short."""
    require_plain_key(key)
    events, count = list[Event](), 0
    while earlier := _answered(viewer, _key_at(key, count)):
        events.append(earlier)
        count += len(earlier.outcome["characters"])
    if last := _answered(viewer, key):
        return Imported([*events, last], is_repeat=True)
    if count >= len(form.characters):
        raise _key_reused()
    is_repeat = False
    for number, part in enumerate(_parts(viewer, _with(form, form.characters[count:]))):
        if number:
            time.sleep(PAUSE)
        is_last = count + len(part) == len(form.characters)
        part_key = key if is_last else _key_at(key, count)
        done = perform(
            viewer.user, ACTIONS[ACTION], viewer.campaign_id, _with(form, part), part_key
        )
        events.append(_an_import(done.event))
        count, is_repeat = count + len(part), done.lines is None
    return Imported(events, is_repeat)


def _parts(viewer: Member, form: ImportForm) -> list[list[Arrival]]:
    arrivals = form.characters
    is_few = sum(one.entries for one in arrivals) <= ENTRIES_AT_ONCE
    if len(arrivals) == 1 or (is_few and not any(one.character for one in arrivals)):
        return [arrivals]
    parts: list[list[Arrival]] = []
    entries = changes = 0
    for arrival, report in zip(arrivals, action.rehearse(viewer, form), strict=True):
        if report.refusal:
            raise report.refusal
        update = report.update
        size = max(arrival.entries, update.entries if update else 0)
        lines = update.changes if update else 0
        entries, changes = entries + size, changes + lines
        if not parts or entries > ENTRIES_AT_ONCE or changes > action.MOST_CHANGES_TO_SEVERAL:
            parts.append([])
            entries, changes = size, lines
        parts[-1].append(arrival)
    return parts


def _with(form: ImportForm, arrivals: list[Arrival]) -> ImportForm:
    return form.model_copy(update={"characters": arrivals})


def _key_at(key: str, count: int) -> str:
    return key and hashlib.sha256(f"{count} {key}".encode()).hexdigest()


def _answered(viewer: Member, key: str) -> Event | None:
    events = Event.objects.filter(campaign=viewer.campaign_id, actor=viewer.user_id)
    earlier = events.filter(request_key=key).first() if key else None
    return earlier and _an_import(earlier)


def _an_import(event: Event) -> Event:
    if event.action != ACTION:
        raise _key_reused()
    return event


def _key_reused() -> NotAllowed:
    return NotAllowed("That Idempotency-Key was used for a different request.")
