"""What is for sale: the catalogue's weapons, armour and gear, searched together."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.forms import Form, Whole
from forcesheet.campaigns.models import Campaign
from forcesheet.catalogue.kinds import Kind
from forcesheet.catalogue.search import PAGE, search
from forcesheet.rules.force_and_destiny import entries
from forcesheet.rules.force_and_destiny.advancing import shortfall
from forcesheet.systems.force_and_destiny.actions.trading import SHELVES
from forcesheet.systems.force_and_destiny.display.entries import weapon_line

#: Of each shelf, while all three are shown.
A_GLANCE = 6


class ShopQuery(Form):
    q: str = Field("", max_length=200)
    shelf: str = ""
    start: Annotated[Whole, Field(ge=0, le=1_000_000)] = 0


@dataclass(frozen=True)
class Ware:
    shelf: str
    entry: entries.Item
    #: Why it cannot be paid for; empty if it can.
    shortfall: str

    @property
    def key(self) -> str:
        return f"{self.shelf}:{self.entry.key}"

    @property
    def line(self) -> str:
        entry = self.entry
        if isinstance(entry, entries.Weapon):
            return weapon_line(entry)
        if isinstance(entry, entries.Armor):
            return f"Soak {entry.soak}, defence {entry.defense}"
        return entry.summary or entry.category


@dataclass(frozen=True)
class Shelf:
    kind: Kind[Any]
    wares: list[Ware]
    total: int
    #: Where the shelf's own list goes on, if there is more.
    more_from: int | None


def shelves(campaign: Campaign, query: ShopQuery, purse: int) -> list[Shelf]:
    """Those with anything that matches."""
    alone = SHELVES.get(query.shelf)
    start, most = (query.start, PAGE) if alone else (0, A_GLANCE)
    stocked = []
    for kind in [alone] if alone else SHELVES.values():
        found = search(kind, campaign, query.q, start, most)
        wares = [Ware(kind.key, e, shortfall(e.price, purse, "credits")) for e in found.entries]
        more_from = found.next if alone or found.next is None else 0
        stocked += [Shelf(kind, wares, found.total, more_from)] if wares else []
    return stocked
