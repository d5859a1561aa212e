"""Changing a campaign's own entries. Each change is one transaction: all of it, or nothing."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain, count
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import QuerySet
from django.db.models.functions import Length

from forcesheet.campaigns.engine import access
from forcesheet.campaigns.models import Campaign, Member
from forcesheet.campaigns.systems import require_system
from forcesheet.catalogue.kinds import E, Kind, all_kinds
from forcesheet.catalogue.models import Addition
from forcesheet.rules.errors import BadInput, NotAllowed, NotFound, TooLarge
from forcesheet.rules.names import key_form
from forcesheet.turns import short_turn

MOST_ENTRIES = 20_000
MOST_CHARACTERS = 30_000_000
#: Of one entry's JSON. A page of search results holds fifty.
LONGEST_ENTRY = 200_000
_UPSERT = (
    f'INSERT INTO {Addition._meta.db_table} (campaign_id, kind, "key", name, words, typed, content)'
    ' VALUES (%s, %s, %s, %s, %s, %s, %s) ON CONFLICT (campaign_id, kind, "key") DO UPDATE SET'
    " name = excluded.name, words = excluded.words, typed = excluded.typed,"
    " content = excluded.content"
)


class Row(NamedTuple):
    kind: str
    key: str
    name: str
    words: str
    typed: bool
    content: str


@dataclass
class Batch:
    """Entries that are ready to store. A later one replaces an earlier one with its key."""

    rows: dict[tuple[str, str], Row] = field(default_factory=dict)
    _characters: int = 0

    def add(self, kind: Kind[E], entry: E, *, typed: bool = False) -> None:
        content = kind.adapter.dump_json(entry, exclude_defaults=True).decode()
        if len(content) > LONGEST_ENTRY:
            raise BadInput(f"An entry can hold at most {LONGEST_ENTRY:,} characters.")
        if "\\u0000" in content.replace("\\\\", ""):
            raise BadInput("An entry cannot hold a null character.")
        self.rows[kind.key, entry.key] = Row(
            kind.key, entry.key, entry.name, kind.words(entry), typed, content
        )
        self._characters += len(content)
        _require_room(len(self.rows), self._characters)

    @property
    def counts(self) -> dict[str, int]:
        found = Counter(kind for kind, _ in self.rows)
        return {kind: found[kind] for kind in all_kinds() if found[kind]}


def _require_room(entries: int, characters: int) -> None:
    if entries > MOST_ENTRIES or characters > MOST_CHARACTERS:
        raise TooLarge(
            f"A campaign’s catalogue holds at most {MOST_ENTRIES:,} entries of its own, with "
            f"{MOST_CHARACTERS:,} characters between them. Nothing was added."
        )


def require_changeable(member: Member) -> None:
    access.require_gm(member)
    if member.campaign.archived:
        raise NotAllowed(
            f"{member.campaign} is archived, so nothing can change until it is brought back."
        )


@contextmanager
def _changing(member: Member) -> Iterator[None]:
    """The right is checked again under the lock, since reading a file takes a while."""
    with short_turn():
        require_changeable(
            access.membership(member.user, "campaign", member.campaign_id, lock=True)
        )
        yield


def store(member: Member, batch: Batch) -> None:
    for kind in batch.counts:
        require_system(member.campaign, all_kinds()[kind].system)
    with _changing(member):
        insert(member.campaign, batch)


def insert(campaign: Campaign, batch: Batch) -> None:
    """Inside a transaction, for a caller who has checked the right."""
    held = _own(campaign).values_list("kind", "key", Length("content"))
    sizes = {(kind, key): size for kind, key, size in held}
    sizes |= {place: len(row.content) for place, row in batch.rows.items()}
    _require_room(len(sizes), sum(sizes.values()))
    # `bulk_create` would spend longer building its statement than the database does running it.
    with connection.cursor() as cursor:
        cursor.executemany(_UPSERT, [(campaign.pk, *row) for row in batch.rows.values()])


def free_key(kind: Kind[Any], campaign: Campaign, name: str) -> str:
    """For a new typed entry. No data set's keys start so, and no upload will replace it."""
    stem = f"HOME_{key_form(name).upper()[:45]}"
    taken = set(kind.additions(campaign).values_list("key", flat=True))
    keys = chain([stem], (f"{stem}_{number}" for number in count(2)))
    return next(key for key in keys if key not in taken)


def save_typed(member: Member, kind: Kind[E], entry: E) -> None:
    batch = Batch()
    batch.add(kind, entry, typed=True)
    store(member, batch)


def remove(member: Member, kind: Kind[Any], key: str) -> None:
    """A built-in entry that it replaced comes back."""
    with _changing(member):
        if "\0" in key or not kind.additions(member.campaign).filter(key=key).delete()[0]:
            if key in kind.built_in:
                raise NotAllowed("A built-in entry can be replaced, but not removed.")
            raise NotFound(f"The catalogue has no such {kind.singular}.")


def remove_uploaded(member: Member) -> int:
    with _changing(member):
        return _own(member.campaign).filter(typed=False).delete()[0]


def copy_from(member: Member, source_id: int) -> Batch:
    """Adds the entries of another campaign in which they are a GM."""
    require_changeable(member)
    source = access.membership(member.user, "campaign", source_id)
    if not source.is_gm or source.campaign_id == member.campaign_id:
        raise BadInput("Choose another campaign in which you are a GM.", field="campaign")
    kinds = [key for key, kind in all_kinds().items() if member.campaign.plays(kind.system)]
    batch = Batch({(row.kind, row.key): row for row in rows_of(source.campaign, kinds)})
    if not batch.rows:
        raise NotAllowed(f"{source.campaign} has only the built-in entries.")
    store(member, batch)
    return batch


def rows_of(campaign: Campaign, kinds: list[str]) -> Iterator[Row]:
    rows = _own(campaign).filter(kind__in=kinds).order_by("kind", "key")
    return map(Row._make, rows.values_list(*Row._fields).iterator(200))


def _own(campaign: Campaign) -> QuerySet[Addition]:
    return Addition.objects.filter(campaign=campaign.pk)
