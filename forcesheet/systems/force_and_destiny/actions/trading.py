"""Buying and selling gear, and handing it over. Carrying and wearing are edits of its row."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.blocks import read_columns
from forcesheet.campaigns.forms import Form, Id, OneOf, Shown, Whole
from forcesheet.campaigns.forms.from_models import editable
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Preview, character_action
from forcesheet.campaigns.visibility import characters_for
from forcesheet.catalogue import kinds
from forcesheet.rules.errors import BadInput, NotAllowed, NotFound
from forcesheet.rules.force_and_destiny import entries
from forcesheet.rules.force_and_destiny.advancing import changes_from, shortfall
from forcesheet.rules.force_and_destiny.encumbrance import resale_price
from forcesheet.rules.modifiers import total
from forcesheet.systems.force_and_destiny import catalogue, models
from forcesheet.systems.force_and_destiny.actions.paying import (
    Key,
    Waiver,
    waived,
    waiver_in_words,
)
from forcesheet.systems.force_and_destiny.catalogue import copies, granting
from forcesheet.systems.force_and_destiny.hooks import totals
from forcesheet.systems.force_and_destiny.models import ForceSheet, Held
from forcesheet.systems.force_and_destiny.models.equipment import MOST_CREDITS
from forcesheet.systems.force_and_destiny.models.sheet import KEY
from forcesheet.systems.force_and_destiny.stats import modifiers

SHELVES: dict[str, kinds.Kind[Any]] = {
    kind.key: kind for kind in (catalogue.WEAPONS, catalogue.ARMOR, catalogue.GEAR)
}
Shelf = Annotated[str, OneOf({key: kind.label for key, kind in SHELVES.items()})]
Quantity = Annotated[Whole, Field(ge=1, le=1_000_000)]
Price = Annotated[Whole, Field(ge=0, le=MOST_CREDITS)]


def _some(name: str, quantity: int) -> str:
    return name if quantity == 1 else f"{quantity:,} × {name}"


class BuyForm(Form):
    kind: Annotated[Shelf, Shown("segments")]
    key: Key = Field(title="Item")
    quantity: Quantity = 1
    price: Annotated[Price | None, Shown(more=True)] = Field(
        None, title="Price of one", description="Leave it empty for the catalogue’s."
    )
    waive: Waiver = False


@dataclass(frozen=True)
class Order:
    entry: entries.Item
    cost: int
    waived: list[str]


def _order(viewer: Member, character: Character, form: BuyForm) -> Order:
    entry = SHELVES[form.kind].require(character.campaign, form.key)
    if form.kind == "armor" and form.quantity > (most := models.Armor.most or 1):
        raise BadInput(f"A sheet holds at most {most} suits of armour.", field="quantity")
    cost = form.quantity * (entry.price if form.price is None else form.price)
    short = shortfall(cost, character.one(ForceSheet).credits, "credits")
    return Order(entry, cost, waived(viewer, [short], form.waive))


def _preview_buying(viewer: Member, character: Character, form: BuyForm) -> Preview:
    order = _order(viewer, character, form)
    entry = order.entry
    load = total(modifiers.load_terms(character)) + form.quantity * entry.encumbrance
    limit = total(modifiers.capacity_terms(character, modifiers.modifiers_of(character)))
    if isinstance(entry, entries.Gear):
        limit += sum(b.amount for b in entry.bonuses if b.stat == "encumbrance_threshold")
    return Preview(
        facts={
            "Cost": f"{order.cost:,} credits",
            "Credits left": character.one(ForceSheet).credits - order.cost,
            "Encumbrance": f"{load} of {limit}",
        },
        notes=changes_from(entry.bonuses, {}),
        warnings=[f"Waived: {one}" for one in order.waived]
        + ["That is more than can be carried without setback dice."] * (load > limit),
    )


def _offer_buying(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    kind = SHELVES.get(str(given.get("kind")), catalogue.GEAR)
    stock = {one.key: f"{one.name} ({one.price:,})" for one in kind.all(character.campaign)}
    return Offer(
        fields=["kind", "key", "quantity", "price", *["waive"] * viewer.is_gm],
        initial={"kind": kind.key},
        choices={"key": stock},
        submit="Buy",
    )


@character_action(
    "force_and_destiny.buy_item",
    "Buy an item",
    BuyForm,
    Kind.EDIT,
    preview=_preview_buying,
    offer=_offer_buying,
    outcome={"cost": int, "credits": int, "id": int},
)
def buy_item(play: Play, character: Character, form: BuyForm) -> Outcome:
    order, sheet = _order(play.member, character, form), character.one(ForceSheet)
    entry = order.entry
    sheet.credits -= order.cost
    sheet.save()
    model = granting.ITEM_MODELS[type(entry)]
    row = granting.item(character, model, copies.of_item(entry), form.quantity)
    listed = entry.price * form.quantity
    play.tell(
        f"{character} buys {_some(entry.name, form.quantity)} for {order.cost:,} credits, "
        f"leaving {sheet.credits:,}."
        + f" The catalogue’s price is {listed:,}." * (order.cost != listed)
        + waiver_in_words(order.waived),
        character,
    )
    totals.follow(play, character)
    return {"cost": order.cost, "credits": sheet.credits, "id": row.pk}


class PartingForm(Form):
    kind: Annotated[Shelf, Shown("hidden")]
    id: Annotated[Id, Shown("hidden")]
    quantity: Quantity = 1


def _owned(character: Character, kind: Any, pk: Any) -> models.Item:
    shelf = SHELVES.get(str(kind))
    rows: list[Any] = character.rows(granting.ITEM_MODELS[shelf.entry_type]) if shelf else []
    row: models.Item | None = next((one for one in rows if str(one.pk) == str(pk)), None)
    if row is None:
        raise NotFound("That item is no longer there.")
    return row


def _count(row: models.Item) -> int:
    return 1 if isinstance(row, models.Armor) else row.quantity


def _parting_with(character: Character, form: PartingForm) -> models.Item:
    row = _owned(character, form.kind, form.id)
    if form.quantity > _count(row):
        raise NotAllowed(f"{character} has only {_count(row):,} of {row}.", field="quantity")
    return row


def _take(play: Play, character: Character, row: models.Item, quantity: int) -> None:
    if isinstance(row, models.Armor) or row.quantity == quantity:
        row.delete()
    else:
        row.quantity -= quantity
        row.save()
    totals.follow(play, character)


class SellForm(PartingForm):
    price: Price | None = Field(
        None, title="Price of one", description="A quarter of its price, unless you haggle."
    )


def _offer_selling(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    row = _owned(character, given.get("kind"), given.get("id"))
    fields = [*["quantity"] * (_count(row) > 1), "price"]
    return Offer(f"Sell {row}", "", "Sell", fields, {"price": resale_price(row.price)})


@character_action(
    "force_and_destiny.sell_item",
    "Sell an item",
    SellForm,
    Kind.EDIT,
    offer=_offer_selling,
    outcome={"earned": int, "credits": int},
)
def sell_item(play: Play, character: Character, form: SellForm) -> Outcome:
    row, sheet = _parting_with(character, form), character.one(ForceSheet)
    earned = form.quantity * (resale_price(row.price) if form.price is None else form.price)
    sheet.credits += earned
    sheet.save()
    play.tell(
        f"{character} sells {_some(row.name, form.quantity)} for {earned:,} credits, "
        f"and has {sheet.credits:,}.",
        character,
    )
    _take(play, character, row, form.quantity)
    return {"earned": earned, "credits": sheet.credits}


class HandForm(PartingForm):
    to: Id


def _offer_handing(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    row = _owned(character, given.get("kind"), given.get("id"))
    others = {
        one.pk: one.name
        for one in characters_for(viewer)
        if one.pk != character.pk and one.plays(KEY) and not one.archived
    }
    return Offer(
        f"Hand over {row}",
        submit="Hand over",
        fields=["to", *["quantity"] * (_count(row) > 1)],
        initial={"to": next(iter(others))} if len(others) == 1 else {},
        choices={"to": others},
    )


@character_action(
    "force_and_destiny.hand_item", "Hand over an item", HandForm, Kind.EDIT, offer=_offer_handing
)
def hand_item(play: Play, character: Character, form: HandForm) -> None:
    row, ally = _parting_with(character, form), play.character(form.to)
    if ally.pk == character.pk or not ally.plays(KEY):
        raise BadInput("Choose another Force and Destiny character.", field="to")
    names = [name for name in editable(type(row)) if name not in ("quantity", "worn")]
    values = read_columns(row, names, is_gm=True) | {"held": Held.CARRIED.value}
    granting.item(ally, type(row), values, form.quantity)
    what = _some(row.name, form.quantity)
    # Each line is about one of them, and players may not know of the other.
    to = "" if ally.hidden and not character.hidden else f" to {ally}"
    play.tell(f"{character} hands {what}{to or ' over'}.", character)
    play.tell(f"{ally} now carries {what}.", ally)
    _take(play, character, row, form.quantity)
    totals.follow(play, ally)
