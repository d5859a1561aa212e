"""Taking the disadvantages that the Dark Side brings, and being rid of them."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.forms import Form, Name, OneOf, Shown, Whole
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import (
    Kind,
    Offer,
    Outcome,
    Preview,
    character_action,
)
from forcesheet.rules.gurps import disadvantages
from forcesheet.rules.gurps.disadvantages import DISADVANTAGES, GISTS, State
from forcesheet.rules.modifiers import figure
from forcesheet.rules.names import name_key
from forcesheet.rules.wording import counted
from forcesheet.systems.gurps import stats
from forcesheet.systems.gurps.models import Disadvantage, GurpsSheet, Trait


class DisadvantageForm(Form):
    name: Name = Field(title="Disadvantage")
    points: Whole | None = Field(None, ge=-99, le=99, title="How bad")
    replaces: Name | None = Field(None, title="As an upgrade of")


def _choice(character: Character, form: DisadvantageForm) -> disadvantages.Choice:
    taken, owed = stats.taken_by(character), stats.points_owed(character)
    return disadvantages.choose(taken, owed, form.name, form.points, form.replaces or "")


def _forecast_choice(viewer: Member, character: Character, form: DisadvantageForm) -> Preview:
    choice, owed = _choice(character, form), stats.points_owed(character)
    counts_for = choice.counts_for
    excess = f"The extra {counts_for - owed} will count toward the next threshold."
    traits = {name_key(trait.name) for trait in character.rows(Trait)}
    repeated = f"{choice.new.name} is already among this character’s traits."
    return Preview(
        warnings=[repeated] if name_key(choice.new.name) in traits else [],
        facts={"Counts for": counts_for, "Owed": f"{owed} → {max(0, owed - counts_for)}"},
        notes=[GISTS[choice.new.name], *([excess] if counts_for > owed else [])],
    )


def _offer_choice(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    taken = stats.taken_by(character)
    held = {one.name: f"{one.name} (−{one.points})" for one in taken if one.state == State.HELD}
    worth = DISADVANTAGES.get(str(given.get("name", "")), ())
    names = {
        name: f"{name} ({', '.join(f'−{points}' for points in choices)})"
        for name, choices in DISADVANTAGES.items()
        if all(one.name != name for one in taken) or (len(choices) > 1 and name in held)
    }
    return Offer(
        fields=["name", *(["points"] if len(worth) > 1 else []), *(["replaces"] if held else [])],
        choices={"name": names, "replaces": held, "points": {one: f"−{one}" for one in worth}},
        submit="Take it",
    )


def _row(character: Character, taken: disadvantages.Taken) -> Disadvantage:
    return next(row for row in character.rows(Disadvantage) if row.rule == taken)


@character_action(
    "gurps.take_disadvantage",
    "Take a disadvantage",
    DisadvantageForm,
    Kind.MORALITY,
    preview=_forecast_choice,
    offer=_offer_choice,
    help="Player and GM choose together, to suit what the character has done. "
    "It gives no character points.",
    outcome={"owed": int},
)
def take_disadvantage(play: Play, character: Character, form: DisadvantageForm) -> Outcome:
    choice = _choice(character, form)
    new, replaced = choice.new, choice.replaced
    text = f"{character} takes {new.name} (−{new.points}) from the Dark Side."
    if replaced:
        old = _row(character, replaced)
        old.state = State.UPGRADED.value
        old.save()
        text = f"{character}’s {old.name} (−{old.points}) worsens into {new.name} (−{new.points})."
    Disadvantage(character=character, name=new.name, points=new.points).save()
    play.rely_on(character.one(GurpsSheet), "dark_side_points")
    owed = stats.points_owed(character)
    debt = (
        f"{counted(owed, 'point is', 'points are')} still owed."
        if owed
        else "Nothing more is owed."
    )
    play.tell(f"{text} {debt}", character, tag="dark_side")
    return {"owed": owed}


class BuyOffForm(Form):
    name: Name = Field(title="Disadvantage")
    by: Annotated[
        str, OneOf({"points": "Character points", "roleplay": "Roleplay"}), Shown("segments")
    ] = Field("points", title="Through")


def _forecast_buying_off(viewer: Member, character: Character, form: BuyOffForm) -> Preview:
    held = disadvantages.held(stats.taken_by(character), form.name)
    if form.by == "roleplay":
        return Preview(notes=["This costs no points. Agree with the GM that it has been earned."])
    unspent = stats.points_unspent(character)
    return Preview(
        facts={"Unspent points": f"{figure(unspent)} → {figure(unspent - held.points)}"},
        warnings=["This spends more points than there are."] if held.points > unspent else [],
    )


def _offer_buying_off(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    held = [one.name for one in stats.taken_by(character) if one.state == State.HELD]
    return Offer(choices={"name": {name: name for name in held}})


@character_action(
    "gurps.buy_off",
    "Buy off",
    BuyOffForm,
    Kind.MORALITY,
    preview=_forecast_buying_off,
    offer=_offer_buying_off,
    help="It still counts toward the thresholds, so nothing falls due again.",
)
def buy_off(play: Play, character: Character, form: BuyOffForm) -> None:
    row = _row(character, disadvantages.held(stats.taken_by(character), form.name))
    row.state = (State.BOUGHT_OFF if form.by == "points" else State.PLAYED_OFF).value
    row.save()
    text = f"{character} overcomes {row.name} through roleplay."
    if form.by == "points":
        left = figure(stats.points_unspent(character))
        price = counted(row.points, "point")
        text = f"{character} buys off {row.name} for {price}, leaving {left} unspent."
    play.tell(text, character, tag="redemption")
