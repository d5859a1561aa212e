"""Initiative, claims and the passing of turns."""

from typing import Annotated

from pydantic import Field

from forcesheet.campaigns.forms import CharacterIds, Form, Id, Shown, Whole
from forcesheet.campaigns.models import Audience, Campaign, Character
from forcesheet.campaigns.play import Play
from forcesheet.campaigns.registry import Kind, Outcome, campaign_action, character_action
from forcesheet.encounters import order, roster
from forcesheet.encounters.fighting import FIGHTING
from forcesheet.encounters.models import MOST_ROUNDS, Combatant, Side
from forcesheet.encounters.seen import is_known, tell_seen
from forcesheet.rules.errors import BadInput, NotAllowed


@campaign_action("encounter.roll_rest", "Roll for the rest", Form, Kind.ROLL)
def roll_rest(play: Play, campaign: Campaign, form: Form) -> None:
    order.require_running(campaign)
    rest = [order.character_of(play, row) for row in campaign.rows(Combatant) if not row.rolled]
    if not rest:
        raise NotAllowed("Everyone has rolled initiative.")
    roster.roll_for(play, rest)


@campaign_action("encounter.next", "Next turn", Form, Kind.CLOCK, outcome={"round": int})
def next_turn(play: Play, campaign: Campaign, form: Form) -> Outcome:
    order.pass_turn(play)
    return {"round": order.require_running(campaign).round}


class ClaimForm(Form):
    """Pages say which slot they showed, so that a late claim takes no other."""

    round: Annotated[Whole | None, Shown("hidden")] = Field(None, ge=1, le=MOST_ROUNDS)
    slot: Annotated[Id | None, Shown("hidden")] = Field(
        None, description="The character whose initiative made it."
    )


@character_action("encounter.claim", "Claim this slot", ClaimForm, Kind.CLOCK)
def claim(play: Play, character: Character, form: ClaimForm) -> None:
    own, encounter = order.require_combatant(character), order.require_begun(play.campaign)
    fighting, slots = FIGHTING[encounter.system], order.slots(play.campaign)
    if not fighting.claims:
        raise NotAllowed("In this system everyone has a place of their own in the order.")
    if any(row.claimant_id == character.pk for row in slots):
        raise NotAllowed(f"{character} has acted this round.")
    # A player claims the slot that their page shows, which no one unseen can have moved.
    offered = [row for row in slots if row.current and play.is_gm]
    offered += [row for row in slots if row.shown_current]
    offered = [row for row in offered if form.slot in (None, row.character_id)]
    if form.round not in (None, encounter.round) or (form.slot and not offered):
        raise NotAllowed(f"That slot has passed. {character} can take a later one.")
    slot = next((row for row in offered if row.side == own.side), None)
    if slot is None:
        raise NotAllowed(f"It is not {Side(own.side).label.lower()}’s turn.")
    if first := play.any_character(slot.claimant_id) if slot.claimant_id else None:
        who = first.name if play.is_gm or is_known(first) else "Someone else"
        raise NotAllowed(f"{who} claimed this slot first. {character} can take a later one.")
    slot.claimant_id = character.pk
    order.arrange(play.campaign, slots)
    play.rely_on(slot, "current", "shown_current")
    play.rely_on(own)
    to = Audience.GM if slot.secret else Audience.PARTY
    tell_seen(play, f"{character} takes the turn.", character, to=to, tag="turn")
    fighting.turn_begins(play, character)


class OrderForm(Form):
    characters: CharacterIds = Field(
        description="Everyone who has rolled, in the new order of the slots that they made."
    )


@campaign_action("encounter.reorder", "Change the order", OrderForm, Kind.CLOCK)
def reorder(play: Play, campaign: Campaign, form: OrderForm) -> None:
    """The turn stays with the slot that has it."""
    order.require_running(campaign)
    slots = {row.character_id: row for row in order.slots(campaign)}
    if set(form.characters) != set(slots):
        raise BadInput("List everyone who has rolled initiative, once each.", field="characters")
    before = [pk for pk, row in slots.items() if not row.secret]
    order.arrange(campaign, [slots[pk] for pk in form.characters])
    shows = before != [pk for pk in form.characters if not slots[pk].secret]
    play.tell("The order of turns is changed.", to=Audience.PARTY if shows else Audience.GM)
