"""The kinds of entry that rule systems list, and how a campaign looks one up."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Protocol, TypeVar

from django.db.models import QuerySet
from django.http import QueryDict
from pydantic import TypeAdapter, ValidationError

from forcesheet.campaigns.models import Campaign, Member
from forcesheet.campaigns.systems import all_systems
from forcesheet.catalogue.models import Addition
from forcesheet.rules.errors import BadInput, NotFound


class Listed(Protocol):
    @property
    def key(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def source(self) -> str: ...
    @property
    def summary(self) -> str: ...
    @property
    def description(self) -> str: ...


class EntryForm(Protocol):
    def entry_values(self) -> dict[str, Any] | None:
        """None if the form is not valid, and then it holds its errors."""

    def refuse(self, refusal: BadInput) -> None: ...


E = TypeVar("E", bound=Listed)
_KINDS: dict[str, "Kind[Any]"] = {}


def folded(text: str) -> str:
    """For searching: "twilek" finds "Twi’lek", and "epee" finds "Épée"."""
    bare = re.sub(r"['’`\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return re.sub(r"[\W_]+", " ", bare).strip()


@dataclass(frozen=True, eq=False)
class Kind(Generic[E]):
    """Each lookup is one query, on an index. The built-in entries are read when first wanted."""

    key: str
    system: str
    label: str
    singular: str
    #: A frozen dataclass.
    entry_type: type[E]
    read_built_in: Callable[[], Iterable[Mapping[str, Any]]]
    #: Makes the Django form in which a GM types one, or changes the one given.
    form: Callable[[Campaign, E | None, QueryDict | None], EntryForm]
    #: What finds an entry besides its name and key.
    search_words: Callable[[E], Iterable[str]] = lambda _: ()
    gm_only: bool = False

    def __post_init__(self) -> None:
        _KINDS[self.key] = self

    @cached_property
    def adapter(self) -> TypeAdapter[E]:
        return TypeAdapter(self.entry_type)

    @cached_property
    def built_in(self) -> dict[str, E]:
        return {one.key: one for one in map(self.checked, self.read_built_in())}

    def checked(self, values: Mapping[str, Any]) -> E:
        try:
            return self.adapter.validate_python(values)
        except ValidationError as error:
            first = error.errors()[0]
            place = " ".join(part for part in first["loc"] if isinstance(part, str))
            why = first["msg"].removeprefix("Value error, ").rstrip(".")
            raise BadInput(
                f"{place.replace('_', ' ').capitalize() or 'The entry'}: {why}.",
                field=str(first["loc"][0]) if first["loc"] else "",
            ) from None

    def words(self, entry: E) -> str:
        """They also put entries in order: a tab sorts "Parry" before "Parry (Improved)"."""
        return folded(entry.name) + "\t" + folded(" ".join((entry.key, *self.search_words(entry))))

    def additions(self, campaign: Campaign) -> QuerySet[Addition]:
        return Addition.objects.filter(campaign=campaign.pk, kind=self.key)

    def many(self, campaign: Campaign, keys: Iterable[str]) -> dict[str, E]:
        """By key. Keys that the catalogue lacks are left out."""
        wanted = [key for key in dict.fromkeys(keys) if key and "\0" not in key]
        found = self._read(self.additions(campaign).filter(key__in=wanted))
        return {key: one for key in wanted if (one := found.get(key) or self.built_in.get(key))}

    def get(self, campaign: Campaign, key: str) -> E | None:
        return self.many(campaign, [key]).get(key)

    def require(self, campaign: Campaign, key: str, field: str = "key") -> E:
        entry = self.get(campaign, key) or self.get(campaign, key.strip().upper())
        if entry is None:
            raise BadInput(f"The catalogue has no {self.singular} “{key[:60]}”.", field=field)
        return entry

    def all(self, campaign: Campaign) -> list[E]:
        """In order of name."""
        entries = self.built_in | self._read(self.additions(campaign))
        return sorted(entries.values(), key=lambda one: (folded(one.name), one.key))

    def _read(self, rows: QuerySet[Addition]) -> dict[str, E]:
        stored = rows.values_list("key", "content")
        return {key: self.adapter.validate_json(content) for key, content in stored}


def all_kinds() -> dict[str, Kind[Any]]:
    """A system makes its kinds as its `system` module is imported."""
    all_systems()
    return _KINDS


def kinds_for(viewer: Member) -> dict[str, Kind[Any]]:
    return {
        key: kind
        for key, kind in all_kinds().items()
        if viewer.campaign.plays(kind.system) and (viewer.is_gm or not kind.gm_only)
    }


def kind_for(viewer: Member, key: str) -> Kind[Any]:
    kinds = kinds_for(viewer)
    if key not in kinds:
        raise NotFound("This campaign’s catalogue lists no such kind of entry.")
    return kinds[key]
