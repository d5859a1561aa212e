"""A secret check has one Reveal, which tells its final result.

The secret lines of a revealed check are tagged, so that the mark travels in exports.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Prefetch, Q, QuerySet, prefetch_related_objects

from forcesheet.campaigns.models import Audience, Change, Event, Line, Owned
from forcesheet.campaigns.models.tracking import Tracked
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import ACTIONS, Kind
from forcesheet.campaigns.systems import System, all_systems, kept_systems
from forcesheet.campaigns.visibility import VisibleEvent, find_event
from forcesheet.rules.errors import BadInput, NotAllowed

_PREFIX = "Revealed: "
_REVEALED = "revealed"
_SECRET = "secret"
_OPEN_ROLLS = "open_roll_changes"


def can_be_revealed(line: Line) -> bool:
    """Private notes and hidden characters' doings are not rolls, and stay private."""
    is_roll = bool(line.detail.get("dice") or line.tag == _SECRET)
    return line.audience == Audience.GM and is_roll and line.tag != _REVEALED


@dataclass(frozen=True)
class SecretCheck:
    """One character's secret roll, as one event tells it."""

    event: Event
    character_id: int | None
    lines: list[Line]
    #: A session's end can both close a character's check and roll something else for them.
    kind: str = Kind.ROLL

    def could_leave(self, row: Tracked) -> bool:
        if self.event.character_id or self.character_id is None:
            return True
        closable = any(_of_system(one, [row]) for one in all_systems().values() if one.open_roll)
        return closable == (self.kind == Kind.ROLL)

    def left_open(self) -> tuple[System, int] | None:
        """The system and the row of the roll, if this event did not finish it."""
        action = ACTIONS.get(self.event.action)
        system = all_systems().get(action.system) if action else None
        if system is None or system.open_roll is None:
            return None
        _load_open_rolls([self.event])
        ours = (system.open_roll._meta.label_lower, self.character_id)
        for change in vars(self.event)[_OPEN_ROLLS]:
            if (change.model, change.character_id) == ours:
                return None if change.deletes else (system, change.row)
        return None


def _load_open_rolls(events: list[Event]) -> None:
    """One query gives each event its changes to open rolls, unless it has them."""
    kinds = [one.open_roll._meta.label_lower for one in all_systems().values() if one.open_roll]
    changes = Change.objects.filter(model__in=kinds).order_by("pk")
    prefetch_related_objects(events, Prefetch("changes", changes, to_attr=_OPEN_ROLLS))


def _secret_lines(visible: VisibleEvent) -> list[Line]:
    """One character's roll takes along the tagged lines that tell what came of it."""
    rolls = [] if visible.event.undone else list(filter(can_be_revealed, visible.lines))
    if not rolls or visible.event.character_id is None:
        return rolls
    withheld = [line for line in visible.lines if line.audience == Audience.GM]
    return [line for line in withheld if line in rolls or line.tag not in ("", _REVEALED)]


def _checks_in(visible: VisibleEvent) -> list[SecretCheck]:
    """An action taken for one character is one check, whoever resisted it."""
    lines: dict[tuple[int | None, str], list[Line]] = {}
    whose = visible.event.character_id
    for line in _secret_lines(visible):
        kind = line.tag if not whose and line.tag in Kind.values else Kind.ROLL.value
        lines.setdefault((whose or line.character_id, kind), []).append(line)
    return [SecretCheck(visible.event, pk, some, kind) for (pk, kind), some in lines.items()]


def finished_checks(
    visible: VisibleEvent, feed: Sequence[VisibleEvent] | None = None
) -> list[SecretCheck]:
    """Those for which this event shows a Reveal. The rest of its `feed` shares the query."""
    checks = _checks_in(visible)
    if checks and _OPEN_ROLLS not in vars(visible.event):
        _load_open_rolls([one.event for one in feed or ()])
    return [check for check in checks if not check.left_open()]


def reveal(play: Play, event_id: int, character_id: int | None, kind: str | None) -> None:
    """Asking again, or through another of the check's events, tells the party nothing more."""
    visible = find_event(play.member, event_id)
    check = _chosen(visible, character_id, kind)
    if check is None and not _was_revealed(visible):
        raise NotAllowed("There is no secret roll in that event.")
    if check is None or not _reveal(play, check):
        play.tell("That roll has been revealed already.", to=Audience.GM)


