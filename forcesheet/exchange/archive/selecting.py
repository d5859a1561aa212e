"""The part of a campaign that one member may take away, as it stood at one moment."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.db.models import Q, QuerySet

from forcesheet.accounts.models import User
from forcesheet.campaigns.engine import access
from forcesheet.campaigns.models import Campaign, Change, Character, Event, Line, Member, Owned, Row
from forcesheet.campaigns.models.tracking import Tracked, tracked_models
from forcesheet.campaigns.visibility import (
    as_seen_by,
    changes_known_to,
    characters_for,
    events_for,
    lines_for,
)
from forcesheet.exchange.archive.layout import (
    Model,
    Record,
    author_column,
    columns_of,
    label_of,
    target_of,
)
from forcesheet.exchange.archive.returning import former_players
from forcesheet.turns import snapshot


@dataclass(frozen=True)
class Selection:
    viewer: Member
    rows: dict[Model, list[Record]]
    players: dict[int, str]
    #: Later events, and later undoing of these, are no part of it.
    last_event: int
    undone: frozenset[int]

    @property
    def events(self) -> QuerySet[Event]:
        return events_for(self.viewer).filter(pk__lte=self.last_event).order_by("pk")

    @property
    def lines(self) -> QuerySet[Line]:
        lines = lines_for(self.viewer).filter(event__campaign=self.viewer.campaign_id)
        return lines.filter(event__lte=self.last_event).order_by("pk")

    @property
    def changes(self) -> QuerySet[Change]:
        viewer, models = self.viewer, tracked_models()
        private = Q(secret=True, model__in=[label_of(one) for one in models if author_column(one)])
        known = (changes_known_to(viewer) & ~private) | (private & Q(event__actor=viewer.user_id))
        withheld = [label_of(one) for one in models if _withheld(viewer, one)]
        changes = Change.objects.filter(known, event__in=self.events.values("pk"))
        return changes.exclude(model__in=withheld).order_by("pk")


def select(user: User, campaign_id: int) -> Selection:
    """Only today's rows need one moment: the history behind them no longer changes."""
    with snapshot():
        viewer = access.membership(user, "campaign", campaign_id)
        campaign = as_seen_by(viewer, viewer.campaign)
        characters = characters_for(viewer, archived=None)
        rows: dict[Model, list[Record]] = {
            model: [record_of(row) for row in _rows(viewer, model, characters)]
            for model in tracked_models()
        }
        undone = frozenset(campaign.events.filter(undone=True).values_list("pk", flat=True))
        last_event = campaign.events.order_by("-pk").values_list("pk", flat=True).first() or 0
    # Someone who has not come back since a restore is still expected.
    former = former_players(campaign)
    named = {one.pk: one.owner or former.get(one.pk) for one in characters if not one.npc}
    players = {pk: str(player) for pk, player in named.items() if player}
    _drop_orphans(rows)
    return Selection(viewer, rows, players, last_event, undone)


def record_of(row: Tracked) -> Record:
    image = row.image() | {"id": row.pk}
    return {name: image[name] for name in columns_of(type(row))}


def _rows(viewer: Member, model: type[Tracked], characters: list[Character]) -> Iterator[Tracked]:
    owners: dict[str, Any] = {"campaign": [viewer.campaign], "character": characters}
    if model in (Campaign, Character):
        yield from owners[str(model._meta.model_name)]
    elif issubclass(model, Owned) and (author := author_column(model)):
        held = {f"{model.owner_field}__in": owners[model.owner_field]}
        readable = Q(secret=False) | Q(**{author: viewer.user_id})
        yield from model._default_manager.filter(readable, **held).order_by("pk")
    elif issubclass(model, Owned) and not _withheld(viewer, model):
        for owner in owners[model.owner_field]:
            yield from owner.rows(model)


def _withheld(viewer: Member, model: type[Tracked]) -> bool:
    return not viewer.is_gm and runs_on_secrets(model)


@cache
def runs_on_secrets(model: type[Tracked]) -> bool:
    """Such a row, an open roll for one, cannot be played on with its GM-only columns blank."""
    return issubclass(model, Row) and any(not model.column(one).editable for one in model.gm_only)


def _drop_orphans(rows: dict[Model, list[Record]]) -> None:
    """Leave out what cannot stand without a row that the viewer does not see."""
    while True:
        present = {model: {row["id"] for row in found} for model, found in rows.items()}
        for model in rows:
            for name, column in columns_of(model).items():
                if (target := target_of(column)) in present and not column.null:
                    rows[model] = [row for row in rows[model] if row[name] in present[target]]
        if all(len(rows[model]) == len(present[model]) for model in rows):
            return
