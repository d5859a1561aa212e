"""What only the GM keeps: their action dice, and how targets are disposed."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from forcesheet.campaigns.forms import Form, Name, OneOf, Whole
from forcesheet.campaigns.models import Audience, Campaign, Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Offer, Who, campaign_action, character_action
from forcesheet.rules.errors import BadInput
from forcesheet.rules.spycraft import lasting
from forcesheet.rules.spycraft.tables import DISPOSITIONS
from forcesheet.rules.wording import single_spaced
from forcesheet.systems.spycraft.lasting import rows_of_kind
from forcesheet.systems.spycraft.models import Attitude, Target
from forcesheet.systems.spycraft.models.campaign import MOST_GM_DICE
from forcesheet.systems.spycraft.models.choices import titled
from forcesheet.systems.spycraft.settling import change_gm_dice
from forcesheet.systems.spycraft.stats.agents import find_attitude, find_target


class GmDiceForm(Form):
    change: Whole = Field(ge=-MOST_GM_DICE, le=MOST_GM_DICE)


@campaign_action("spycraft.gm_dice", "GM action dice", GmDiceForm, Kind.TABLE)
def gm_dice(play: Play, campaign: Campaign, form: GmDiceForm) -> None:
    if not form.change:
        raise BadInput("Give a change other than 0.", field="change")
    change_gm_dice(play, form.change)


class DispositionForm(Form):
    target: Name
    disposition: Annotated[str, OneOf(titled(reversed(DISPOSITIONS)))] = "neutral"


def _offer_targets(viewer: Member, character: Character, given: Mapping[str, Any]) -> Offer:
    return Offer(
        help=f"How a target feels toward {character} when no Mind Trick is running.",
        suggestions={"target": [target.name for target in character.campaign.rows(Target)]},
    )


@character_action(
    "spycraft.disposition",
    "Set a disposition",
    DispositionForm,
    Kind.TABLE,
    who=Who.GM,
    offer=_offer_targets,
)
def disposition(play: Play, character: Character, form: DispositionForm) -> None:
    target = find_target(play.campaign, form.target)
    if target is None:
        target = Target(campaign=play.campaign, name=single_spaced(form.target), secret=True)
        target.save()
    attitude = find_attitude(character, target.name)
    attitude = attitude or Attitude(character=character, target=target.name)
    attitude.disposition = form.disposition
    attitude.save()
    for lost in rows_of_kind(character, lasting.Kind.GRADE):
        if lasting.aimed_at(lost.rule, target.name):
            lost.delete()
    play.tell(f"{target} is {form.disposition} toward {character}.", character, to=Audience.GM)
