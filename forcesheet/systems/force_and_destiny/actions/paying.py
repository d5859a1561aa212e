"""What every purchase shares: its price, a GM's say in it, and how it is shown and told."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from forcesheet.campaigns.forms import ONE_LINE, Form, Shown, Whole
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Outcome, Preview
from forcesheet.rules.errors import Forbidden, NotAllowed
from forcesheet.rules.force_and_destiny.advancing import Quote, shortfall
from forcesheet.rules.force_and_destiny.entries import LONGEST_KEY
from forcesheet.systems.force_and_destiny import xp
from forcesheet.systems.force_and_destiny.hooks import totals
from forcesheet.systems.force_and_destiny.hooks.sessions import MOST_XP_AT_ONCE
from forcesheet.systems.force_and_destiny.models import ForceSheet

Key = Annotated[str, Field(min_length=1, max_length=LONGEST_KEY), ONE_LINE]
Waiver = Annotated[bool, Shown(more=True), Field(title="Waive the rules (GM)")]


class AdvanceForm(Form):
    price: Annotated[Whole | None, Shown(more=True)] = Field(
        None, ge=0, le=MOST_XP_AT_ONCE, title="Another price, in XP (GM)"
    )
    waive: Waiver = False


def gm_fields(viewer: Member) -> list[str]:
    return ["price", "waive"] if viewer.is_gm else []


def waived(viewer: Member, obstacles: Sequence[str], waive: bool) -> list[str]:
    """The rules that a GM sets aside. Without a waiver, the first one refuses."""
    if waive and not viewer.is_gm:
        raise Forbidden("Only a GM can waive a rule.", field="waive")
    broken = list(filter(None, obstacles))
    if broken and not waive:
        raise NotAllowed(broken[0])
    return broken


def waiver_in_words(broken: Sequence[str]) -> str:
    return f" The GM waives this: {' '.join(broken)}" if broken else ""


@dataclass(frozen=True)
class Deal:
    """An advance that may go ahead."""

    character: Character
    quote: Quote
    cost: int
    waived: list[str]

    @classmethod
    def struck(
        cls, viewer: Member, character: Character, quote: Quote, form: AdvanceForm
    ) -> "Deal":
        if form.price is not None and not viewer.is_gm:
            raise Forbidden("Only a GM can set the price.", field="price")
        cost = quote.cost if form.price is None else form.price
        obstacles = [*quote.obstacles, shortfall(cost, character.one(ForceSheet).xp)]
        return cls(character, quote, cost, waived(viewer, obstacles, form.waive))

    @property
    def preview(self) -> Preview:
        left = self.character.one(ForceSheet).xp - self.cost
        return Preview(
            facts={"Cost": f"{self.cost:,} XP", "XP left": left},
            notes=self.quote.changes,
            warnings=[f"Waived: {one}" for one in self.waived],
        )

    def close(self, play: Play, more: str = "") -> Outcome:
        """Pay, once the sheet has its new rows. `more` is a further sentence to tell."""
        character, what = self.character, self.quote.what
        paid = xp.pay(play, character, self.cost, what[:1].upper() + what[1:], may_owe=True)
        repriced = f" The GM sets the price, which would be {self.quote.cost:,} XP."
        play.tell(
            f"{character} learns {what}{paid or ' for no XP'}.{more}"
            + repriced * (self.cost != self.quote.cost)
            + waiver_in_words(self.waived),
            character,
            tag="xp",
            notes=self.quote.changes,
        )
        totals.follow(play, character)
        return {"cost": self.cost, "xp": character.one(ForceSheet).xp}
