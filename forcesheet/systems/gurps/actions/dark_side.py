"""Calling on the Dark Side, and its seduction."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.effects import add_effect
from forcesheet.campaigns.forms import ONE_LINE, CharacterIds, Form, Shown
from forcesheet.campaigns.forms.replies import optional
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
from forcesheet.rules.gurps import dark_side, odds
from forcesheet.rules.modifiers import figure, signed, total
from forcesheet.systems.gurps import consequences, stats
from forcesheet.systems.gurps.actions.forms import SuccessRollForm
from forcesheet.systems.gurps.actions.rolling import (
    ROLL_OUTCOME,
    Situation,
    outcome_of,
    stain_warnings,
    tell_roll,
)
from forcesheet.systems.gurps.display import verdicts
from forcesheet.systems.gurps.models import KEY, GurpsSheet


def _forecast_call(viewer: Member, character: Character, form: Form) -> Preview:
    sheet, stain = character.one(GurpsSheet), stats.next_stain(character)
    sheet.require_conscious()
    warnings = stain_warnings(character, 1)
    if running := stats.running_bonus(character):
        warnings.append(f"It replaces the {signed(running)} that is running.")
    return Preview(
        facts={"Bonus for 1 minute": signed(stain.step.bonus)},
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
    outcome={"bonus": int},
)
def call_dark_side(play: Play, character: Character, form: Form) -> Outcome:
    character.one(GurpsSheet).require_conscious()
    return {"bonus": consequences.call_on_dark_side(play, character)}


class StressForm(Form):
    characters: CharacterIds | None = Field(None, title="Who")
    reason: Annotated[str, Field(max_length=300), ONE_LINE] = Field("", title="What happens")


def _can_be_tempted(character: Character) -> bool:
    return character.plays(KEY) and character.one(GurpsSheet).conscious


def _offer_stress(viewer: Member, campaign: Campaign, given: Mapping[str, Any]) -> Offer:
    present = [one for one in characters_for(viewer) if one.present and _can_be_tempted(one)]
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
    outcome={"characters": [int]},
)
def stressful_moment(play: Play, campaign: Campaign, form: StressForm) -> Outcome:
    if form.characters is None:
        named = [one for one in play.characters(KEY) if one.present]
    else:
        named = [play.character(pk) for pk in form.characters]
    asked = list(filter(_can_be_tempted, named))
    if not asked:
        raise NotAllowed(
            "There is nobody to ask who is conscious and plays GURPS.", field="characters"
        )
    reason = f" ({form.reason})" if form.reason else ""
    for character in asked:
        consequences.end_temptation(character)
        label = "A Will roll against seduction"
        effect = Effect(stats.TEMPTATION, label, value=form.reason, ends_with_scene=True)
        add_effect(character, KEY, effect)
        play.tell(f"{character} faces a stressful moment{reason} and must roll Will.", character)
    for character in named:
        if character not in asked:
            why = "is unconscious" if character.plays(KEY) else "does not play GURPS"
            play.tell(f"{character} {why}, and is not asked.", character)
    return {"characters": [one.pk for one in asked]}


class SeductionForm(SuccessRollForm):
    modifier: Annotated[Situation, Shown(more=True)] = 0


def _forecast_seduction(viewer: Member, character: Character, form: SeductionForm) -> Preview:
    character.one(GurpsSheet).require_conscious()
    parts = stats.seduction_parts(character, form.modifier)
    giving_in = odds.giving_in(total(parts))
    return Preview(
        success=1 - giving_in,
        chances={"Giving in": giving_in},
        facts={"Roll at or under": figure(total(parts))},
        working=parts,
        notes=[f"Giving in is a call on the Dark Side. {stain_warnings(character, 1)[0]}"],
    )


@character_action(
    "gurps.resist_seduction",
    "Resist the Dark Side",
    SeductionForm,
    Kind.MORALITY,
    rolls=True,
    preview=_forecast_seduction,
    help="Will plus the seduction penalty. Force Power does not help.",
    outcome=optional(ROLL_OUTCOME) | {"effective": int, "success": bool, "bonus?": int},
)
def resist_seduction(play: Play, character: Character, form: SeductionForm) -> Outcome:
    sheet = character.one(GurpsSheet)
    sheet.require_conscious()
    play.rely_on(sheet, "dark_side_points")
    parts = stats.seduction_parts(character, form.modifier)
    seduction = dark_side.face_seduction(total(parts), play.dice)
    consequences.end_temptation(character)
    if seduction.roll is None:
        text = (
            f"{character} gives in to the Dark Side: at {figure(total(parts))}, there is no roll."
        )
        play.tell(text, character, working=parts)
        outcome: Outcome = {"effective": total(parts), "success": False}
    else:
        doing = f"{'gives in to' if seduction.gives_in else 'resists'} the Dark Side"
        tell_roll(
            play,
            character,
            doing,
            seduction.roll,
            parts,
            verdict=verdicts.of_resistance(
                "Against the Dark Side", seduction.roll, not seduction.gives_in
            ),
        )
        outcome = outcome_of(seduction.roll)
    if seduction.gives_in:
        outcome["bonus"] = consequences.call_on_dark_side(play, character)
    return outcome
