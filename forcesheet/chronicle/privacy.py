"""Keeps the history as private as the journal: when a share is undone, and when an author goes."""

from typing import Any

from django.apps import apps
from django.dispatch import receiver

from forcesheet.accounts.models import User
from forcesheet.campaigns.engine.signals import acted
from forcesheet.campaigns.lifecycle.leaving import account_closing
from forcesheet.campaigns.models import Audience, Campaign, Change
from forcesheet.campaigns.models.querysets import untracked
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind
from forcesheet.chronicle.models import JournalEntry

_ENTRY = JournalEntry._meta.label_lower


@receiver(acted)
def _take_back_what_was_shared(play: Play, **_: Any) -> None:
    for change in play.recorder.changes() if play.undoes else ():
        if isinstance(entry := change.row, JournalEntry) and withdraw(apps, entry):
            # The undo would quote the entry's title.
            play.lines.clear()
            play.tell(f"{entry.author_name}’s entry in the journal is private again.")


def withdraw(registry: Any, entry: Any) -> bool:
    """Leave to its author every event that showed an entry which is now private.

    Returns whether there were any. The registry of models may be a migration's.
    """
    if not entry.secret:
        return False
    event, line, change = _history(registry)
    shown = change.objects.filter(model=_ENTRY, row=entry.pk, secret=False)
    # Handing an entry back to its author shows none of it.
    ids = list(shown.exclude(field="author_id").values_list("event", flat=True))
    events = event.objects.filter(pk__in=ids)
    line.objects.filter(event__in=ids).update(audience=Audience.AUTHOR)
    change.objects.filter(event__in=ids).update(secret=True)
    # An event's actor is who reads its private lines, and a GM may have removed the entry once.
    events.exclude(actor=entry.author_id).update(actor=entry.author_id, request_key=None)
    return bool(events.update(public=False))


def withdraw_undone_shares(campaign: Campaign) -> None:
    """In a campaign from 1.0.0's archive, which lacks the entries that are private to others."""
    events = campaign.events.filter(kind=Kind.JOURNAL, action="journal.share")
    shares = Change.objects.filter(model=_ENTRY, event__in=events).values_list("row", flat=True)
    for pk in set(shares) - set(shares.filter(event__undone=False)):
        withdraw(apps, JournalEntry.objects.filter(pk=pk).first() or JournalEntry(pk, secret=True))


@receiver(account_closing)
def _forget_private_entries(user: User, **_: Any) -> None:
    forget(apps, user.pk)


def forget(registry: Any, author: int | None) -> None:
    """Delete an account's private entries and drafts, in campaigns that it has left too.

    None is for accounts that are gone already.
    """
    event, line, change = _history(registry)
    private = registry.get_model(_ENTRY).objects.filter(author=author, secret=True)
    change.objects.filter(model=_ENTRY, row__in=private.values("pk")).delete()
    untracked(private).delete()
    own = line.objects.filter(event__actor=author, audience=Audience.AUTHOR)
    events = event.objects.filter(actor=author, public=False, pk__in=own.values("event"))
    # The lists of words are made again by the next search.
    stretches = registry.get_model("campaigns.Stretch").objects
    stretches.filter(campaign__in=events.values("campaign")).delete()
    events.delete()


def _history(registry: Any) -> list[Any]:
    return [registry.get_model("campaigns", name) for name in ("Event", "Line", "Change")]
