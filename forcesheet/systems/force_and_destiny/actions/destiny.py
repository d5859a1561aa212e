from typing import Annotated

from pydantic import Field

from forcesheet.campaigns.forms import MOST_CHARACTERS, Form, OneOf, RollForm
from forcesheet.campaigns.models import Campaign, Character, Member
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import (
    Kind,
    Offer,
    Outcome,
    Preview,
    Who,
    campaign_action,
    character_action,
)
from forcesheet.rules.errors import Forbidden, NotAllowed
from forcesheet.rules.force_and_destiny.destiny import Side
from forcesheet.rules.force_and_destiny.dice import FORCE
from forcesheet.rules.force_and_destiny.force import Pips
from forcesheet.rules.force_and_destiny.odds import force_odds
from forcesheet.systems.force_and_destiny import destiny
from forcesheet.systems.force_and_destiny.models import ForceSheet, ForceTable
from forcesheet.systems.force_and_destiny.models.campaign import MOST_DESTINY


def _require_opening(campaign: Campaign, rolls: int) -> None:
    if campaign.session is None:
        raise NotAllowed("Destiny is rolled during a session, and none is open.")
    pool = campaign.one(ForceTable).destiny
    # A roll adds two points at most, and each character's adjustment one more.
    if max(pool.light, pool.dark) + 2 * rolls + MOST_CHARACTERS > MOST_DESTINY:
        raise NotAllowed("The Destiny pool is too full to add to.")


def _require_turn(character: Character) -> None:
    _require_opening(character.campaign, 1)
    if not destiny.takes_part(character):
        raise NotAllowed("Only this game’s player characters who are present roll for Destiny.")
    if not destiny.owes_roll(character):
        raise NotAllowed(f"{character} has rolled for Destiny this session.")


def _preview(viewer: Member, character: Character, form: RollForm) -> Preview:
    _require_turn(character)
    light, _ = force_odds(1, fallen=False).at_least(1)
    return Preview(chances={"Light": light, "Dark": 1 - light})


@character_action(
    "force_and_destiny.destiny_roll",
    "Roll for Destiny",
    RollForm,
    Kind.FORCE,
    help="One Force die. Each pip adds a point of its side to the party’s pool.",
    rolls=True,
    preview=_preview,
    offer=lambda *_: Offer(extra=list(dict.fromkeys(reversed(FORCE.faces)))),
    outcome={"light": int, "dark": int},
)
def destiny_roll(play: Play, character: Character, form: RollForm) -> Outcome:
    _require_turn(character)
    destiny.roll_for(play, character, play.dice)
    destiny.adjust_if_all_rolled(play)
    pips = Pips.on(character.one(ForceSheet).destiny_face)
    return {"light": pips.light, "dark": pips.dark}


@campaign_action(
    "force_and_destiny.destiny_roll_rest",
    "Roll Destiny for the rest",
    RollForm,
    Kind.FORCE,
    help="One Force die for each character who has not rolled, in the party’s order.",
    outcome={"destiny_light": int, "destiny_dark": int},
)
def destiny_roll_rest(play: Play, campaign: Campaign, form: RollForm) -> Outcome:
    slow = destiny.yet_to_roll(play.characters())
    _require_opening(campaign, len(slow))
    if not slow and not destiny.owed_adjustments(play.characters()):
        raise NotAllowed("Everyone has rolled for Destiny.")
    for character in slow:
        destiny.roll_for(play, character, play.dice)
    destiny.adjust_if_all_rolled(play)
    if not play.lines:
        play.tell(f"Destiny opens at {campaign.one(ForceTable).destiny}.")
    return _pool(campaign)


class FlipForm(Form):
    side: Annotated[str, OneOf({side.value: side.capitalize() for side in Side})] = Field(
        Side.LIGHT.value, description="The side that the point leaves."
    )


@campaign_action(
    "force_and_destiny.flip_destiny",
    "Use a Destiny point",
    FlipForm,
    Kind.FORCE,
    who=Who.MEMBER,
    outcome={"destiny_light": int, "destiny_dark": int},
)
def flip_destiny(play: Play, campaign: Campaign, form: FlipForm) -> Outcome:
    if form.side == Side.DARK and not play.is_gm:
        raise Forbidden("Only a GM can use a dark Destiny point.", field="side")
    campaign_sheet = campaign.one(ForceTable)
    campaign_sheet.store_destiny(campaign_sheet.destiny.flipped(Side(form.side)))
    play.tell(
        f"{play.member} uses a {form.side} Destiny point: the pool is {campaign_sheet.destiny}."
    )
    return _pool(campaign)


def _pool(campaign: Campaign) -> Outcome:
    campaign_sheet = campaign.one(ForceTable)
    return {
        "destiny_light": campaign_sheet.destiny_light,
        "destiny_dark": campaign_sheet.destiny_dark,
    }
