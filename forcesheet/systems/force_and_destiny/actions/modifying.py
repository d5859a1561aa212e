"""Adding a temporary modifier by hand."""

from typing import Annotated

from pydantic import Field

from forcesheet.campaigns.columns import NAME_LENGTH
from forcesheet.campaigns.forms import ONE_LINE, Form, OneOf, Shown, Whole
from forcesheet.campaigns.models import Character
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Outcome, character_action
from forcesheet.campaigns.several import for_several
from forcesheet.rules.errors import BadInput
from forcesheet.rules.force_and_destiny.bonuses import MOST_ADDED
from forcesheet.systems.force_and_destiny import temporary
from forcesheet.systems.force_and_destiny.collapse import tell_collapse
from forcesheet.systems.force_and_destiny.models import ForceSheet

_STATS = {
    "boost": "Boost dice",
    "setback": "Setback dice",
    "soak": "Soak",
    "melee_defense": "Melee defence",
    "ranged_defense": "Ranged defence",
    "wound_threshold": "Wound threshold",
    "strain_threshold": "Strain threshold",
}
_ENDINGS = {"check": "Next check", "scene": "Scene’s end", "session": "Session’s end"}


class ModifyForm(Form):
    stat: Annotated[str, OneOf(_STATS)] = Field(title="What changes")
    amount: Whole = Field(1, ge=-MOST_ADDED, le=MOST_ADDED, description="Below zero takes away.")
    until: Annotated[str, OneOf(_ENDINGS), Shown("segments")] = "scene"
    reason: Annotated[str, Field(max_length=NAME_LENGTH), ONE_LINE] = Field(
        "", description="Such as cover or Obligation."
    )


def _offer(*_: object) -> Offer:
    return Offer(submit="Apply", initial={"stat": "boost"})


@character_action(
    "force_and_destiny.modify",
    "Temporary modifier",
    ModifyForm,
    Kind.EDIT,
    offer=_offer,
    outcome={"effect": int},
)
def modify(play: Play, character: Character, form: ModifyForm) -> Outcome:
    if not form.amount:
        raise BadInput("Give an amount above or below zero.", field="amount")
    sheet = character.one(ForceSheet)
    was_down, reason = sheet.incapacitated, form.reason.rstrip(".")
    effect = temporary.add_modifier(character, form.stat, form.amount, form.until, reason)
    why = f": {reason}" if reason else ""
    play.tell(f"{character} has {effect.label} {effect.lasts}{why}.", character)
    tell_collapse(play, sheet, was_down)
    return {"effect": effect.pk}


for_several("force_and_destiny.modify", "Temporary modifier for several", offer=_offer)
