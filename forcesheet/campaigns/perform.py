"""The one write path: lock, check, run, record, announce."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from forcesheet.accounts.models import User
from forcesheet.campaigns.engine import access
from forcesheet.campaigns.engine.announcing import News, publish
from forcesheet.campaigns.engine.signals import acted, recorded
from forcesheet.campaigns.engine.slow_forms import checked_ahead
from forcesheet.campaigns.forms import Form, RollForm
from forcesheet.campaigns.models import Audience, Campaign, Change, Character, Event, Line, Member
from forcesheet.campaigns.models.history import KEY_LENGTH
from forcesheet.campaigns.models.tracking import RowChange, recording
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.prepared import insert, insert_all, prepared
from forcesheet.campaigns.registry import Action, Outcome
from forcesheet.campaigns.systems import all_systems
from forcesheet.rules.errors import BadInput, LateRefusalWarning, Refusal

# Changing one of these changes who is listed, on every page.
_LISTING = frozenset({"", "npc", "revealed", "archived"})
_ROLLED = frozenset({"dice", "verdict", "moment"})
_SHOWING = frozenset({"npc", "revealed", "owner_id"})


@dataclass(frozen=True)
class Done:
    """`lines` is None for a repeated request, which ran nothing."""

    event: Event
    member: Member
    subject: Character | Campaign
    lines: list[Line] | None
    changes: Sequence[Change] = ()

    @property
    def outcome(self) -> Outcome:
        return dict(self.event.outcome)


def perform(user: User, action: Action, subject_id: int, params: Any, key: str = "") -> Done:
    """Take an action for a character or campaign. `params` is a mapping or a filled form."""
    require_plain_key(key)
    params = checked_ahead(user, action, subject_id, params)
    noun = "character" if action.on is Character else "campaign"
    with transaction.atomic(), recording() as recorder:
        member = access.membership(user, noun, subject_id, lock=True)
        play = Play(member, recorder)
        subject: Character | Campaign = play.campaign
        if action.on is Character:
            subject = play.character(subject_id, or_archived=True)
        access.require_right(member, action, subject)
        if key:
            for earlier in _answered(actor=user.pk, key=key, campaign=play.campaign.pk):
                return Done(earlier, member, subject, None)
        access.require_ready(member, action, subject)
        return run_and_record(play, action, subject, action.read(subject, params), key)


@prepared
def _answered(*, actor: int, key: str, campaign: int) -> QuerySet[Event]:
    return Event.objects.filter(actor=actor, request_key=key, campaign=campaign)


def require_plain_key(key: str) -> None:
    if len(key) > KEY_LENGTH or not key.isprintable():
        raise BadInput(f"An Idempotency-Key is at most {KEY_LENGTH} printable characters.")


def run_and_record(
    play: Play, action: Action, subject: Character | Campaign, form: Form, key: str
) -> Done:
    session = play.campaign.session
    if action.rolls and isinstance(subject, Character):
        access.require_no_open_roll(subject)
    if isinstance(form, RollForm):
        play.dice = play.dice_from(form.dice)
    try:
        outcome = action.run(play, subject, form) or {}
        play.finish_dice()
    except Refusal as refusal:
        if play.server_rolled:
            warnings.warn(f"{action.name}: {refusal}", LateRefusalWarning, stacklevel=1)
        raise
    acted.send(None, play=play, action=action, subject=subject, form=form, outcome=outcome)
    if not play.lines:
        raise RuntimeError(f"{action.name} told the history nothing.")
    unveiled = _keep_past_hidden(play)

    event = Event(
        campaign=play.campaign,
        actor=play.member.user,
        actor_name=str(play.member),
        action=action.name,
        kind=action.kind,
        character=subject if isinstance(subject, Character) else None,
        session=session or play.campaign.session,
        game_time=play.campaign.clock,
        has_dice=play.has_dice,
        public=any(line.audience == Audience.PARTY for line in play.lines),
        undoes=play.undoes,
        request_key=key or None,
        outcome=outcome,
    )
    insert(event)
    for line in play.lines:
        line.event = event
    rows = [*play.recorder.changes(), *play.reliances()]
    changes = [change for row in rows for change in _changes(play, event, row)]
    for change in changes:
        change.secret |= change.character_id in unveiled and not _shows(change.model, change.field)
    insert_all(play.lines)
    insert_all(changes)
    recorded.send(None, event=event, lines=play.lines, changes=changes)
    publish(_news(play, event, changes))
    return Done(event, play.member, subject, play.lines, changes)


def _shows(model: str, field: str) -> bool:
    return model == Character._meta.label_lower and field in _SHOWING


def _keep_past_hidden(play: Play) -> set[int]:
    """Whoever is changed and revealed in one action is seen only as they end up."""
    changes, unveiled = play.recorder.changes(), set()
    for change in changes:
        one, before = change.row, change.before
        if not isinstance(one, Character) or one.hidden or not before:
            continue
        was_hidden = before.get("npc", one.npc) and not before.get("revealed", one.revealed)
        if was_hidden and any(
            not _shows(other.row._meta.label_lower, name)
            for other in changes
            if other.row.about == one.pk
            for name in other.before or other.after or ()
        ):
            unveiled.add(one.pk)
            for line in play.lines:
                if line.character_id == one.pk and line.audience != Audience.AUTHOR:
                    line.audience = Audience.GM
            play.tell(f"{one} is revealed to the players.", one)
    return unveiled


def _changes(play: Play, event: Event, change: RowChange) -> Iterator[Change]:
    row, before, after = change.row, change.before, change.after
    character = play.any_character(row.about) if row.about else None
    secret = row.is_secret or bool(character and character.hidden)
    common = {"event": event, "character": character, "model": row._meta.label_lower}
    if before is None or after is None:
        yield Change(**common, row=change.row_id, before=before, after=after, secret=secret)
        return
    for name in after:
        yield Change(
            **common,
            row=change.row_id,
            field=name,
            before=before[name],
            after=after[name],
            secret=secret or name in row.gm_only,
        )


def _news(play: Play, event: Event, changes: list[Change]) -> News:
    alters_the_past = play.alters_the_past or play.undoes is not None

    def message(lines: list[Line], changes: list[Change], everything: bool) -> dict[str, Any]:
        about = {line.character_id for line in lines} | {one.character_id for one in changes}
        return {
            "event": event.pk,
            "characters": sorted(pk for pk in about if pk),
            "all": everything
            or alters_the_past
            or any(one.character_id is None for one in changes),
        }

    listing = [
        change
        for change in changes
        if change.model == Character._meta.label_lower and change.field in _LISTING
    ]
    # A character that has just been hidden must leave the players' pages too.
    just_hidden = any(
        (change.field, change.after) in (("npc", True), ("revealed", False)) for change in listing
    )
    told = [line for line in play.lines if line.audience in (Audience.PARTY, Audience.OWNER)]
    seen = [change for change in changes if not change.secret]
    relisted = play.membership_changed or just_hidden or any(not one.secret for one in listing)
    return News(
        play.campaign.pk,
        for_gms=message(play.lines, changes, play.membership_changed or bool(listing)),
        for_players=message(told, seen, relisted) if told or seen or relisted else None,
        recheck=play.membership_changed,
        event=event.pk,
        actor=event.actor_id,
        rolled=any(
            line.audience == Audience.PARTY and not _ROLLED.isdisjoint(line.detail) for line in told
        ),
        slight=bool(changes) and all(map(_only_on_the_tracker, changes)),
        slight_for_players=bool(seen) and all(map(_only_on_the_tracker, seen)),
    )


def _only_on_the_tracker(change: Change) -> bool:
    return any(
        change.field in system.tracker_only and change.tracked_model is system.sheet.model
        for system in all_systems().values()
    )
