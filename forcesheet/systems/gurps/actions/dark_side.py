"""Calling on the Dark Side, its seduction, and the disadvantages that it brings."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.effects import add_effect
from forcesheet.campaigns.forms import CharacterIds, Form, Name, OneOf, RollForm, Shown, Whole
from forcesheet.campaigns.models import Campaign, Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import (
    Kind,
    Offer,
    Outcome,
    Preview,
    campaign_action,
    character_action,
)
from forcesheet.campaigns.visibility import characters_for
from forcesheet.rules.effects import Effect
from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.gurps import dark_side, disadvantages, odds
from forcesheet.rules.gurps.disadvantages import DISADVANTAGES, State
from forcesheet.rules.modifiers import figure, signed, total
from forcesheet.systems.gurps import consequences, reading
from forcesheet.systems.gurps.actions.rolling import Situation, outcome_of, tell_roll
from forcesheet.systems.gurps.models import KEY, Disadvantage, GurpsSheet


def stain_warning(character: Character) -> str:
    stain = consequences.next_stain(character)
    crossing = ", which crosses a threshold" if stain.crosses_threshold else ""
    return f"It brings Dark Side points to {stain.points}{crossing}."


def _forecast_call(viewer: Member, character: Character, form: Form) -> Preview:
    sheet, stain = character.one(GurpsSheet), consequences.next_stain(character)
    sheet.pools.require_conscious()
    taken = disadvantages.points_taken(reading.taken_by(character))
    owed = dark_side.points_owed(reading.dark_table(character.campaign), stain.points, taken)
    warnings = []
    if stain.crosses_threshold and owed:
        warnings.append(f"This crosses a threshold: {owed} points of disadvantages will be owed.")
    if running := reading.running_bonus(character):
        warnings.append(f"It replaces the {signed(running)} that is running.")
    return Preview(
        facts={
            "Bonus for 1 minute": signed(stain.step.bonus),
            "Dark Side points": f"{sheet.dark_side_points} → {stain.points}",
        },
        chances={
            "Giving in at the next stressful moment": odds.giving_in(
                sheet.will + stain.step.penalty
            )
        },
        warnings=warnings,
    )


@character_action(
    "gurps.call_dark_side",
    "Call on the Dark Side",
    Form,
    Kind.MORALITY,
    preview=_forecast_call,
    help="The bonus helps Force abilities and melee skills. The point never goes away by itself.",
)
def call_dark_side(play: Play, character: Character, form: Form) -> Outcome:
    character.one(GurpsSheet).pools.require_conscious()
    return {"bonus": consequences.call_on_dark_side(play, character)}


class StressForm(Form):
    characters: CharacterIds | None = Field(None, title="Who")
    reason: str = Field("", max_length=300, title="What happens")


def _offer_stress(viewer: Member, campaign: Campaign, given: Mapping[str, Any]) -> Offer:
    present = [one for one in characters_for(viewer) if one.present]
    attuned = [one for one in present if one.one(GurpsSheet).force_attuned]
    return Offer(
        initial={"characters": [one.pk for one in attuned or present]},
        suggestions={"reason": ["Combat begins", "A loved one is threatened"]},
        submit="Ask for the roll",
    )


@campaign_action(
    "gurps.stressful_moment",
    "A stressful moment",
    StressForm,
    Kind.MORALITY,
    offer=_offer_stress,
    help="Each is asked for a Will roll. Whoever fails calls on the Dark Side.",
)
def stressful_moment(play: Play, campaign: Campaign, form: StressForm) -> Outcome:
    if form.characters is None:
        asked = [one for one in play.characters() if one.present]
    else:
        asked = [play.character(pk) for pk in form.characters]
    if not asked:
        raise NotAllowed("There is nobody to ask.", field="characters")
    reason = f" ({form.reason})" if form.reason else ""
    for character in asked:
        _end_temptation(character)
        label = "A Will roll against seduction"
        effect = Effect(reading.TEMPTATION, label, value=form.reason, ends_with_scene=True)
        add_effect(character, KEY, effect)
        play.tell(f"{character} faces a stressful moment{reason} and must roll Will.", character)
    return {"characters": [one.pk for one in asked]}


def _end_temptation(character: Character) -> None:
    for effect in reading.effects_of_kind(character, reading.TEMPTATION):
        effect.delete()


class SeductionForm(RollForm):
    modifier: Annotated[Situation, Shown(more=True)] = 0


def _forecast_seduction(viewer: Member, character: Character, form: SeductionForm) -> Preview:
    parts = reading.seduction_parts(character, form.modifier)
    giving_in = odds.giving_in(total(parts))
    return Preview(
        success=1 - giving_in,
        chances={"Giving in": giving_in},
        facts={"Roll at or under": total(parts)},
        working=parts,
        notes=[f"Giving in is a call on the Dark Side. {stain_warning(character)}"],
    )


@character_action(
    "gurps.resist_seduction",
    "Resist the Dark Side",
    SeductionForm,
    Kind.MORALITY,
    rolls=True,
    preview=_forecast_seduction,
    help="Will plus the seduction penalty. Force Power does not help.",
)
def resist_seduction(play: Play, character: Character, form: SeductionForm) -> Outcome:
    parts = reading.seduction_parts(character, form.modifier)
    seduction = dark_side.face_seduction(total(parts), play.dice)
    _end_temptation(character)
    if seduction.roll is None:
        text = (
            f"{character} gives in to the Dark Side: at {figure(total(parts))}, there is no roll."
        )
        play.tell(text, character, working=parts)
        outcome: Outcome = {"effective": total(parts), "success": False}
    else:
        doing = f"{'gives in to' if seduction.gives_in else 'resists'} the Dark Side"
        tell_roll(play, character, doing, seduction.roll, parts)
        outcome = outcome_of(seduction.roll)
    if seduction.gives_in:
        outcome["bonus"] = consequences.call_on_dark_side(play, character)
    return outcome


class DisadvantageForm(Form):
    name: Name = Field(title="Disadvantage")
    points: Whole | None = Field(None, ge=-99, le=99, title="How bad")
    replaces: Name | None = Field(None, title="As an upgrade of")


def _choice(character: Character, form: DisadvantageForm) -> disadvantages.Choice:
    taken, owed = reading.taken_by(character), reading.points_owed(character)
    return disadvantages.choose(taken, owed, form.name, form.points, form.replaces or "")


def _forecast_choice(viewer: Member, character: Character, form: DisadvantageForm) -> Preview:
    counts_for, owed = _choice(character, form).counts_for, reading.points_owed(character)
    excess = f"The {counts_for - owed} points over count toward the next threshold."
    return Preview(
        facts={"Counts for": counts_for, "Owed": f"{owed} → {max(0, owed - counts_for)}"},
        notes=[excess] if counts_for > owed else [],
    )


def _offer_choice(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    taken = reading.taken_by(character)
    held = {one.name: f"{one.name} (−{one.points})" for one in taken if one.state == State.HELD}
    worth = DISADVANTAGES.get(given.get("name", ""), ())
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
    owed = reading.points_owed(character)
    debt = f"{owed} points are still owed." if owed else "Nothing more is owed."
    play.tell(f"{text} {debt}", character, tag="dark_side")
    return {"owed": owed}


class BuyOffForm(Form):
    name: Name = Field(title="Disadvantage")
    by: Annotated[
        str, OneOf({"points": "Character points", "roleplay": "Roleplay"}), Shown("segments")
    ] = Field("points", title="Through")


def _forecast_buying_off(viewer: Member, character: Character, form: BuyOffForm) -> Preview:
    held = disadvantages.held(reading.taken_by(character), form.name)
    if form.by == "roleplay":
        return Preview(notes=["This costs no points. Agree with the GM that it has been earned."])
    unspent = reading.points_unspent(character)
    return Preview(
        facts={"Unspent points": f"{figure(unspent)} → {figure(unspent - held.points)}"},
        warnings=["This spends more points than there are."] if held.points > unspent else [],
    )


def _offer_buying_off(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    held = [one.name for one in reading.taken_by(character) if one.state == State.HELD]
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
    row = _row(character, disadvantages.held(reading.taken_by(character), form.name))
    row.state = (State.BOUGHT_OFF if form.by == "points" else State.PLAYED_OFF).value
    row.save()
    text = f"{character} overcomes {row.name} through roleplay."
    if form.by == "points":
        left = figure(reading.points_unspent(character))
        text = f"{character} buys off {row.name} for {row.points} points, leaving {left} unspent."
    play.tell(text, character, tag="redemption")