def _was_revealed(visible: VisibleEvent) -> bool:
    return not visible.event.undone and any(line.tag == _REVEALED for line in visible.lines)


def _reveal(play: Play, check: SecretCheck) -> bool:
    """False if the party knows its final result already."""
    character = play.any_character(check.character_id) if check.character_id else None
    if character and character.hidden:
        raise NotAllowed(f"Reveal {character} to the players first.")
    if character and (unfinished := check.left_open()):
        system, row = unfinished
        assert system.open_roll
        if any(one.pk == row for one in character.rows(system.open_roll)):
            system.settle_openly(play, character)
            return True
        ending = _endings(system.open_roll, row).first()
        if ending is None:
            raise NotAllowed("That roll was never settled.")
        final = _chosen(find_event(play.member, ending.event_id), character.pk, Kind.ROLL)
        if final is None:
            return False
        check = final
    _retell(play, check)
    rows = _uncover(play, check)
    if character:
        for system in kept_systems(character):
            system.roll_revealed(play, character, _of_system(system, rows))
    return True


def _of_system(system: System, rows: list[Tracked]) -> list[Tracked]:
    return [row for row in rows if getattr(row, "system", row._meta.app_label) == system.key]


def _endings(model: type[Tracked], row: int) -> QuerySet[Change]:
    return Change.objects.filter(
        row=row,
        model=model._meta.label_lower,
        field="",
        before__isnull=False,
        event__undone=False,
        event__undoes=None,
    ).order_by("-event_id")


def _chosen(
    visible: VisibleEvent, character_id: int | None, kind: str | None
) -> SecretCheck | None:
    checks = [
        one
        for one in _checks_in(visible)
        if character_id in (None, one.character_id) and kind in (None, one.kind)
    ]
    if len(checks) > 1 and len({one.character_id for one in checks}) == 1:
        kinds = " or ".join(f"“{one.kind}”" for one in checks)
        raise BadInput(f"That event holds several secret rolls. Name {kinds}.", field="kind")
    if len(checks) > 1:
        raise BadInput(
            "That event holds several secret rolls. Name the character whose roll to reveal.",
            field="character",
        )
    return checks[0] if checks else None


def _retell(play: Play, check: SecretCheck) -> None:
    for line in check.lines:
        about = play.any_character(line.character_id) if line.character_id else None
        if about and about.hidden:
            continue
        play.tell(f"{_PREFIX}{line.text}", about, tag=line.tag, notes=line.detail.get("notes", ()))
        play.lines[-1].detail = line.detail
        line.tag = _REVEALED
        line.save(update_fields=["tag"])
        play.alters_the_past = True
    if not play.lines:
        raise NotAllowed("That roll is a hidden character’s. Reveal them to the players first.")


def _uncover(play: Play, check: SecretCheck) -> list[Tracked]:
    """What the check left behind, and the known rows that it relied on.

    An older secret that the event merely touched stays one.
    """
    left = Q(secret=True, field__in=["", "secret"])
    changes = check.event.changes.filter(left | Q(secret=False, field="position"))
    if check.event.character_id is None:
        changes = changes.filter(character=check.character_id)
    rows: list[Tracked] = []
    for change in changes:
        relied_on = change.before == change.after
        row = None if change.deletes else _row_now(play, change)
        if row is None or not check.could_leave(row):
            continue
        if row.is_secret and change.secret and not relied_on:
            row.assume({"secret": False})
            row.save()
            rows.append(row)
        elif not row.is_secret and relied_on:
            rows.append(row)
    return rows


def _row_now(play: Play, change: Change) -> Owned | None:
    holder = play.any_character(change.character_id) if change.character_id else play.campaign
    model = change.tracked_model
    if holder is None or not issubclass(model, Owned):
        return None
    return next((row for row in holder.rows(model) if row.pk == change.row), None)


def take_back(play: Play, event: Event) -> None:
    """An event is being undone. If it was a Reveal, the check can be revealed again."""
    for told in event.lines.all() if event.action == "event.reveal" else ():
        secret = Line.objects.filter(
            character=told.character_id,
            event__campaign=play.campaign,
            event__lt=event,
            tag=_REVEALED,
            text=told.text.removeprefix(_PREFIX),
        )
        for line in secret.order_by("-pk")[:1]:
            line.tag = told.tag
            line.save(update_fields=["tag"])
