"""The HT rolls that wounds call for, and getting up again."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.forms import Form, OneOf, Shown
from forcesheet.campaigns.models import Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, character_action
from forcesheet.rules.errors import NotAllowed
from forcesheet.rules.gurps import rolls
from forcesheet.rules.gurps.wounds import Peril, Wound
from forcesheet.rules.modifiers import Modifier, total
from forcesheet.systems.gurps import stats
from forcesheet.systems.gurps.actions.forms import SuccessRollForm
from forcesheet.systems.gurps.actions.rolling import (
    ROLL_OUTCOME,
    Situation,
    forecast,
    outcome_of,
    tell_roll,
)
from forcesheet.systems.gurps.display import verdicts
from forcesheet.systems.gurps.models import GurpsSheet


class WoundRollForm(SuccessRollForm):
    against: Annotated[
        str | None, OneOf({one.value: one.label for one in Peril}), Shown("segments")
    ] = Field(None, description="Left out, the gravest that is due.")
    modifier: Situation = 0


def _due(character: Character, form: WoundRollForm) -> tuple[Peril, tuple[Modifier, ...]]:
    peril = next((one for one in stats.perils(character) if form.against in (None, one)), None)
    if peril is None:
        raise NotAllowed(f"No such roll is due for {character}.", field="against")
    sheet = character.one(GurpsSheet)
    return peril, sheet.body.roll_parts(sheet.ht, peril, form.modifier)


def _offer(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    due = {one.value: one.label for one in stats.perils(character)}
    return Offer(initial={"against": next(iter(due))} if due else {}, choices={"against": due})


@character_action(
    "gurps.wound_roll",
    "Roll HT against a wound",
    WoundRollForm,
    Kind.ROLL,
    rolls=True,
    preview=lambda _, character, form: forecast(_due(character, form)[1]),
    offer=_offer,
    help="Traits such as Hard to Kill and High Pain Threshold are modifiers.",
    outcome=ROLL_OUTCOME | {"against": str, "wound_state": str},
)
def wound_roll(play: Play, character: Character, form: WoundRollForm) -> Outcome:
    (peril, parts), sheet = _due(character, form), character.one(GurpsSheet)
    roll, before = rolls.roll(total(parts), play.dice), sheet.wound_state
    for owed in stats.rolls_owed(character, peril)[:1]:
        owed.delete()
    sheet.wound_state = sheet.body.state_after(peril, roll)
    sheet.save()
    # A hidden character's peril would tell how hurt they are.
    verdict = verdicts.of_peril("HT" if character.hidden else peril.label, roll, peril.leaves(roll))
    tell_roll(play, character, f"rolls HT ({peril.label.lower()})", roll, parts, verdict=verdict)
    if sheet.wound_state != before:
        now = sheet.wound_state or f"no longer {before}"
        play.tell(f"{character} is {now}.", character)
    return outcome_of(roll) | {"against": peril.value, "wound_state": sheet.wound_state}


@character_action("gurps.recover", "Get up", Form, Kind.HEALTH)
def recover(play: Play, character: Character, form: Form) -> None:
    sheet = character.one(GurpsSheet)
    if sheet.wound_state not in (Wound.STUNNED, Wound.UNCONSCIOUS):
        raise NotAllowed(f"No wound has left {character} stunned or unconscious.")
    play.tell(f"{character} is no longer {sheet.wound_state}.", character)
    sheet.wound_state = ""
    sheet.save()
