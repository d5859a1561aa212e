"""Harm, rest, attributes and character points."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.forms import EditForm, Form, Reason, Whole
from forcesheet.campaigns.history.narration import tell_changes
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, Preview, character_action
from forcesheet.campaigns.several import for_several
from forcesheet.campaigns.systems import all_systems
from forcesheet.rules.effects import duration
from forcesheet.rules.gurps import points
from forcesheet.rules.gurps.fatigue import MINUTES_PER_FP
from forcesheet.rules.modifiers import figure
from forcesheet.rules.wording import counted
from forcesheet.systems.gurps import consequences, stats
from forcesheet.systems.gurps.awards import LARGEST_AWARD, award_points
from forcesheet.systems.gurps.models import HIGHEST_SCORE, KEY, GurpsSheet

Change = Annotated[Whole, Field(ge=-HIGHEST_SCORE, le=HIGHEST_SCORE)]
Score = Annotated[Whole, Field(ge=0, le=HIGHEST_SCORE)]


class AdjustForm(Form):
    hp: Change = Field(0, title="HP change")
    fp: Change = Field(0, title="FP change")
    force_fp: Change = Field(0, title="Force-only FP change")
    reason: Reason = ""


@character_action(
    "gurps.adjust",
    "Change HP and FP",
    AdjustForm,
    Kind.HEALTH,
    help="Negative for harm or exertion. Each FP lost below 0 also costs 1 HP.",
)
def adjust(play: Play, character: Character, form: AdjustForm) -> None:
    sheet = character.one(GurpsSheet)
    # A blow to a whole party must not be refused for one member who has less to lose.
    pools = sheet.pools.after_losing(min(max(0, -form.fp), sheet.fp + sheet.fp_max))
    after = replace(
        pools,
        hp=min(sheet.hp_max, pools.hp + form.hp),
        fp=min(sheet.fp_max, pools.fp + max(0, form.fp)),
        force_fp=max(0, min(sheet.force_fp_max, pools.force_fp + form.force_fp)),
    )
    doing = "is hurt" if form.hp < 0 else "tires" if min(form.fp, form.force_fp) < 0 else "recovers"
    because = f" ({form.reason})" if form.reason else ""
    consequences.change_pools(play, character, after, doing + because, injury=max(0, -form.hp))


class RestForm(Form):
    minutes: Whole = Field(MINUTES_PER_FP, ge=0, le=1_000_000)


def _forecast_rest(viewer: Member, character: Character, form: RestForm) -> Preview:
    before = character.one(GurpsSheet).pools
    changes = consequences.pool_changes(before, before.after_resting(form.minutes))
    return Preview(
        facts={
            "Afterwards": changes or "No change",
            "A full recovery takes": counted(before.minutes_to_recover, "minute"),
        }
    )


@character_action(
    "gurps.rest",
    "Rest",
    RestForm,
    Kind.HEALTH,
    preview=_forecast_rest,
    help="Ten minutes restore 1 FP, ordinary FP first. The GM moves the clock separately.",
    outcome={"fp": int, "force_fp": int},
)
def rest(play: Play, character: Character, form: RestForm) -> Outcome:
    after = character.one(GurpsSheet).pools.after_resting(form.minutes)
    consequences.change_pools(play, character, after, f"rests for {duration(form.minutes * 60)}")
    return {"fp": after.fp, "force_fp": after.force_fp}


class AwardForm(Form):
    points: Whole = Field(1, ge=-LARGEST_AWARD, le=LARGEST_AWARD, title="Character points")
    reason: Reason = ""


@character_action("gurps.award", "Award points", AwardForm, Kind.ADVANCEMENT)
def award(play: Play, character: Character, form: AwardForm) -> None:
    award_points(play, character, form.points, form.reason)


class AttributesForm(EditForm):
    st: Score = Field(points.AVERAGE, title="ST")
    dx: Score = Field(points.AVERAGE, title="DX")
    iq: Score = Field(points.AVERAGE, title="IQ")
    ht: Score = Field(points.AVERAGE, title="HT")


def _forecast_attributes(viewer: Member, character: Character, form: AttributesForm) -> Preview:
    before = character.one(GurpsSheet).scores
    after = points.with_attributes(before, form.given())
    cost = points.scores_cost(after) - points.scores_cost(before)
    return Preview(
        facts={
            "Will": after["will"],
            "Perception": after["perception"],
            "HP": after["hp_max"],
            "FP": after["fp_max"],
            "Cost": figure(cost),
            "Unspent afterwards": figure(stats.points_unspent(character) - cost),
        }
    )


def _offer_attributes(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    sheet = character.one(GurpsSheet)
    initial = {key: getattr(sheet, key) for key in AttributesForm.model_fields}
    return Offer(initial=initial, submit="Save")


@character_action(
    "gurps.set_attributes",
    "Change attributes",
    AttributesForm,
    Kind.ADVANCEMENT,
    preview=_forecast_attributes,
    offer=_offer_attributes,
    help="ST and HT cost 10 a level, DX and IQ 20. HP follows ST, FP follows HT, "
    "and Will and Perception follow IQ.",
)
def set_attributes(play: Play, character: Character, form: AttributesForm) -> None:
    scores = points.with_attributes(character.one(GurpsSheet).scores, form.given())
    all_systems()[KEY].sheet.write(play, character, scores)
    tell_changes(play, character)


for_several("gurps.adjust", "Change HP and FP")
for_several("gurps.rest", "Rest")
for_several("gurps.award", "Award points")
