"""Finds the later event that stands in the way of an undo."""

from collections.abc import Iterable, Iterator

from django.db.models import Q, QuerySet

from forcesheet.campaigns.models import (
    Campaign,
    Change,
    Character,
    CharacterRow,
    Effect,
    Event,
    Member,
)
from forcesheet.campaigns.models.tracking import Tracked, tracked_models
from forcesheet.campaigns.visibility import visible_events
from forcesheet.rules.errors import NotAllowed

_CAMPAIGN, _CHARACTER = Campaign._meta.label_lower, Character._meta.label_lower
#: Any row's columns of these names hold game times.
_DEADLINES = frozenset({"expires_at", "due_at"})
_ROWS_PER_QUERY = 100


class Blocked(NotAllowed):
    """`suspects` are the ids of later events, newest first, of which one may be in the way."""

    def __init__(self, message: str, suspects: Iterable[int] = ()) -> None:
        super().__init__(message)
        self.suspects = list(suspects)


def standing_after(event: Event) -> QuerySet[Change]:
    """Narrow it to some rows: it is not limited to the event's campaign."""
    return Change.objects.filter(event__gt=event, event__undone=False, event__undoes=None)


def events_standing_after(event: Event) -> QuerySet[Event]:
    later = Event.objects.filter(campaign=event.campaign_id, pk__gt=event.pk)
    return later.filter(undone=False, undoes=None).order_by("-pk")


def blocked_by(member: Member, event: Event | None) -> Blocked:
    for told in visible_events(member, [event] if event else []):
        message = f"A later change depends on this one. Undo it first: {told.summary}"
        return Blocked(message, [told.event.pk])
    return Blocked("A later change depends on this one, so it cannot be undone.")


def newest(changes: QuerySet[Change]) -> Event | None:
    change = changes.order_by("-event_id").first()
    return change.event if change else None


def built_on(event: Event, changes: list[Change]) -> Event | None:
    """An event that changed or relied on the same values, or needed the time that this one set."""
    touched = [one for change in changes for one in _dependants(event, change)]
    for start in range(0, len(touched), _ROWS_PER_QUERY):
        same = Q(*touched[start : start + _ROWS_PER_QUERY], _connector=Q.OR)
        if blocker := newest(standing_after(event).filter(same)):
            return blocker
    if any((one.model, one.field, one.before) == (_CAMPAIGN, "session", None) for one in changes):
        # A session's rolls would otherwise count again in the one that takes its number.
        return events_standing_after(event).filter(has_dice=True).first()
    return None


def _dependants(event: Event, change: Change) -> Iterator[Q]:
    if change.creates and change.model == _CHARACTER:
        yield Q(character=change.row)
    elif change.field:
        yield Q(row=change.row, model=change.model, field__in=["", change.field])
    else:
        yield Q(row=change.row, model=change.model)
    if (change.model, change.field) == (_CAMPAIGN, "clock"):
        # What began since then would last longer than the rules allow.
        for model in tracked_models():
            for name in _DEADLINES & {column.name for column in model._meta.fields}:
                route = "character__campaign" if issubclass(model, CharacterRow) else "campaign"
                timed = model._default_manager.filter(
                    **{route: event.campaign_id, f"{name}__isnull": False}
                )
                label = model._meta.label_lower
                yield Q(row__in=timed.values("pk"), model=label, field__in=["", name])


def outlived(
    event: Event, campaign: Campaign, restored: list[Tracked], reopened: set[int]
) -> Event | None:
    """An event that would have ended something put back, such as these characters' open rolls."""
    rolls = events_standing_after(event).filter(character__in=reopened, has_dice=True)
    if roll := rolls.first():
        return roll
    endings = {"clock", "scene", "session"} if reopened else set()
    for effect in (row for row in restored if isinstance(row, Effect)):
        deadlines = [time for time in (effect.expires_at, effect.due_at) if time is not None]
        applies = {
            "clock": any(time <= campaign.clock for time in deadlines),
            "scene": effect.ends_with_scene,
            "session": effect.ends_with_session,
            "mission": effect.ends_with_mission,
        }
        endings |= {name for name, ends in applies.items() if ends}
    ticks = standing_after(event).filter(row=campaign.pk, model=_CAMPAIGN, field__in=endings)
    for tick in ticks.order_by("-event_id").iterator():
        starts_session = tick.before is None
        if tick.before != tick.after and (reopened or not starts_session):
            return tick.event
    return None
