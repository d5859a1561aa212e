"""Undoes an event together with the later ones that block it. Each gets its own undo event."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Annotated

from django.db import transaction
from pydantic import Field

from forcesheet.accounts.models import User
from forcesheet.campaigns.engine.access import membership
from forcesheet.campaigns.forms import Form, Id
from forcesheet.campaigns.history.blockers import Blocked
from forcesheet.campaigns.models import Change, Event
from forcesheet.campaigns.perform import Done, perform
from forcesheet.campaigns.registry import ACTIONS
from forcesheet.rules.errors import Refusal

LONGEST_CHAIN = 20
# The search holds the write lock, so it is bounded. A large event counts as several tries.
_MOST_TRIES = 60
_CHANGES_PER_TRY = 50


class ChainForm(Form):
    also: Annotated[list[Id], Field(max_length=LONGEST_CHAIN)] = Field(
        [], description="Other events to undo first, in this order. All are undone, or none."
    )


def undo_one(user: User, campaign_id: int, event_id: int, key: str = "") -> Done:
    return perform(user, ACTIONS["event.undo"], campaign_id, {"event": event_id}, key)


@contextmanager
def undoing_first(user: User, campaign_id: int, event_ids: Sequence[int]) -> Iterator[None]:
    """A refusal, here or in the block, undoes nothing. A repeated request finds nothing to do."""
    with transaction.atomic():
        membership(user, "campaign", campaign_id, lock=True)
        gone = Event.objects.filter(campaign=campaign_id, pk__in=event_ids, undone=True)
        skipped = set(gone.values_list("pk", flat=True))
        for pk in dict.fromkeys(event_ids):
            if pk not in skipped:
                undo_one(user, campaign_id, pk)
        yield


def chain_for(user: User, campaign_id: int, event_id: int) -> list[int]:
    """What a GM could undo first, in order, to free this event. Found by trying, then unwound."""
    if not membership(user, "campaign", campaign_id).is_gm:
        return []
    search = _Search(user, campaign_id)
    with suppress(Refusal), _tentatively():
        chain = search.undo(event_id)[:-1]
        return chain if len(chain) <= LONGEST_CHAIN else []
    return []


@contextmanager
def _tentatively() -> Iterator[None]:
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class _Search:
    def __init__(self, user: User, campaign_id: int) -> None:
        self.user, self.campaign_id, self.tries = user, campaign_id, 0

    def undo(self, event_id: int) -> list[int]:
        """Undo whatever it takes, and say what that was."""
        undone: list[int] = []
        while True:
            try:
                self._try(event_id)
                return [*undone, event_id]
            except Blocked as blocked:
                if not blocked.suspects:
                    raise
                undone += self.undo(self._culprit(event_id, blocked.suspects))

    def _culprit(self, event_id: int, suspects: list[int]) -> int:
        for suspect in suspects if len(suspects) > 1 else ():
            with suppress(Refusal), _tentatively():
                self.undo(suspect)
                self._try(event_id)
                return suspect
        return suspects[0]

    def _try(self, event_id: int) -> None:
        self.tries += 1 + Change.objects.filter(event=event_id).count() // _CHANGES_PER_TRY
        if self.tries > _MOST_TRIES:
            raise Refusal("Too much depends on that event.")
        undo_one(self.user, self.campaign_id, event_id)
